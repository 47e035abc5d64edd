// The game's words.

import { format } from "../chaguan/table/dom.js";

/** @type {Record<string, string>} */
export const COMBINATIONS = {
  single: pgettext("sankouyi", "Single"),
  pair: pgettext("sankouyi", "Pair"),
  triple: pgettext("sankouyi", "Triple"),
  full_house: pgettext("sankouyi", "Full house"),
  straight: pgettext("sankouyi", "Straight"),
  pair_run: pgettext("sankouyi", "Run of pairs"),
  triple_run: pgettext("sankouyi", "Run of triples"),
  butterfly: pgettext("sankouyi", "Butterfly"),
  bomb: pgettext("sankouyi", "Bomb"),
  joker_bomb: pgettext("sankouyi", "Joker bomb"),
};

export const PASS = pgettext("sankouyi", "Pass");
const NO_BID = pgettext("sankouyi", "No bid");
export const OUTRIGHT = pgettext("sankouyi", "Outright");

/** A bid at its real value, or the lack of one. @param {number} tier @param {number} stake */
export const bidLabel = (tier, stake) =>
  tier ? format(pgettext("sankouyi", "Bid %(points)s"), { points: tier * stake }) : NO_BID;
