// Words and pieces that every part of a lane game's table uses.

import { cardMark, cardRow } from "../chaguan/cards.js";
import { element, format, tag } from "../chaguan/table/dom.js";

/** @import { Lane, Names, Sheet, Special } from "./types.js" */

export const POSITIONS = [pgettext("lane", "Head"), pgettext("lane", "Middle"), pgettext("lane", "Back")];
const FOUL = pgettext("lanes", "Foul");
export const SWEEP = pgettext("lanes", "Sweep");
export const DECLARE = pgettext("lanes", "Declare");
export const ESCAPED = pgettext("lanes", "Escaped");

/** @param {number} count */
export const shui = (count) => format(pgettext("lanes", "%(count)s shui"), { count });

/** @param {Names} names @param {Lane} lane @param {number} position */
export const laneName = (names, { kind }, position) =>
  (position === 0 && names.heads?.[kind]) || names.lanes[kind];

/** @param {Names} names @param {Special} special */
export const specialName = (names, { kind, value }) => `${names.specials[kind]} · ${shui(value)}`;

/** What the lane's jokers stand for, if it has any. @param {Lane} lane */
export const standIns = ({ stand_ins }) =>
  stand_ins.length > 0 &&
  element("span", "stand-ins", pgettext("lanes", "Joker as"), ...stand_ins.map(cardMark));

/** Sets before odd cards as people lay them down. @param {string[]} cards high to low */
export function setsFirst(cards) {
  /** @param {string} card */
  const copies = (card) => cards.filter((other) => other[0] === card[0]).length;
  return [...cards].sort((a, b) => copies(b) - copies(a));
}

/** @param {string[]} cards high to low */
export const laneRow = (cards) => cardRow(setsFirst(cards));

/** Whether each lane has the same cards, in any order. @param {string[][]} some @param {string[][]} others */
export const areAlike = (some, others) =>
  some.every((lane, position) => lane.every((card) => others[position].includes(card)));

/** What sets a seat's hand apart from three ordinary lanes. @param {Names} names @param {Sheet} sheet @param {number} seat */
export function verdicts(names, { seats, showdown }, seat) {
  const { special, foul, lanes } = seats[seat];
  return [
    special && tag(specialName(names, special), "gold"),
    foul && tag(lanes.length ? FOUL : ESCAPED, "spent"),
    showdown.sweeps.includes(seat) && tag(`${SWEEP} ×2`, "red"),
  ];
}

/** What a seat takes from each of the others. @param {Sheet} sheet @param {number} seat */
export function duelsOf({ showdown }, seat) {
  return showdown.duels
    .filter(({ seats }) => seats.includes(seat))
    .map(({ seats: [first, second], amounts, total }) => {
      const sign = first === seat ? 1 : -1;
      return {
        rival: first === seat ? second : first,
        amounts: amounts.map((each) => sign * each),
        total: sign * total,
      };
    });
}

/** @param {string[]} cards @param {number[]} sizes */
export const split = (cards, [head, middle]) => [
  cards.slice(0, head),
  cards.slice(head, head + middle),
  cards.slice(head + middle),
];
