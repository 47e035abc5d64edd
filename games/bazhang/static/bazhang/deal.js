// The deal of 八张, for the browser's own check of it.

import { handsOf, PLAIN_DECK } from "../chaguan/fairness.js";

export { dealShown } from "../lanes/deal.js";

/** Before the shuffle. */
export const deck = () => PLAIN_DECK;

/** @type {import("../chaguan/fairness.js").DealScript["deal"]} */
export const deal = (seats, _options, chance) => ({ hands: handsOf(chance.shuffled(deck()), seats, 8) });
