// The whole deck as keys, a suit to a row. It is one stop for the Tab key, and arrows move within it.

import { cardMark, cardName, isJoker } from "../../chaguan/cards.js";
import { element } from "../../chaguan/table/dom.js";

const RANKS = [..."23456789TJQKA"];
const SUITS = [..."SHCD"];

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/**
 * @param {HTMLElement} holder
 * @param {string[]} jokers
 * @param {(card: string) => void} onPick
 * @returns {(isTaken: (card: string) => boolean) => void} Dims the cards that are on the table.
 */
export function createKeypad(holder, jokers, onPick) {
  const deck = [...SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)), ...jokers];
  const keys = deck.map((card, index) => {
    const key = isJoker(card)
      ? element("button", "joker", cardName(card))
      : element("button", "", cardMark(card));
    key.type = "button";
    key.value = card;
    key.tabIndex = index === 0 ? 0 : -1;
    key.addEventListener("click", () => onPick(card));
    key.addEventListener("focus", () => {
      for (const other of keys) other.tabIndex = other === key ? 0 : -1;
    });
    key.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      keys[Math.min(index + STEPS[event.key], keys.length - 1)]?.focus();
    });
    return key;
  });
  holder.append(...keys);
  return (isTaken) => {
    // Not `disabled`, which would drop the focus from the key that was just pressed.
    for (const key of keys) key.setAttribute("aria-disabled", String(isTaken(key.value)));
  };
}
