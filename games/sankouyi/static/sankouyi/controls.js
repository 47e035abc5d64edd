// The viewer's side of the table: sorting and choosing cards, bidding, playing, hints and passing automatically.

import { cardNames } from "../chaguan/cards.js";
import { button, fill, pause, pointAt, toggle } from "../chaguan/table/dom.js";
import { preferences } from "../chaguan/table/memory.js";
import { Note } from "../chaguan/table/note.js";
import { Fan } from "./fan.js";
import { bidLabel, COMBINATIONS, PASS } from "./names.js";

/** @import { Action, Hint, Table } from "../chaguan/table/contract.js" */
/** @import { View } from "./types.js" */

const TIERS = [0, 1, 2, 3];
// Long enough to see what was played, and not to tell the others that there was no choice.
const AUTO_PASS_DELAY = 900;

export class Controls {
  /** @param {Table} table @param {View} view */
  constructor(table, view) {
    this.table = table;
    this.view = view;
    /** What is known of this turn; replaced at the next, so that late answers can tell they are late. */
    this.turn = newTurn();
    this.lastQuestion = 0;
    /** The move that a lesson teaches. @type {Action | null} */
    this.taught = null;
    this.fan = new Fan(table.hand, () => {
      table.sound("tap");
      this.nameChoice();
    });

    this.bids = TIERS.map((tier) =>
      button(bidLabel(tier, view.stake), () => table.act(tier ? { type: "bid", tier } : { type: "pass" }), {
        name: `bid-${tier}`,
        primary: tier > 0,
        key: tier ? String(tier) : "P",
      }),
    );
    this.pass = button(PASS, () => this.passByHand(), { name: "pass", key: "P" });
    this.pass.dataset.advice = gettext("Suggestion");
    this.hint = button(pgettext("sankouyi", "Hint"), () => this.showNextHint(), { name: "hint", key: "H" });
    this.play = button(
      pgettext("sankouyi", "Play"),
      () => table.act({ type: "play", cards: this.fan.chosen }),
      {
        name: "play",
        primary: true,
        key: "Enter",
      },
    );
    this.clear = button(pgettext("sankouyi", "Put back"), () => this.fan.choose([]), {
      name: "clear",
      key: "Escape",
    });
    this.advise = button(pgettext("sankouyi", "Hint"), () => this.adviseBid(), { name: "advise", key: "H" });
    this.note = new Note(this.clear, this.advise);
    for (const control of [this.hint, this.advise]) control.classList.add("needs-hints");
    fill(table.controls, this.note.root, ...this.bids, this.pass, this.hint, this.play);

    const autoPass = toggle(gettext("Auto-pass"), "auto-pass", preferences.get("auto-pass", false), (on) => {
      preferences.set("auto-pass", on);
      this.passIfForced();
    });
    autoPass.title = gettext("Pass by itself when nothing beats the table");
    const sortByCount = (/** @type {boolean} */ on) => {
      preferences.set("sort-by-count", on);
      this.fan.sort(on);
    };
    this.fan.sort(preferences.get("sort-by-count", false));
    const sorter = toggle(pgettext("sankouyi", "Sort"), "sort", this.fan.isByCount, sortByCount);
    sorter.title = gettext("Sort by count: bombs first, then triples, pairs and single cards");
    sorter.setAttribute("aria-keyshortcuts", "S");
    fill(table.tools, sorter, autoPass);
  }

  /** @param {View} view @param {boolean} hasMoved whether the viewer has acted since the last view */
  render(view, hasMoved) {
    const wasMine = this.isMine;
    this.view = view;
    if (hasMoved || wasMine !== this.isMine) {
      this.turn = newTurn();
      this.pass.classList.remove("advised");
    }
    this.fan.hold(view.cards);

    const bidding = this.isMine && view.phase === "bidding";
    const playing = this.isMine && view.phase === "playing";
    this.bids.forEach((bid, tier) => {
      bid.hidden = !bidding;
      bid.disabled = tier > 0 && tier <= view.tier;
    });
    this.advise.hidden = !bidding;
    this.hint.hidden = this.play.hidden = !playing;
    this.pass.hidden = !playing || view.to_beat === null;
    this.table.controls.hidden = this.table.tools.hidden = view.turn === null;
    this.nameChoice();
    if (playing && view.to_beat) this.askIfForced();
  }

