// The deal of 十三水, for the browser's own check of it.

import { FULL_DECK, handsOf, PLAIN_DECK } from "../chaguan/fairness.js";

export { dealShown } from "../lanes/deal.js";

/** Before the shuffle. Each seat past the fourth adds a suit. @param {number} seats @param {{jokers?: boolean}} options */
export function deck(seats, options) {
  const added = [..."DCHS"]
    .slice(0, Math.max(0, seats - 4))
    .flatMap((suit) => PLAIN_DECK.filter((card) => card[1] === suit));
  return [...(options.jokers ? FULL_DECK : PLAIN_DECK), ...added];
}

/** @type {import("../chaguan/fairness.js").DealScript["deal"]} */
export function deal(seats, options, chance) {
  return { hands: handsOf(chance.shuffled(deck(seats, options)), seats, 13) };
}
