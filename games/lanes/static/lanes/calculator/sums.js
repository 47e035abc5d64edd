// Draws the side of the calculator where scores come out.

import { amount, element, format } from "../../chaguan/table/dom.js";
import { specialName, verdicts } from "../words.js";

/** @import { Names, Preview, Sheet } from "../types.js" */
/** @import { Player } from "./evening.js" */

/** @param {Names} words @param {Sheet} sheet @param {string[]} names */
export const drawTotals = (words, sheet, names) =>
  names.map((name, seat) =>
    element(
      "p",
      "calculator-total",
      element("bdi", "", name),
      ...verdicts(words, sheet, seat),
      amount(sheet.showdown.totals[seat]),
    ),
  );

/**
 * A box to tick for each player whose cards allow a 报到.
 * @param {Names} words
 * @param {Preview[]} previews
 * @param {Player[]} players
 * @param {string[]} names
 * @param {() => void} changed
 */
export const drawDeclarations = (words, previews, players, names, changed) =>
  previews.map(({ declarable }, seat) => {
    if (!declarable) return null;
    const box = element("input", "");
    box.type = "checkbox";
    box.name = `declare-${seat}`;
    box.checked = players[seat].declare;
    box.addEventListener("change", () => {
      players[seat].declare = box.checked;
      changed();
    });
    const values = { name: names[seat], special: specialName(words, declarable) };
    return element("label", "check", box, format(gettext("%(name)s declared %(special)s"), values));
  });

/** @param {Player[]} players @param {string[]} names */
export function drawTally(players, names) {
  /** @param {string} heading @param {(number | null)[]} scores */
  const row = (heading, scores) =>
    element(
      "tr",
      "",
      element("th", "", heading),
      ...scores.map((score) => element("td", "number", score === null ? "–" : amount(score))),
    );
  const headings = names.map((name) => element("th", "number", element("bdi", "", name)));
  const hands = players[0].scores.map((_, hand) =>
    row(
      String(hand + 1),
      players.map(({ scores }) => scores[hand]),
    ),
  );
  const sums = players.map(({ scores }) => scores.map(Number).reduce((sum, score) => sum + score, 0));
  return element(
    "table",
    "",
    element("thead", "", element("tr", "", element("th", "", pgettext("calculator", "Hand")), ...headings)),
    element("tbody", "", ...hands),
    element("tfoot", "", row(pgettext("calculator", "Total"), sums)),
  );
}
