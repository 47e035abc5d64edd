// A button for each type of lane in the hand. Each press selects the next way to make it from the loose cards.

import { button, element } from "../chaguan/table/dom.js";
import { findWays } from "./ways.js";

/** @import { Draft } from "./draft.js" */
/** @import { Pattern } from "./types.js" */
/** @typedef {{pattern: Pattern, nth: number, count: number, ids: number[]}} Choice */

export class KindButtons {
  /** @param {string[]} hand @param {Pattern[]} patterns @param {(choice: Choice) => void} onChoose */
  constructor(hand, patterns, onChoose) {
    this.patterns = patterns;
    this.onChoose = onChoose;
    this.loose = [...hand.keys()];
    this.ways = findWays(hand, patterns);
    /** @type {Choice | null} */
    this.choice = null;
    // A kind that runs out keeps its place, so that no button moves under a finger.
    const held = patterns.filter(({ kind }) => this.ways.has(kind));
    this.buttons = new Map(held.map((pattern) => [pattern.kind, this.drawButton(pattern)]));
    this.root = element("div", "kind-buttons", ...this.buttons.values());
    this.root.setAttribute("role", "group");
    this.root.setAttribute("aria-label", gettext("Lane types in your hand"));
  }

  /** Forgets the last choice, unless it is still what is selected. @param {Draft} draft @param {number[]} selected */
  render({ hand, loose }, selected) {
    if (String(loose) !== String(this.loose)) {
      this.loose = loose;
      this.ways = findWays(
        loose.map((id) => hand[id]),
        this.patterns,
      );
    }
    if (selected !== this.choice?.ids) this.choice = null;
    for (const [kind, each] of this.buttons) {
      each.disabled = !this.ways.has(kind);
      each.setAttribute("aria-pressed", String(kind === this.choice?.pattern.kind));
    }
  }

  /** @private @param {Pattern} pattern */
  drawButton(pattern) {
    const made = button(pattern.label, () => this.step(pattern), { name: `kind-${pattern.kind}` });
    made.className = "kind-button";
    return made;
  }

  /** @private @param {Pattern} pattern */
  step(pattern) {
    const ways = this.ways.get(pattern.kind) ?? [];
    const nth = this.choice?.pattern === pattern ? (this.choice.nth + 1) % ways.length : 0;
    this.choice = { pattern, nth, count: ways.length, ids: ways[nth].map((place) => this.loose[place]) };
    this.onChoose(this.choice);
  }
}
