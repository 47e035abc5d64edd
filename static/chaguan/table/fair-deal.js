// The browser as a witness: it notes what it saw before each deal's seed was revealed, and checks it afterwards.

import { checkDeal, newEntropy } from "../fairness.js";
import { byId, fill } from "./dom.js";
import { notes } from "./memory.js";

/** @import { DealScript, Verdict, Witnessed } from "../fairness.js" */
/** @import { State } from "./contract.js" */

/**
 * @typedef {object} Notebook
 * @property {string} table
 * @property {Witnessed} seen Of the hand in progress, or else the next.
 * @property {string | null} hand The latest deal that `seen` is about.
 * @property {{hand: string | null, verdict: Verdict} | null} last
 */

export class FairDeal {
  /** @param {DealScript | null} script */
  constructor(script) {
    this.script = script;
    /** @type {Notebook} */
    this.book = notes.get("fair-deal", { table: "", seen: {}, hand: null, last: null });
    this.commitment = "";
  }

  /** Randomness to send with `ready`. It is drawn only after the server has bound itself to a seed. */
  contribute() {
    const { seen } = this.book;
    // A second press must send the same, since the server keeps the first.
    if (seen.commitment !== this.commitment || !seen.entropy) {
      this.note({ seen: { commitment: this.commitment, entropy: newEntropy() } });
    }
    return this.book.seen.entropy;
  }

  /** @param {State} state */
  render(state) {
    const { table, hand, ending } = state;
    if (this.book.table !== table.id) this.note({ table: table.id, seen: {}, hand: null, last: null });
    this.commitment = table.commitment;
    if (state.seat === null && !table.playing && this.book.seen.entropy) this.note({ seen: {} });

    if (table.playing) this.witness(state);
    else if (hand !== (this.book.last?.hand ?? null)) {
      const verdict = checkDeal(state, this.book.hand === hand ? this.book.seen : {}, this.script);
      this.note({ seen: {}, hand: null, last: { hand, verdict } });
    }
    if (ending && this.book.last) showVerdict(this.book.last.verdict);
  }

  /** @private @param {State} state */
  witness({ table, hand, nth, view }) {
    if (this.book.hand === hand) return;
    // Unless it is a redeal, a new hand after one whose end was missed has nothing to do with what was noted.
    const { seen } = this.book;
    const isSameSeed = this.book.hand === null || seen.commitment === table.commitment;
    const earlier = isSameSeed ? seen : {};
    const cards = nth === 0 && view.cards?.length ? view.cards : null;
    this.note({ hand, seen: { commitment: table.commitment, ...earlier, cards, redeals: table.redeals } });
  }

  /** @private @param {Partial<Notebook>} changes */
  note(changes) {
    this.book = { ...this.book, ...changes };
    notes.set("fair-deal", this.book);
  }
}

/** @param {Verdict} verdict */
function showVerdict(verdict) {
  const words = {
    fair: gettext("Deal verified by your browser"),
    unfair: gettext("This deal does not match what the server promised"),
    unproven: gettext("Your browser saw too little of this deal to verify it"),
  };
  byId("fairness").dataset.verdict = verdict;
  fill(byId("fairness"), words[verdict]);
}
