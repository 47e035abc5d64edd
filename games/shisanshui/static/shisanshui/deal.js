// The deal of 十三水, for the browser's own check of it.

import { FULL_DECK, handsOf, PLAIN_DECK } from "../chaguan/fairness.js";

export { dealShown } from "../lanes/deal.js";

/** @type {import("../chaguan/fairness.js").DealScript["deal"]} */
export function deal(seats, options, chance) {
  return { hands: handsOf(chance.shuffled(options.jokers ? FULL_DECK : PLAIN_DECK), seats, 13) };
}
