// Turns taps, drags and buttons into changes to the viewer's arrangement.

import { cardName, cardNames } from "../chaguan/cards.js";
import { button, element, format, toggle } from "../chaguan/table/dom.js";
import { watchCards } from "../chaguan/table/gestures.js";
import { preferences } from "../chaguan/table/memory.js";
import { Draft } from "./draft.js";
import { KindButtons } from "./kind-buttons.js";
import { bySuit, Rack } from "./rack.js";
import { POSITIONS } from "./words.js";

/** @import { Table } from "../chaguan/table/contract.js" */
/** @import { Choice } from "./kind-buttons.js" */
/** @import { Pattern, View } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} onEdit The player has changed the draft.
 * @property {() => void} onSelect
 * @property {(why: string) => void} onRefusal
 */

export class Editor {
  /** @param {Table} table @param {View} view @param {Pattern[]} patterns @param {Listener} listener */
  constructor(table, view, patterns, listener) {
    this.table = table;
    this.listener = listener;
    this.draft = new Draft(view.cards, view.sizes);
    /** Any loose cards, or one card of a lane. @type {number[]} */
    this.selected = [];
    this.rack = new Rack(view);
    this.kinds = new KindButtons(view.cards, patterns, (choice) => this.choose(choice));
    this.sorter = toggle(pgettext("lanes", "By suit"), "sort", sortsBySuit(), (on) => {
      preferences.set("lanes-by-suit", on);
      this.lay();
    });

    this.clearers = POSITIONS.map((lane, position) =>
      tool(`clear-${position}`, "", format(gettext("Take back: %(lane)s"), { lane }), () =>
        this.edit(this.draft.without(this.draft.lanes[position])),
      ),
    );
    this.restarter = tool("clear", pgettext("lanes", "Clear"), "", () =>
      this.edit(new Draft(view.cards, view.sizes)),
    );
    this.swapper = tool(
      "swap-lanes",
      pgettext("lanes", "Swap"),
      gettext("Swap the middle and the back"),
      () => this.edit(this.draft.swappingLanes()),
    );
    const tools = element("div", "lane-tools", ...this.clearers, this.restarter, this.swapper);
    this.lanes = element("div", "own-lanes", this.rack.root, tools);

    for (const holder of [this.rack.root, this.rack.tray]) this.watch(holder);
    this.show(this.draft);
  }

  /** @param {Draft} draft */
  show(draft) {
    this.draft = draft;
    this.selected = [];
    this.lay();
    this.showSelection();
    this.clearers.forEach((clearer, position) => {
      clearer.disabled = draft.lanes[position].length === 0;
    });
    this.restarter.disabled = draft.isEmpty;
    this.swapper.disabled = draft.lanes[1].length + draft.lanes[2].length === 0;
  }

  /** @private */
  lay() {
    this.rack.lay(this.draft, this.trayOrder());
  }

  /** @private */
  trayOrder() {
    return sortsBySuit() ? bySuit(this.draft) : this.draft.loose;
  }

  /** @private */
  showSelection() {
    this.rack.showSelection(this.draft, this.selected);
    this.kinds.render(this.draft, this.selected);
  }

