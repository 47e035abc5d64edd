// A finished hand with all its cards open, for replays and reviews.

import { element, format } from "../chaguan/table/dom.js";
import { fanned, roleMarks } from "./cloth.js";
import { bidLabel, PASS } from "./names.js";

/** @import { Action } from "../chaguan/table/contract.js" */
/** @import { View } from "./types.js" */

/** @param {View[]} views @param {string[]} names */
export function drawPosition(views, names) {
  const hands = views.map((view, seat) => {
    const [bid, play] = [view.bids[seat], view.last_plays[seat]];
    const said =
      view.phase === "bidding" ? bid !== null && bidLabel(bid, view.stake) : play?.length === 0 && PASS;
    const last = play?.length ? fanned(play) : said;
    return element(
      "div",
      seat === view.turn ? "open-hand in-turn" : "open-hand",
      element("p", "holder", element("bdi", "", names[seat]), ...roleMarks(view, seat)),
      element("div", "last", seat === view.turn ? pgettext("sankouyi", "Next to move") : last),
      element("div", "held", view.cards.length > 0 && fanned(view.cards)),
    );
  });
  const { bottom } = views[0];
  const shown =
    bottom.length > 0 && element("p", "", `${pgettext("sankouyi", "Bottom cards")} `, fanned(bottom));
  return element("div", "open-hands", ...hands, shown);
}

/** @param {Action} action */
export function drawAction({ type, tier, cards }) {
  /** @type {Record<string, () => Node | string>} */
  const moves = {
    play: () => fanned(cards),
    bid: () => format(pgettext("sankouyi", "Bids tier %(tier)s"), { tier }),
    pass: () => PASS,
    escape: () => pgettext("sankouyi", "Escapes"),
  };
  return element("span", "move", moves[type]());
}
