// A finished hand with all its cards open, for replays and reviews.

import { cardRow } from "../chaguan/cards.js";
import { element, tag } from "../chaguan/table/dom.js";
import { DECLARE, ESCAPED, laneRow } from "./words.js";

/** @import { Action } from "../chaguan/table/contract.js" */
/** @import { View } from "./types.js" */

/** @param {View[]} views @param {string[]} names */
export function drawPosition(views, names) {
  const hands = views.map(({ cards, arrangement, escaped }, seat) =>
    element(
      "div",
      "open-hand",
      element(
        "p",
        "holder",
        element("bdi", "", names[seat]),
        escaped.includes(seat) && tag(ESCAPED, "spent"),
      ),
      element("div", "held", arrangement ? drawAction({ type: "arrange", ...arrangement }) : cardRow(cards)),
    ),
  );
  return element("div", "open-hands", ...hands);
}

/** @param {Action} action */
export function drawAction({ type, lanes, declare }) {
  if (type !== "arrange") return element("span", "move", ESCAPED);
  return element("span", "move", ...lanes.map(laneRow), declare && tag(DECLARE, "red"));
}
