// Whose chat this browser hides. They are kept by id, which a change of name leaves alone.

import { preferences } from "./memory.js";

/** @typedef {{player: number, name: string}} Speaker */

// Release 0.1.0 kept names here. Each is exchanged for an id when its bearer is next heard.
const KEY = "muted-players";

const muted = () => preferences.get(KEY, /** @type {(number | string)[]} */ ([]));

/** @param {Speaker} speaker */
export function isMuted({ player, name }) {
  if (muted().includes(name))
    preferences.set(
      KEY,
      muted().map((each) => (each === name ? player : each)),
    );
  return muted().includes(player);
}

/** @param {Speaker} speaker */
export function toggleMute(speaker) {
  const wasMuted = isMuted(speaker);
  const others = muted().filter((each) => each !== speaker.player);
  preferences.set(KEY, wasMuted ? others : [...others, speaker.player]);
}
