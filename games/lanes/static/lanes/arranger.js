// Arranging: the rack, what it makes, the suggestions, and confirming.

import { button, element, fill, format, tag } from "../chaguan/table/dom.js";
import { notes } from "../chaguan/table/memory.js";
import { Rack } from "./rack.js";
import { DECLARE, laneName, specialName, split } from "./words.js";

/** @import { Hint, Table } from "../chaguan/table/contract.js" */
/** @import { Names, Preview, View } from "./types.js" */

const MOST_SUGGESTIONS = 3;

export class Arranger {
  /** @param {Table} table @param {Names} names @param {string} hand @param {View} view */
  constructor(table, names, hand, view) {
    this.table = table;
    this.names = names;
    this.hand = hand;
    /** Of the lanes as they stand; null until the server has answered. @type {Preview | null} */
    this.preview = null;
    this.isDone = false;
    this.isSuggesting = false;
    /** @type {Map<HTMLElement, string[][]>} */
    this.suggested = new Map();

    const draft = notes.get("lanes", { hand: "", lanes: [[""]] });
    const lanes = draft.hand === hand ? draft.lanes : split([...view.cards].reverse(), view.sizes);
    this.rack = new Rack(table, lanes, () => this.judge());
    this.suggestions = element("div", "suggestions");
    this.suggestions.setAttribute("role", "group");
    this.suggestions.setAttribute("aria-label", gettext("Suggested arrangements"));
    fill(table.hand, this.suggestions, this.rack.root);

    this.note = element("p", "note");
    this.note.setAttribute("role", "status");
    this.choices = element("div", "choices");
    this.confirm = button(pgettext("lanes", "Confirm"), () => this.askToConfirm(), {
      name: "confirm",
      primary: true,
      key: "Enter",
    });
    this.declare = button(DECLARE, () => this.send(true), { name: "declare", primary: true, key: "D" });
    fill(table.controls, element("div", "remarks", this.note), this.choices);
  }

  /** @param {View} view */
  render({ arrangement }) {
    if (arrangement && !this.isDone) {
      this.isDone = true;
      this.rack.set(arrangement.lanes);
      this.rack.lock();
      this.suggestions.classList.add("spent");
      this.preview = null;
    }
    // A state also comes with each reconnection, which makes good whatever went unanswered.
    if (!this.preview) this.judge();
    if (!this.isDone && this.suggested.size === 0) this.suggest();
  }

  /** @private */
  async judge() {
    const { lanes } = this.rack;
    notes.set("lanes", { hand: this.hand, lanes });
    this.preview = null;
    this.offer();
    for (const [chip, its] of this.suggested) chip.setAttribute("aria-pressed", String(areAlike(its, lanes)));
    const answer = await this.table.preview({ type: "arrange", lanes });
    if (!answer?.preview || lanes !== this.rack.lanes) return;
    this.preview = answer.preview;
    this.rack.name(this.names, answer.preview.lanes);
    this.table.announce(this.kinds(answer.preview));
    this.offer();
  }

  /** Shows what may be done with the lanes as they stand. @private */
  offer() {
    if (this.isDone) {
      fill(this.choices);
      return this.say(gettext("Your lanes are set. Waiting for the others…"), "");
    }
    if (!this.confirm.isConnected) fill(this.choices, this.confirm, this.declare);
    // Unjudged lanes cannot be confirmed, or a foul could slip through without its warning.
    this.confirm.disabled = this.declare.disabled = this.preview === null;
    this.declare.hidden = !this.preview?.declarable;
    if (!this.preview) return;

    const { foul, special, declarable } = this.preview;
    this.rack.root.classList.toggle("foul", foul);
    this.confirm.classList.toggle("primary", !declarable);
    fill(this.confirm, declarable ? pgettext("lanes", "Play the lanes") : pgettext("lanes", "Confirm"));
    if (declarable) {
      const values = { special: specialName(this.names, declarable) };
      this.say(format(gettext("Declare %(special)s, or play the lanes?"), values), "named");
    } else if (special) this.say(specialName(this.names, special), "named");
    else if (foul) this.say(gettext("Foul: no lane may beat the one after it."), "refused");
    else this.say(gettext("Drag a card, or tap two, to swap."), "");
  }

  /** @private */
  askToConfirm() {
    if (!this.preview?.foul) return this.send(false);
    const rearrange = button(gettext("Arrange again"), () => this.offer(), {
      name: "rearrange",
      primary: true,
    });
    fill(
      this.choices,
      button(gettext("Confirm the foul"), () => this.send(false), { name: "confirm-foul" }),
      rearrange,
    );
    this.say(gettext("A foul loses all three lanes to everyone. Sure?"), "refused");
    rearrange.focus();
  }

  /** @private @param {boolean} declare */
  send(declare) {
    this.table.act({ type: "arrange", lanes: this.rack.lanes, declare });
  }

  /** @private */
  async suggest() {
    if (this.isSuggesting) return;
    this.isSuggesting = true;
    const hints = (await this.table.hint()).slice(0, MOST_SUGGESTIONS);
    const answers = await Promise.all(hints.map(({ action }) => this.table.preview(action)));
    this.isSuggesting = false;
    const chips = hints.map(
      (hint, nth) => answers[nth]?.preview && this.chip(hint, answers[nth].preview, nth),
    );
    fill(this.suggestions, ...chips);
  }

  /** @private @param {Hint} hint @param {Preview} preview @param {number} nth */
  chip({ action, value }, preview, nth) {
    const take = () => {
      if (this.isDone) return;
      this.rack.set(action.lanes);
      this.table.sound("play");
      this.judge();
    };
    const chip = button("", take, { name: "suggestion", key: String(nth + 1) });
    const special = (action.declare && preview.declarable) || preview.special;
    const worth = value !== null && `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
    chip.className = "suggestion";
    chip.setAttribute("aria-pressed", String(areAlike(action.lanes, this.rack.lanes)));
    fill(
      chip,
      element("span", "kinds", special ? this.names.specials[special.kind] : this.kinds(preview)),
      element("small", "", worth ? format(gettext("Expect %(worth)s"), { worth }) : gettext("Suggestion")),
      special && special === preview.declarable && tag(DECLARE, "red"),
    );
    this.suggested.set(chip, action.lanes);
    return chip;
  }

  /** @private @param {Preview} preview */
  kinds({ lanes }) {
    return lanes.map((lane, position) => laneName(this.names, lane, position)).join(" · ");
  }

  /** @private @param {string} text @param {string} tone */
  say(text, tone) {
    this.note.className = `note ${tone}`;
    if (this.note.textContent !== text) fill(this.note, text);
  }
}

/** @param {string[][]} some @param {string[][]} others */
const areAlike = (some, others) =>
  some.every((lane, position) => lane.every((card) => others[position].includes(card)));
