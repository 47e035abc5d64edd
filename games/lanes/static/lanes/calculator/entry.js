// Draws the side of the calculator where cards go in.

import { cardElement } from "../../chaguan/cards.js";
import { button, element, format } from "../../chaguan/table/dom.js";
import { POSITIONS } from "../words.js";

/** @import { Evening } from "./evening.js" */

/** @param {Evening} evening */
export const namesOf = (evening) => evening.players.map(({ name }, seat) => name.trim() || standInName(seat));

/** @param {number} seat */
export const standInName = (seat) => format(gettext("Player %(number)s"), { number: seat + 1 });

/** @param {Evening} evening @param {number} mostPlayers @param {() => void} changed */
export function drawPlayers(evening, mostPlayers, changed) {
  const tabs = namesOf(evening).map((name, seat) => {
    const choose = () => {
      evening.turn = seat;
      changed();
    };
    const tab = button(name, choose, { name: `player-${seat}` });
    const placed = evening.players[seat].slots.filter(Boolean).length;
    tab.replaceChildren(element("bdi", "", name), " ", element("small", "", `${placed}/${evening.handSize}`));
    tab.classList.toggle("tea", seat === evening.turn);
    tab.setAttribute("aria-pressed", String(seat === evening.turn));
    return tab;
  });
  const addPlayer = () => {
    evening.addPlayer();
    changed();
  };
  const add = button("+", addPlayer, { name: "add-player" });
  add.setAttribute("aria-label", gettext("Add a player"));
  return [...tabs, tabs.length < mostPlayers && add];
}

/** @param {Evening} evening @param {number[]} sizes @param {() => void} changed */
export function drawSlots(evening, sizes, changed) {
  const { slots } = evening.current;
  const places = slots.map((card, slot) => {
    if (card === null) return element("span", slot === slots.indexOf(null) ? "gap next" : "gap");
    const placed = cardElement(card, "button");
    placed.addEventListener("click", () => {
      evening.takeBack(slot);
      changed();
    });
    return placed;
  });
  return sizes.map((size, position) =>
    element("div", "", element("span", "", POSITIONS[position]), ...places.splice(0, size)),
  );
}

/** Says which card comes next. @param {Evening} evening @param {number[]} sizes */
export function progress(evening, [head, middle]) {
  const gap = evening.current.slots.indexOf(null);
  if (gap < 0) return evening.isComplete ? gettext("All the cards are in.") : "";
  const lane = POSITIONS[gap < head ? 0 : gap < head + middle ? 1 : 2];
  return format(gettext("Next card: %(name)s, %(lane)s"), { name: namesOf(evening)[evening.turn], lane });
}
