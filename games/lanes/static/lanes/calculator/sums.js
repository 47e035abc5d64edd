// Draws the side of the calculator where scores come out.

import { amount, element, format } from "../../chaguan/table/dom.js";
import { specialName, verdicts } from "../words.js";
import { nameOf } from "./entry.js";

/** @import { Names, Preview, Sheet } from "../types.js" */
/** @import { Player } from "./evening.js" */
/** @import { Act } from "./steps.js" */

/** @param {Names} words @param {Sheet | undefined} sheet if it has come @param {string[]} names */
export const drawTotals = (words, sheet, names) =>
  names.map((name, seat) =>
    element(
      "p",
      "calculator-total",
      element("bdi", "", name),
      ...(sheet
        ? [...verdicts(words, sheet, seat), amount(sheet.showdown.totals[seat])]
        : [element("b", "", "…")]),
    ),
  );

/**
 * A box to tick for each player whose cards allow a 报到.
 * @param {Names} words
 * @param {Preview[]} previews
 * @param {Player[]} playing
 * @param {Act} act
 */
export const drawDeclarations = (words, previews, playing, act) =>
  previews.map(({ declarable }, seat) => {
    if (!declarable) return null;
    const name = nameOf(playing[seat]);
    const box = element("input", "");
    box.type = "checkbox";
    box.name = `declare-${seat}`;
    box.checked = playing[seat].declare;
    box.addEventListener("change", () =>
      act({ kind: "declare", name }, (evening) =>
        Object.assign(evening.playing[seat], { declare: box.checked }),
      ),
    );
    const values = { name, special: specialName(words, declarable) };
    return element("label", "check", box, format(gettext("%(name)s declared %(special)s"), values));
  });

const MOST_ROOMY_COLUMNS = 4;

/** @param {Player} player */
const totalOf = ({ scores }) => scores.map(Number).reduce((sum, score) => sum + score, 0);

/** The totals, best first, in as many rows as a phone needs, where the tally may be too wide. @param {Player[]} players */
export const drawStandings = (players) =>
  (players.length > MOST_ROOMY_COLUMNS ? [...players] : [])
    .sort((one, other) => totalOf(other) - totalOf(one))
    .map((player) => element("li", "", element("bdi", "", nameOf(player)), " ", amount(totalOf(player))));

/** The totals come first, to stay beside the names however long the evening. @param {Player[]} players */
export function drawTally(players) {
  /** @param {string} heading @param {(number | null)[]} scores */
  const row = (heading, scores) =>
    element(
      "tr",
      "",
      element("th", "", heading),
      ...scores.map((score) => element("td", "", score === null ? "–" : amount(score))),
    );
  const headings = players.map((player) => element("th", "", element("bdi", "", nameOf(player))));
  const hands = players[0].scores.map((_, hand) =>
    row(
      String(hand + 1),
      players.map(({ scores }) => scores[hand]),
    ),
  );
  return element(
    "table",
    players.length > MOST_ROOMY_COLUMNS ? "crowded" : "",
    element("thead", "", element("tr", "", element("th", "", pgettext("calculator", "Hand")), ...headings)),
    element("tfoot", "", row(pgettext("calculator", "Total"), players.map(totalOf))),
    element("tbody", "", ...hands),
  );
}
