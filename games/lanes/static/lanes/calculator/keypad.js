// The whole deck as keys, a suit to a row. It is one stop for the Tab key, and arrows move within it.

import { cardMark, cardName, isJoker } from "../../chaguan/cards.js";
import { element } from "../../chaguan/table/dom.js";

const RANKS = [..."23456789TJQKA"];
const SUITS = [..."SHCD"];

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/**
 * @param {HTMLElement} holder
 * @param {(card: string) => void} onPick
 * @returns {(left: Map<string, number>) => void} Shows how many copies of each card are left.
 */
export function createKeypad(holder, onPick) {
  const deck = [...SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)), "LJ", "BJ"];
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
      const shown = keys.filter((each) => !each.hidden);
      shown[Math.min(index + STEPS[event.key], shown.length - 1)]?.focus();
    });
    return key;
  });
  holder.append(...keys);
  return (left) => {
    for (const key of keys) {
      const copies = left.get(key.value) ?? 0;
      key.hidden = !left.has(key.value);
      key.classList.toggle("twins", copies > 1);
      // Not `disabled`, which would drop the focus from the key that was just pressed.
      key.setAttribute("aria-disabled", String(copies < 1));
    }
    if (keys.some((key) => key.hidden && key.tabIndex === 0)) keys[0].tabIndex = 0;
  };
}
