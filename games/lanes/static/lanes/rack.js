// The viewer's three lanes. Two cards change places by a drag, or by a tap on each.

import { cardElement, cardName } from "../chaguan/cards.js";
import { element, fill, format, wantsStillness } from "../chaguan/table/dom.js";
import { keepTabStop, watchCards } from "../chaguan/table/gestures.js";
import { laneName, POSITIONS, shui, split, standIns } from "./words.js";

/** @import { Table } from "../chaguan/table/contract.js" */
/** @import { Lane, Names } from "./types.js" */

export class Rack {
  /** @param {Table} table @param {string[][]} lanes @param {() => void} onSwap */
  constructor(table, lanes, onSwap) {
    this.table = table;
    this.lanes = lanes;
    this.onSwap = onSwap;
    /** @type {HTMLElement | null} */
    this.picked = null;
    this.buttons = new Map(lanes.flat().map((card, nth) => [card, cardButton(card, nth)]));
    this.rows = lanes.map(() => element("div", "lane-cards"));
    this.titles = lanes.map(() => element("span", "lane-kind"));
    this.root = element("div", "rack", ...lanes.map((_, position) => this.drawLane(position)));
    this.root.style.setProperty("--widest", String(lanes[2].length));
    this.root.style.setProperty("--all", String(lanes.flat().length));
    this.set(lanes);
    watchCards(this.root, {
      tap: (card) => this.tap(card),
      drag: (from, over, dx, dy) => this.drag(from, over, `translate(${dx}px, ${dy}px)`),
      drop: (from, over) => {
        if (over && over !== from) this.swap(from, over);
      },
      release: (from) => this.drag(from, null, ""),
    });
  }

  /** Moves the cards, visibly, to their new places. @param {string[][]} lanes */
  set(lanes) {
    const focused = document.activeElement;
    const were = new Map(
      [...this.buttons.values()].map((button) => [button, button.getBoundingClientRect()]),
    );
    this.lanes = lanes;
    this.pick(null);
    lanes.forEach((cards, position) => {
      fill(this.rows[position], ...cards.map((card) => this.buttons.get(card)));
    });
    keepTabStop(this.root);
    if (focused instanceof HTMLElement && this.root.contains(focused)) focused.focus();
    for (const [button, was] of were) {
      if (was.width) glide(button, was);
    }
  }

  /** @param {Names} names @param {Lane[]} lanes */
  name(names, lanes) {
    lanes.forEach((lane, position) => {
      const worth = lane.value > 1 && element("span", "worth", shui(lane.value));
      fill(this.titles[position], element("b", "", laneName(names, lane, position)), worth, standIns(lane));
    });
  }

  lock() {
    this.pick(null);
    for (const button of this.buttons.values()) button.toggleAttribute("disabled", true);
  }

  /** @private @param {number} position */
  drawLane(position) {
    const title = element(
      "p",
      "lane-title",
      element("span", "caption", POSITIONS[position]),
      this.titles[position],
    );
    const lane = element("div", "lane", title, this.rows[position]);
    lane.setAttribute("role", "group");
    lane.setAttribute("aria-label", POSITIONS[position]);
    return lane;
  }

  /** @private @param {HTMLElement} card */
  tap(card) {
    if (this.picked && this.picked !== card) return this.swap(this.picked, card);
    this.pick(this.picked ? null : card);
    this.table.sound("tap");
  }

  /** @private @param {HTMLElement | null} card */
  pick(card) {
    this.picked = card;
    for (const button of this.buttons.values()) button.setAttribute("aria-pressed", String(button === card));
  }

  /** @private @param {HTMLElement} from @param {HTMLElement | null} over @param {string} transform */
  drag(from, over, transform) {
    from.style.transform = transform;
    from.classList.toggle("dragged", transform !== "");
    for (const button of this.buttons.values())
      button.classList.toggle("target", button === over && over !== from);
  }

  /** @private @param {HTMLElement} one @param {HTMLElement} other */
  swap(one, other) {
    const [a, b] = [one.dataset.card ?? "", other.dataset.card ?? ""];
    const cards = this.lanes.flat().map((card) => (card === a ? b : card === b ? a : card));
    this.set(
      split(
        cards,
        this.lanes.map((lane) => lane.length),
      ),
    );
    this.table.sound("play");
    this.table.announce(
      format(gettext("Swapped %(one)s and %(other)s"), { one: cardName(a), other: cardName(b) }),
    );
    this.onSwap();
  }
}

/** @param {string} card @param {number} nth */
function cardButton(card, nth) {
  const button = cardElement(card, "button");
  button.classList.add("dealt");
  button.style.setProperty("--nth", String(2 * nth));
  return button;
}

/** @param {HTMLElement} button @param {DOMRect} was */
function glide(button, was) {
  button.classList.remove("dealt"); // else moving it would deal it again
  button.style.transform = "";
  const now = button.getBoundingClientRect();
  if (wantsStillness()) return;
  const from = `translate(${was.left - now.left}px, ${was.top - now.top}px)`;
  button.animate({ transform: [from, "none"] }, { duration: 180, easing: "ease-out" });
}
