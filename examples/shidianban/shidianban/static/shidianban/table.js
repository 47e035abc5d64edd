// 十点半 at the table and in replays. The contract is in chaguan/table/contract.js.

import { cardBack, cardElement, cardRow } from "../chaguan/cards.js";
import { button, element, format, redraw, tag } from "../chaguan/table/dom.js";

/** @import { Action, Board, Table } from "../chaguan/table/contract.js" */
/** @typedef {{cards: string[], total: number, kind: string}[]} Sheet */
/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {string[]} cards
 * @property {number | null} total
 * @property {string[][]} shown
 * @property {boolean[]} face_down
 * @property {number[]} waiting
 * @property {number[]} escaped
 */

/** The names of actions and of kinds of hand. @type {Record<string, string>} */
const WORDS = {
  draw: pgettext("shidianban", "Draw"),
  stand: pgettext("shidianban", "Stand"),
  escape: pgettext("shidianban", "Escaped"),
  bust: pgettext("shidianban", "Bust"),
  ten_and_a_half: pgettext("shidianban", "Ten and a half"),
  five_small: pgettext("shidianban", "Five small"),
};

/** @param {Table} table @returns {Board<View, Sheet>} */
export function createBoard(table) {
  table.placeSeats("ring");
  return {
    render({ view, to_act }) {
      for (const seat of view.shown.keys()) drawSeat(table, view, seat);
      const { seat, cards, total } = view;
      if (seat === null || total === null) return;
      redraw(table.hand, cards, () => {
        table.announce(totalText(total));
        return [element("div", "drawn own", cardRow(cards), tag(totalText(total), "gold"))];
      });
      const inTurn = to_act.includes(seat);
      redraw(table.controls, inTurn, () => (inTurn ? drawChoices(table) : []));
    },
  };
}

/** @param {Table} table @param {View} view @param {number} seat */
function drawSeat(table, { seat: viewer, shown, face_down, waiting, escaped }, seat) {
  const finished = face_down[seat] ? "stand" : "bust";
  const word = escaped.includes(seat) ? "escape" : waiting.length > 0 && !waiting.includes(seat) && finished;
  redraw(table.marks(seat), word, () => [word && tag(WORDS[word], word === "stand" ? "jade" : "spent")]);
  if (seat === viewer) return;
  redraw(table.spot(seat), [shown[seat], face_down[seat]], () => {
    const faces = shown[seat].map((card) => cardElement(card));
    return [element("div", "drawn", element("span", "card-row", face_down[seat] && cardBack(), ...faces))];
  });
}

/** @param {Table} table */
const drawChoices = (table) => [
  button(WORDS.stand, () => table.act({ type: "stand" }), { name: "stand", key: "S" }),
  button(WORDS.draw, () => table.act({ type: "draw" }), { name: "draw", key: "D", primary: true }),
];

/** @param {Sheet} sheet @param {string[]} names */
export function drawSheet(sheet, names) {
  const lines = sheet.map(({ cards, total, kind }, seat) => openHand(names[seat], cards, total, WORDS[kind]));
  return element("div", "open-hands", ...lines);
}

/** @param {View[]} views @param {string[]} names */
export function drawPosition(views, names) {
  const lines = views.map(({ cards, total }, seat) => openHand(names[seat], cards, total ?? 0));
  return element("div", "open-hands", ...lines);
}

/** @param {Action} action */
export const drawAction = ({ type }) => element("span", "move", WORDS[type]);

/** @param {string} name @param {string[]} cards @param {number} total @param {string} [word] */
function openHand(name, cards, total, word) {
  const holder = element(
    "p",
    "holder",
    element("bdi", "", name),
    tag(totalText(total)),
    word && tag(word, "red"),
  );
  return element("div", "open-hand", holder, cardRow(cards));
}

/** @param {number} total */
const totalText = (total) => format(pgettext("shidianban", "Total %(total)s"), { total });
