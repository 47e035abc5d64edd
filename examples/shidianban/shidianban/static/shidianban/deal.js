// The deal of 十点半, for the browser's own check of it.

import { handsOf, PLAIN_DECK } from "../chaguan/fairness.js";

/** @type {import("../chaguan/fairness.js").DealScript["deal"]} */
export function deal(seats, _options, chance) {
  const cards = chance.shuffled(PLAIN_DECK);
  return { hands: handsOf(cards, seats, 1), stock: cards.slice(seats), first: chance.below(seats) };
}

/** @type {(view: unknown, sheet: {cards: string[]}[]) => {hands: string[][]}} */
export const dealShown = (_view, sheet) => ({ hands: sheet.map((line) => line.cards.slice(0, 1)) });
