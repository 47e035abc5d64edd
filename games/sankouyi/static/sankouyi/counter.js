// The card counter (记牌器). It works from the viewer's own view, so it knows only what they have seen.

import { rankLabel } from "../chaguan/cards.js";
import { element } from "../chaguan/table/dom.js";

/** @import { View } from "./types.js" */

// A card's first letter is its rank; B and L are the jokers.
const RANKS = [..."BL2AKQJT9876543"];

/** How many of each rank the other seats may still hold. @param {View} view */
export function drawCounter({ cards, played, voided }) {
  const seen = [cards, ...played, ...voided].flat();
  /** @type {Record<string, string>} */
  const jokers = { B: pgettext("counter", "BJ"), L: pgettext("counter", "LJ") };
  const cells = RANKS.map((rank) => {
    const left = (rank in jokers ? 2 : 8) - seen.filter((card) => card[0] === rank).length;
    const cell = element(
      "div",
      left === 0 ? "none" : left >= 4 ? "many" : "",
      element("dt", "", jokers[rank] ?? rankLabel(rank)),
      element("dd", "", String(left)),
    );
    cell.dataset.rank = rank;
    return cell;
  });
  const counter = element("div", "counter", element("dl", "", ...cells));
  counter.setAttribute("role", "group");
  counter.setAttribute("aria-label", gettext("Card counter"));
  return counter;
}
