// How a hand's points came about.

import { element, format } from "../chaguan/table/dom.js";
import { termTag, withTerms } from "../chaguan/table/glossary.js";
import { OUTRIGHT } from "./names.js";

/** @import { Sheet } from "./types.js" */

/** @param {Sheet} sheet @param {string[]} names */
export function drawSheet(sheet, names) {
  const { banker, tier, stake, outright, escaped } = sheet;
  const values = { banker: banker === null ? "" : names[banker], tier, stake, bid: tier * stake };
  const bid = format(
    gettext("%(banker)s was the banker with a bid of %(bid)s: tier %(tier)s × stake %(stake)s."),
    values,
  );
  const defendersWhoLeft = banker === null ? [] : escaped.filter((seat) => seat !== banker);
  const escapes = defendersWhoLeft.map((seat) =>
    format(gettext("%(name)s escaped, and loses 2 × %(bid)s however the hand ended."), {
      ...values,
      name: names[seat],
    }),
  );
  return element(
    "div",
    "reckoning",
    banker !== null &&
      element("p", "", outright && termTag("outright", OUTRIGHT, "red"), " ", ...withTerms(bid)),
    element("p", "", format(outcome(sheet), { ...values, name: names[escaped[0]], top: 3 * stake })),
    ...escapes.map((line) => element("p", "", ...withTerms(line))),
  );
}

/** @param {Sheet} sheet */
function outcome({ ending, outright }) {
  switch (ending) {
    case "banker_out":
      return outright
        ? gettext(
            "The banker went out first after an outright bid, and takes 4 × %(bid)s: a third from each defender.",
          )
        : gettext("The banker went out first, and takes %(bid)s from each defender.");
    case "defender_out":
      return gettext("A defender went out first, so the banker pays %(bid)s to each of the three.");
    case "banker_escaped":
      return gettext(
        "The banker escaped, and loses 6 × %(bid)s. Each defender still there takes 2 × %(bid)s.",
      );
    case "bidder_escaped":
      return gettext(
        "%(name)s escaped during the bidding, and loses twice the top bid of %(top)s: a third to each of the others.",
      );
  }
}