  /** @param {Action | null} action */
  point(action) {
    this.taught = action;
    if (!action) return pointAt([]);
    if (this.view.phase === "bidding") return pointAt([this.bids[action.tier ?? 0]]);
    if (action.type === "pass") return pointAt([this.pass]);
    const unchosen = this.fan.unchosenOf(action.cards);
    if (unchosen.length > 0) return pointAt(unchosen);
    pointAt([this.fan.chosen.length === action.cards.length ? this.play : this.clear]);
  }

  /** @private */
  get isMine() {
    return this.view.turn === this.view.seat;
  }

  /** Says what the chosen cards make, or why they cannot be played. @private */
  async nameChoice() {
    const [cards, question] = [this.fan.chosen, ++this.lastQuestion];
    if (this.taught) this.point(this.taught);
    this.clear.hidden = cards.length === 0;
    this.play.disabled = cards.length === 0;
    if (cards.length === 0) return this.note.say(this.prompt());
    const answer = await this.table.preview({ type: "play", cards });
    if (!answer || question !== this.lastQuestion) return;
    this.play.disabled = answer.refusal !== null;
    if (answer.refusal) this.note.say(answer.refusal.message, "refused");
    else this.note.say(COMBINATIONS[answer.preview.kind], "named");
  }

  /** @private */
  prompt() {
    if (!this.isMine) return "";
    if (this.turn.advice) return this.turn.advice;
    if (this.view.phase === "bidding") return gettext("Will you be the banker?");
    if (this.turn.forced) return gettext("Nothing in your hand beats it.");
    return this.view.to_beat ? "" : gettext("Your lead.");
  }

  /** Cards that a hint chose are put back; the player's own choice stays. @private */
  passByHand() {
    this.table.act({ type: "pass" });
    if (this.turn.hintsShown > 0) this.fan.choose([]);
  }

  /** @private */
  async askIfForced() {
    const turn = this.turn;
    const answer = await this.table.preview({ type: "pass" });
    if (turn !== this.turn || !answer?.preview?.forced) return;
    turn.forced = true;
    this.nameChoice();
    this.passIfForced();
  }

  /** @private */
  async passIfForced() {
    const turn = this.turn;
    await pause(AUTO_PASS_DELAY);
    if (turn === this.turn && turn.forced && preferences.get("auto-pass", false))
      this.table.act({ type: "pass" });
  }

  /** Each press chooses the next play that the table allows, best first. @private */
  async showNextHint() {
    const turn = this.turn;
    if (turn.hints.length === 0) turn.hints = await this.table.hint();
    if (turn !== this.turn || turn.hints.length === 0) return;
    this.pass.classList.toggle("advised", turn.hints[0].action.type === "pass");
    const plays = turn.hints.filter(({ action }) => action.type === "play");
    if (plays.length === 0) return this.fan.choose([]);
    const { cards } = plays[turn.hintsShown++ % plays.length].action;
    this.fan.choose(cards);
    this.table.announce(cardNames(cards));
  }

  /** @private */
  async adviseBid() {
    const turn = this.turn;
    const [best] = await this.table.hint();
    if (turn !== this.turn || !best) return;
    turn.advice = `${gettext("Suggested:")} ${bidLabel(best.action.tier ?? 0, this.view.stake)}`;
    this.nameChoice();
  }
}

const newTurn = () => ({ hints: /** @type {Hint[]} */ ([]), hintsShown: 0, forced: false, advice: "" });
