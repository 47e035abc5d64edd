// Arranging: what the lanes make as they stand, and confirming them.

import { button, element, fill, format, pause } from "../chaguan/table/dom.js";
import { notes } from "../chaguan/table/memory.js";
import { Note } from "../chaguan/table/note.js";
import { Rack } from "./rack.js";
import { Suggestions } from "./suggestions.js";
import { areAlike, DECLARE, laneName, specialName, split } from "./words.js";

/** @import { Table } from "../chaguan/table/contract.js" */
/** @import { Names, Preview, View } from "./types.js" */

const DOUBLE_TAP = 500;
const CONFIRM = pgettext("lanes", "Confirm");

export class Arranger {
  /** @param {Table} table @param {Names} names @param {View} view */
  constructor(table, names, view) {
    this.table = table;
    this.names = names;
    /** Of the lanes as they stand; null until the server has answered. @type {Preview | null} */
    this.preview = null;
    this.isDone = false;

    const draft = notes.get("lanes", /** @type {string[][]} */ ([]));
    this.isTouched = areAlike([view.cards], [draft.flat()]);
    const lanes = this.isTouched ? draft : split([...view.cards].reverse(), view.sizes);
    this.rack = new Rack(table, lanes, () => this.onChange());
    this.suggestions = new Suggestions(table, names, (suggested) => {
      this.rack.set(suggested);
      table.sound("play");
      this.onChange();
    });
    fill(table.hand, this.suggestions.root, this.rack.root);

    this.note = new Note();
    this.choices = element("div", "choices");
    this.confirm = button(CONFIRM, () => this.askToConfirm(), {
      name: "confirm",
      primary: true,
      key: "Enter",
    });
    this.declare = button(DECLARE, () => this.send(true), { name: "declare", primary: true, key: "D" });
    fill(table.controls, this.note.root, this.choices);
  }

  /** @param {View} view */
  render({ arrangement }) {
    if (arrangement && !this.isDone) {
      this.isDone = true;
      this.rack.set(arrangement.lanes);
      this.rack.lock();
      this.suggestions.withdraw();
      this.preview = null;
    }
    // A state also comes with each reconnection, which makes good whatever went unanswered.
    if (!this.preview) this.judge();
    if (!this.isDone) this.suggestions.fetch().then(() => this.suggestions.mark(this.rack.lanes));
  }

  /** @private */
  onChange() {
    this.isTouched = true;
    notes.set("lanes", this.rack.lanes);
    this.suggestions.mark(this.rack.lanes);
    this.judge();
  }

  /** @private */
  async judge() {
    const { lanes } = this.rack;
    this.preview = null;
    this.offer();
    const answer = await this.table.preview({ type: "arrange", lanes });
    if (!answer?.preview || lanes !== this.rack.lanes) return;
    /** @type {Preview} */
    const preview = answer.preview;
    this.preview = preview;
    this.rack.name(this.names, preview.lanes);
    this.table.announce(
      preview.lanes.map((lane, position) => laneName(this.names, lane, position)).join(", "),
    );
    this.offer();
  }

  /** Shows what may be done with the lanes as they stand. @private */
  offer() {
    if (this.isDone) {
      fill(this.choices);
      return this.note.say(gettext("Your lanes are set. Waiting for the others…"));
    }
    if (!this.confirm.isConnected) fill(this.choices, this.confirm, this.declare);
    // Unjudged lanes cannot be confirmed, or a foul could slip through without its warning.
    this.confirm.disabled = this.declare.disabled = this.preview === null;
    this.declare.hidden = !this.preview?.declarable;
    if (!this.preview) return;

    const { special, declarable } = this.preview;
    // The order in which the cards were dealt is no mistake of the player's.
    const foul = this.preview.foul && this.isTouched;
    this.rack.root.classList.toggle("foul", foul);
    this.confirm.classList.toggle("primary", !declarable);
    fill(this.confirm, declarable ? pgettext("lanes", "Play the lanes") : CONFIRM);
    if (declarable) {
      const values = { special: specialName(this.names, declarable) };
      this.note.say(format(gettext("Declare %(special)s, or play the lanes?"), values), "named");
    } else if (special) this.note.say(specialName(this.names, special), "named");
    else if (foul) this.note.say(gettext("Foul: no lane may beat the one after it."), "refused");
    else this.note.say(gettext("Drag a card, or tap two, to swap."));
  }

  /** @private */
  askToConfirm() {
    if (!this.preview?.foul) return this.send(false);
    this.isTouched = true;
    this.rack.root.classList.add("foul");
    const insist = button(gettext("Confirm the foul"), () => this.send(false), { name: "confirm-foul" });
    const rearrange = button(gettext("Arrange again"), () => this.offer(), {
      name: "rearrange",
      primary: true,
    });
    // A double tap on the button that stood here must not get past the warning.
    insist.disabled = true;
    pause(DOUBLE_TAP).then(() => insist.removeAttribute("disabled"));
    fill(this.choices, rearrange, insist);
    this.note.say(gettext("A foul loses all three lanes to everyone. Sure?"), "refused");
    rearrange.focus();
  }

  /** @private @param {boolean} declare */
  send(declare) {
    this.table.act({ type: "arrange", lanes: this.rack.lanes, declare });
  }
}