  /** @private @param {HTMLElement} holder */
  watch(holder) {
    watchCards(holder, {
      tap: (target) => this.tap(target),
      drag: (from, over, dx, dy) => this.drag(from, over, `translate(${dx}px, ${dy}px)`),
      drop: (from, over) => this.drop(from, over),
      release: (from) => this.carry(from, ""),
    });
    // The rest of a lane, or of the tray, is a larger target for the same tap.
    holder.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element && !target.closest("button")) this.move(this.selected, target);
    });
  }

  /** @private @param {HTMLElement} target a card, or a lane's vacancy */
  tap(target) {
    const { draft, selected } = this;
    const id = this.rack.cardAt(target);
    const isLoose = (/** @type {number} */ each) => draft.loose.includes(each);
    if (selected.includes(id)) this.select(selected.filter((each) => each !== id));
    else if (isLoose(id) && selected.every(isLoose)) this.select([...selected, id]);
    else if (selected.length > 0) this.move(selected, target);
    else if (id >= 0) this.select([id]);
  }

  /** @private @param {HTMLElement} from @param {HTMLElement | null} over @param {string} transform */
  drag(from, over, transform) {
    const stroked = this.stroked(from, over);
    this.carry(from, stroked.length > 0 || this.rack.cardAt(from) < 0 ? "" : transform);
    for (const id of stroked) this.rack.buttons[id].classList.add("target");
  }

  /** @private @param {HTMLElement} from @param {HTMLElement | null} over */
  drop(from, over) {
    const { selected } = this;
    const [id, stroked] = [this.rack.cardAt(from), this.stroked(from, over)];
    // A finger that slid a little still meant to tap.
    if (id < 0) return this.tap(from);
    if (stroked.length === 0) return this.move(selected.includes(id) ? selected : [id], beneath(from));
    const others = selected.filter((each) => this.draft.loose.includes(each) && !stroked.includes(each));
    this.select(selected.includes(id) ? others : [...others, ...stroked]);
  }

  /** The cards that a stroke along the tray has crossed. @private @param {HTMLElement} from @param {HTMLElement | null} over */
  stroked(from, over) {
    const order = this.trayOrder();
    const ends = [from, over].map((end) => order.indexOf(this.rack.cardAt(end)));
    return ends.includes(-1) ? [] : order.slice(Math.min(...ends), Math.max(...ends) + 1);
  }

  /** @private @param {HTMLElement} card @param {string} transform empty to put it down */
  carry(card, transform) {
    card.style.transform = transform;
    card.classList.toggle("dragged", transform !== "");
    const over = transform ? beneath(card) : null;
    for (const each of [...this.rack.buttons, ...this.rack.vacancies])
      each.classList.toggle("target", each === over);
  }

  /** Takes cards to whatever was tapped, or dropped on. @private @param {number[]} ids @param {Element | null} target */
  move(ids, target) {
    if (ids.length === 0) return;
    const { draft, rack } = this;
    const [other, position] = [rack.cardAt(target), rack.laneAt(target)];
    const isLoose = draft.loose.includes(ids[0]);
    if (isLoose && position < 0) return;
    const hasRoom = position >= 0 && draft.roomIn(position) > 0;
    if (ids.length === 1 && other >= 0 && !(isLoose && hasRoom)) this.swap(ids[0], other);
    else if (position >= 0 && (hasRoom || ids.length > 1)) this.put(ids, position);
    else if (rack.tray.contains(target)) this.edit(draft.without(ids));
  }

  /** @private @param {number[]} ids @param {number} position */
  put(ids, position) {
    const { draft } = this;
    const [lane, count] = [POSITIONS[position], draft.sizes[position]];
    if (ids.length > count)
      return this.listener.onRefusal(format(gettext("%(lane)s: only %(count)s cards fit."), { lane, count }));
    this.table.announce(`${lane}: ${cardNames(ids.map((id) => draft.hand[id]))}`);
    this.edit(draft.putting(ids, position).fillingLastLane());
  }

  /** @private @param {number} one @param {number} other */
  swap(one, other) {
    const { hand } = this.draft;
    const cards = { one: cardName(hand[one]), other: cardName(hand[other]) };
    this.table.announce(format(gettext("Swapped %(one)s and %(other)s"), cards));
    this.edit(this.draft.swapping(one, other));
  }

  /** @private @param {Choice} choice */
  choose({ ids }) {
    this.table.announce(cardNames(ids.map((id) => this.draft.hand[id])));
    this.select(ids);
  }

  /** @private @param {number[]} ids */
  select(ids) {
    this.selected = ids;
    this.showSelection();
    this.table.sound("tap");
    this.listener.onSelect();
  }

  /** @private @param {Draft} draft */
  edit(draft) {
    this.show(draft);
    this.table.sound("play");
    this.listener.onEdit();
  }
}

const sortsBySuit = () => preferences.get("lanes-by-suit", false);

/** What a card in mid-air would land on. @param {HTMLElement} card */
function beneath(card) {
  const { left, top, width, height } = card.getBoundingClientRect();
  return document.elementFromPoint(left + width / 2, top + height / 2);
}

/** @param {string} name @param {string} label @param {string} fullLabel @param {() => void} onPress */
function tool(name, label, fullLabel, onPress) {
  const made = button("", onPress, { name });
  if (label) made.append(element("span", "", label));
  made.className = label ? "lane-tool" : "lane-tool cross";
  if (fullLabel) made.setAttribute("aria-label", fullLabel);
  return made;
}
