// Keeps the evening in the browser with the steps that led to it, the same in every tab.

import { preferences } from "../../chaguan/table/memory.js";
import { Evening } from "./evening.js";

/** @import { EveningData, Limits } from "./evening.js" */
/** @import { Step } from "./steps.js" */

/** @typedef {{step: Step, evening: EveningData}} Snapshot The evening on the other side of a step. */

/**
 * What is known of saving, which an undo leaves alone.
 * @typedef {object} Saving
 * @property {string} club
 * @property {[string, string][]} usernames The account chosen for each typed name.
 * @property {{id: string, by: string, url: string, content: string} | null} saved The evening that was saved last.
 */

const MOST_STEPS = 100;
/** A run of one of these is undone as one step. */
const RUNS = ["cards", "name"];

export class Store {
  /** @param {string} game @param {Limits} limits */
  constructor(game, limits) {
    this.key = `chaguan.calculator.${game}.evening`;
    this.limits = limits;
    /** What the storage held when this tab last looked. @type {string | null} */
    this.seen = null;
    /** @type {Snapshot[]} */
    this.past = [];
    /** @type {Snapshot[]} */
    this.future = [];
    /** @type {Saving} */
    this.saving = { club: "", usernames: [], saved: null };
    /** Rises with every change, so that the server can tell a late save from a newer one. */
    this.revision = 0;
    /** False once the browser has refused to keep the evening. */
    this.isKept = true;
    // 0.1.0 stored the players alone, under a key of its own.
    this.evening = new Evening(limits, { players: preferences.get(`calculator.${game}`, []) });
    this.refresh();
  }

  /** Takes up what another tab has stored, and says whether there was any. */
  refresh() {
    try {
      const text = localStorage.getItem(this.key);
      if (text === null || text === this.seen) return false;
      const { evening, ...rest } = JSON.parse(text);
      Object.assign(this, rest, { seen: text, evening: new Evening(this.limits, evening) });
      return true;
    } catch {
      return false;
    }
  }

  /** @param {Step | null} step null for a change that loses nothing @param {(evening: Evening) => void} change */
  change(step, change) {
    const before = this.evening.toData();
    change(this.evening);
    if (JSON.stringify(before) === JSON.stringify(this.evening.toData())) return;
    if (step) this.remember(step, before);
    this.write();
  }

  /** @param {Partial<Saving>} changes */
  changeSaving(changes) {
    this.saving = { ...this.saving, ...changes };
    this.write();
  }

  undo() {
    this.move(this.past, this.future);
  }

  redo() {
    this.move(this.future, this.past);
  }

  /** @private @param {Step} step @param {EveningData} before */
  remember(step, before) {
    // Going on after an undo would lose what was undone, so that becomes a step to undo in its turn.
    if (this.future.length > 0) this.past.push({ step: { kind: "undo" }, evening: this.future[0].evening });
    const continues = RUNS.includes(step.kind) && this.past[this.past.length - 1]?.step.kind === step.kind;
    if (!continues) this.past.push({ step, evening: before });
    [this.past, this.future] = [this.past.slice(-MOST_STEPS), []];
  }

  /** @private @param {Snapshot[]} from @param {Snapshot[]} to */
  move(from, to) {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push({ step: snapshot.step, evening: this.evening.toData() });
    this.evening = new Evening(this.limits, { ...snapshot.evening, noteWanted: false });
    this.write();
  }

  /** @private */
  write() {
    this.revision += 1;
    const { past, future, saving, revision } = this;
    const text = JSON.stringify({ evening: this.evening.toData(), past, future, saving, revision });
    try {
      localStorage.setItem(this.key, text);
      [this.seen, this.isKept] = [text, true];
    } catch {
      this.isKept = false;
    }
  }
}
