// Which cards are still in the deck. Past four seats it has added suits, and so twins.

/** @import { Evening, Options } from "./evening.js" */

/** @typedef {{deck: (seats: number, options: Options) => string[]}} DealScript A game's deal.js. */

/**
 * For each card, the copies that are not on the table: below zero if more lie there than the deck has.
 * @param {DealScript} script @param {Evening} evening @param {Options} options
 */
export function copiesLeft(script, evening, options) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const card of script.deck(evening.playing.length, options)) left.set(card, (left.get(card) ?? 0) + 1);
  for (const card of evening.cards) left.set(card, (left.get(card) ?? 0) - 1);
  return left;
}
