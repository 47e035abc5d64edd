// The deal of 八张, for the browser's own check of it.

import { handsOf, PLAIN_DECK } from "../chaguan/fairness.js";

export { dealShown } from "../lanes/deal.js";

/** @type {import("../chaguan/fairness.js").DealScript["deal"]} */
export const deal = (seats, _options, chance) => ({ hands: handsOf(chance.shuffled(PLAIN_DECK), seats, 8) });
