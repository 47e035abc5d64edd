// The deal of 三扣一, for the browser's own check of it.

import { FULL_DECK, handsOf } from "../chaguan/fairness.js";

/** @typedef {import("../chaguan/fairness.js").DealScript} DealScript */

const HAND_SIZE = 25;

/** @type {DealScript["deal"]} */
export function deal(seats, _options, chance) {
  const cards = chance.shuffled([...FULL_DECK, ...FULL_DECK]);
  return {
    hands: handsOf(cards, seats, HAND_SIZE),
    bottom: cards.slice(seats * HAND_SIZE),
    first_bidder: chance.below(seats),
  };
}

/** @type {DealScript["dealShown"]} */
export function dealShown(view) {
  /** @type {string[][]} */
  const left = view.hands;
  const hands = left.map((cards, seat) => [...cards, ...view.played[seat], ...view.voided[seat]]);
  for (const card of view.bottom) hands[view.banker].splice(hands[view.banker].indexOf(card), 1);
  return { hands, first_bidder: view.first_bidder };
}
