// An evening as the API takes a match that was entered by hand.

import { nameOf } from "./entry.js";
import { hasPlayed } from "./evening.js";

/** @import { Evening } from "./evening.js" */

/** @param {Evening} evening @param {(name: string) => string} usernameOf empty for someone with no account */
export function playersAndHands(evening, usernameOf) {
  const played = evening.players.filter(hasPlayed);
  const players = played.map(nameOf).map((name) => ({ name, username: usernameOf(name) || undefined }));
  const hands = evening.players[0].scores.map((_, hand) => played.map(({ scores }) => scores[hand]));
  // In 0.1.0 a removed player's scores went with them, so an old evening's hands may not add up.
  const missing = hands.map((points) => -points.map(Number).reduce((sum, each) => sum + each, 0));
  if (!missing.some(Boolean)) return { players, hands };
  return {
    players: [...players, { name: gettext("Removed players") }],
    hands: hands.map((points, hand) => [...points, missing[hand] || null]),
  };
}
