// A finished hand with all its cards open, for replays and reviews.

import { cardRow } from "../chaguan/cards.js";
import { element } from "../chaguan/table/dom.js";
import { termTag } from "../chaguan/table/glossary.js";
import { DECLARE, ESCAPED, HORSE, highFirst, laneRow, markHorse } from "./words.js";

/** @import { Action } from "../chaguan/table/contract.js" */
/** @import { View } from "./types.js" */

/** @param {View[]} views @param {string[]} names */
export function drawPosition(views, names) {
  const hands = views.map(({ cards, arrangement, escaped, house }, seat) => {
    const held = arrangement ? drawAction({ type: "arrange", lanes: arrangement.lanes }) : cardRow(cards);
    for (const card of held.querySelectorAll("span")) markHorse(card, house);
    const holder = element(
      "p",
      "holder",
      element("bdi", "", names[seat]),
      cards.some((card) => card === house?.horse) && termTag("horse", HORSE, "gold"),
      arrangement?.declare && termTag("declare", DECLARE, "red"),
      escaped.includes(seat) && termTag("escape", ESCAPED, "spent"),
    );
    return element("div", "open-hand", holder, element("div", "held", held));
  });
  return element("div", "open-hands lane-hands", ...hands);
}

/** @param {Action} action */
export function drawAction({ type, lanes, declare }) {
  if (type !== "arrange") return element("span", "move", ESCAPED);
  const rows = lanes.map((/** @type {string[]} */ lane) => laneRow(highFirst(lane)));
  return element("span", "move", ...rows, declare && termTag("declare", DECLARE, "red"));
}
