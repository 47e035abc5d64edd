// Drawn playing cards, for every page that shows them. They need cards.css and the JavaScript catalogue.

import { faceMarkup, suitMarkup } from "./card-art.js";

/** @param {string} card */
export const isJoker = (card) => card === "LJ" || card === "BJ";

/** A rank as people write it: "10" for "T". @param {string} rank */
export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

/** The card in words, in the page's language. @param {string} card */
export function cardName(card) {
  if (isJoker(card)) return card === "BJ" ? gettext("big joker") : gettext("little joker");
  /** @type {Record<string, string>} */
  const formats = {
    S: gettext("%(rank)s of spades"),
    H: gettext("%(rank)s of hearts"),
    C: gettext("%(rank)s of clubs"),
    D: gettext("%(rank)s of diamonds"),
  };
  return interpolate(formats[card[1]], { rank: rankLabel(card[0]) }, true);
}

/** @param {readonly string[]} cards */
export const cardNames = (cards) => cards.map(cardName).join(", ");

/**
 * One card, face up. Its size is the CSS variable --card-width.
 * @param {string} card such as "TS" or "BJ"
 * @param {"span" | "button"} [tag]
 * @returns {HTMLElement}
 */
export function cardElement(card, tag = "span") {
  const element = document.createElement(tag);
  element.className = isRed(card) ? "card red" : "card";
  element.dataset.card = card;
  if (tag === "button") element.setAttribute("type", "button");
  else element.setAttribute("role", "img");
  element.setAttribute("aria-label", cardName(card));
  element.innerHTML = faceMarkup(card);
  return element;
}

/** One card, face down. */
export function cardBack() {
  const element = document.createElement("span");
  element.className = "card back";
  return element;
}

/**
 * Cards side by side, each --card-step from the last, and closer if the row is short of room.
 * @param {readonly string[]} cards
 */
export function cardRow(cards) {
  const row = rowOf(cards.map((card) => cardElement(card)));
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", cardNames(cards));
  return row;
}

/** @param {number} count */
export const backRow = (count) => rowOf(Array.from({ length: count }, cardBack));

/** A card small enough for a line of text: its rank and suit. @param {string} card not a joker */
export function cardMark(card) {
  const mark = document.createElement("span");
  mark.className = isRed(card) ? "card-mark red" : "card-mark";
  mark.setAttribute("role", "img");
  mark.setAttribute("aria-label", cardName(card));
  mark.innerHTML = suitMarkup(card[1]);
  mark.append(rankLabel(card[0]));
  return mark;
}

/**
 * Draws the cards that a template asks for with <span data-cards="AS KS QS"></span>.
 * @param {ParentNode} [root]
 */
export function drawCardRows(root = document) {
  for (const holder of root.querySelectorAll("[data-cards]")) {
    holder.replaceChildren(cardRow(holder.getAttribute("data-cards")?.match(/\S+/g) ?? []));
  }
}

/** @param {string} card */
const isRed = (card) => card === "BJ" || card[1] === "H" || card[1] === "D";

/** @param {HTMLElement[]} cards */
function rowOf(cards) {
  const row = document.createElement("span");
  row.className = "card-row";
  row.style.setProperty("--count", String(cards.length));
  row.append(...cards);
  return row;
}
