// The browser as a witness: it notes what it sees before a deal's seed is revealed, and checks it afterwards.

import { checkDeal, newEntropy } from "../fairness.js";
import { byId, fill } from "./dom.js";
import { notes } from "./memory.js";

/** @import { DealScript, Verdict, Witnessed } from "../fairness.js" */
/** @import { State, Summary } from "./contract.js" */

/**
 * @typedef {object} Notebook
 * @property {string} round Which of a table's scored hands `seen` is about. Redeals are of the same round.
 * @property {Witnessed} seen
 * @property {string | null} deal The last hand id that was seen in play.
 * @property {{hand: string | null, verdict: Verdict} | null} last The last hand that was seen to end.
 */

export class FairDeal {
  /** @param {DealScript | null} script */
  constructor(script) {
    this.script = script;
    /** @type {Notebook} */
    this.book = notes.get("fair-deal", { round: "", seen: {}, deal: null, last: null });
    /** Whether a deal could have come and gone unseen since the last state. */
    this.lookedAway = true;
  }

  /** Randomness to send with `ready`, drawn only once the server has bound itself to a seed. @param {Summary} table */
  contribute(table) {
    const { round, seen } = this.book;
    // A second press must send the same, since the server keeps the first.
    if (round !== roundOf(table) || seen.commitment !== table.commitment || !seen.entropy) {
      const fresh = { commitment: table.commitment, entropy: newEntropy(), redeals: -1 };
      this.note({ round: roundOf(table), seen: fresh });
    }
    return this.book.seen.entropy;
  }

  /** @param {State} state */
  render(state) {
    const { table, hand, seat, result, ending } = state;
    if (table.playing) this.witness(state);
    else if (result && hand !== this.book.last?.hand) {
      const seen = this.book.round === roundOf(table, -1) ? this.book.seen : {};
      const counted = hand === this.book.deal ? seen : { ...seen, redeals: null };
      this.note({
        round: "",
        seen: {},
        last: { hand, verdict: checkDeal({ ...state, seat: state.dealt_seat }, counted, this.script) },
      });
    }
    this.lookedAway = seat !== null && Boolean(table.seats[seat]?.autoplay);
    if (ending && this.book.last) showVerdict(ending.proof ? this.book.last.verdict : "withheld");
  }

  onOffline() {
    this.lookedAway = true;
  }

  /** @private @param {State} state */
  witness({ table, hand, nth, view }) {
    if (hand === this.book.deal) return;
    const earlier = this.book.round === roundOf(table) ? this.book.seen : {};
    // Redeals are counted here: a server that could claim them could choose among several deals.
    const redeals = this.lookedAway || typeof earlier.redeals !== "number" ? null : earlier.redeals + 1;
    const cards = nth === 0 && view?.cards?.length ? view.cards : null;
    const seen = { commitment: table.commitment, ...earlier, cards, redeals };
    this.note({ round: roundOf(table), deal: hand, seen });
  }

  /** @private @param {Partial<Notebook>} changes */
  note(changes) {
    this.book = { ...this.book, ...changes };
    notes.set("fair-deal", this.book);
  }
}

/** @param {Summary} table @param {number} [offset] */
const roundOf = (table, offset = 0) => `${table.id} ${table.hands_played + offset}`;

/** @param {Verdict | "withheld"} verdict */
function showVerdict(verdict) {
  const words = {
    fair: gettext("Deal verified by your browser"),
    unfair: gettext("This deal does not match what the server promised"),
    unproven: gettext("Your browser saw too little of this deal to verify it"),
    withheld: gettext("The replay and the proof of this deal come when the tournament closes"),
  };
  byId("fairness").dataset.verdict = verdict;
  fill(byId("fairness"), words[verdict]);
}
