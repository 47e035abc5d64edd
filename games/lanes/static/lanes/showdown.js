// The showdown: every seat's head is turned over, then the middles, then the backs.

import { backRow } from "../chaguan/cards.js";
import { amount, button, element, fill, pause } from "../chaguan/table/dom.js";
import { duelsOf, laneName, laneRow, POSITIONS, SWEEP, split, verdicts } from "./words.js";

/** @import { Table } from "../chaguan/table/contract.js" */
/** @import { Names, Sheet } from "./types.js" */

const FIRST_PAUSE = 500;
const LANE_PAUSE = 1300;
const LAST_PAUSE = 1800;

/** @param {Table} table @param {Names} names @param {Sheet} sheet @param {number[]} sizes @param {boolean} slowly */
export async function playShowdown(table, names, sheet, sizes, slowly) {
  let isWatched = slowly;
  const skipped = new Promise((resolve) => {
    const skip = () => {
      isWatched = false;
      resolve(null);
    };
    fill(table.controls, button(pgettext("lanes", "Skip"), skip, { name: "skip", key: "Enter" }));
  });
  /** @param {number} milliseconds */
  const linger = (milliseconds) => isWatched && Promise.race([pause(milliseconds), skipped]);

  fill(table.hand);
  table.placeSeats("panels");
  const rows = sheet.seats.map((_, seat) => {
    const lanes = sizes.map((size) => element("div", "shown-lane", backRow(size)));
    fill(table.marks(seat));
    fill(table.spot(seat), element("div", "shown", ...lanes));
    return lanes;
  });

  for (const position of sizes.keys()) {
    await linger(position === 0 ? FIRST_PAUSE : LANE_PAUSE);
    rows.forEach((lanes, seat) => {
      turnOver(lanes[position], names, sheet, seat, position, sizes);
    });
    if (isWatched) tellLane(table, names, sheet, position);
  }

  await linger(LANE_PAUSE);
  sheet.showdown.totals.forEach((total, seat) => {
    fill(table.marks(seat), element("span", "total", amount(total)));
    table.spot(seat).append(element("div", "verdicts", ...verdicts(names, sheet, seat)));
  });
  const special = sheet.seats.find((line) => line.special)?.special;
  const highlight = special ? names.specials[special.kind] : sheet.showdown.sweeps.length > 0 && SWEEP;
  if (isWatched && highlight) {
    table.proclaim(highlight);
    table.sound("bomb");
  }
  await linger(LAST_PAUSE);
  fill(table.controls);
}

/** @param {HTMLElement} row @param {Names} names @param {Sheet} sheet @param {number} seat @param {number} position @param {number[]} sizes */
function turnOver(row, names, sheet, seat, position, sizes) {
  const { cards, lanes, special } = sheet.seats[seat];
  const lane = lanes[position];
  const compared = duelsOf(sheet, seat).filter(({ amounts }) => amounts.length > 1);
  const taken = compared.reduce((sum, { amounts }) => sum + amounts[position], 0);
  row.classList.add("turned");
  fill(
    row,
    laneRow(lane?.cards ?? split(cards, sizes)[position]),
    element(
      "span",
      "lane-result",
      lane && !special && element("span", "kind", laneName(names, lane, position)),
      compared.length > 0 && amount(taken),
    ),
  );
}

/** @param {Table} table @param {Names} names @param {Sheet} sheet @param {number} position */
function tellLane(table, names, sheet, position) {
  const told = sheet.seats.flatMap(({ lanes }, seat) =>
    lanes.length ? [`${table.nameOf(seat)}: ${laneName(names, lanes[position], position)}`] : [],
  );
  table.announce(`${POSITIONS[position]}. ${told.join(", ")}`);
  table.sound("play");
}
