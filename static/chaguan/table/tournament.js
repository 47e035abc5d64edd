// Sends a player on from a tournament's table to its page, where the next round is called.

import { countDown, serverTime } from "./countdowns.js";
import { wayBack } from "./setup.js";

export const SECONDS_FOR_LAST_SHEET = 8;
/** However long the last showdown: the next round waits half a minute for its players. */
export const SECONDS_AT_MOST = 20;

let returnsAt = Infinity;

/** Unless the player is already to go sooner. @param {number} seconds */
export function returnToTournamentIn(seconds) {
  if (serverTime() + seconds >= returnsAt) return;
  returnsAt = serverTime() + seconds;
  countDown("return", returnsAt);
  setTimeout(() => location.assign(wayBack()), seconds * 1000);
}
