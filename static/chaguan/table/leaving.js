// The two ways to end: getting up, and voting to dissolve a private table.

import { closeDialogs, openDialog } from "./dialogs.js";
import { byId, fill, format } from "./dom.js";
import { toast } from "./notices.js";
import { setup } from "./setup.js";

/** @import { Message } from "./connection.js" */
/** @import { State } from "./contract.js" */

export class Leaving {
  /** @param {(message: Message) => boolean} send */
  constructor(send) {
    /** @type {string | null} */
    this.hand = null;
    this.wasSeated = false;
    this.hasAsked = false;
    this.hasDeclined = false;

    byId("confirm-leave").addEventListener("click", () => {
      // Naming the hand means that a price is never paid for a deal that came after it was quoted.
      this.hasAsked = send({ type: "leave", hand: this.hand });
    });
    for (const agree of document.querySelectorAll("[name=agree-to-dissolve]")) {
      agree.addEventListener("click", () => send({ type: "dissolve", agree: true }));
    }
    byId("decline-vote").addEventListener("click", () => {
      this.hasDeclined = send({ type: "dissolve", agree: false });
      byId("vote").hidden = this.hasDeclined;
    });
  }

  /** @param {State} state */
  render(state) {
    if (this.hasAsked && (state.seat === null || state.table.closed)) return location.assign(setup.home);
    if ((state.hand !== this.hand && !this.hasAsked) || state.seat === null) closeDialogs("leave");
    if (this.wasSeated && state.seat === null && !state.table.closed)
      toast(gettext("You no longer have a seat here."));
    this.wasSeated = state.seat !== null;
    this.hand = state.hand;
    fill(byId("leave-cost"), costOfLeaving(state));
    fill(byId("confirm-leave"), leaveLabel(state));
    this.renderVote(state);
  }

  onError() {
    if (this.hasAsked) openDialog("leave");
    this.hasAsked = false;
  }

  /** @private @param {State} state */
  renderVote({ table, seat }) {
    const people = table.seats.filter((sitter) => sitter && !sitter.bot);
    const ayes = people.filter((sitter) => sitter?.dissolve).length;
    const hasAgreed = seat !== null && Boolean(table.seats[seat]?.dissolve);
    if (ayes === 0) this.hasDeclined = false;
    byId("vote").hidden = ayes === 0 || seat === null || table.closed !== null || this.hasDeclined;
    byId("agree-vote").hidden = hasAgreed;
    fill(byId("decline-vote"), hasAgreed ? pgettext("vote", "Withdraw") : pgettext("vote", "Play on"));
    const needed = Math.floor(people.length / 2) + 1;
    fill(
      byId("vote-count"),
      format(gettext("Dissolve the table? %(ayes)s of %(needed)s votes"), { ayes, needed }),
    );
  }
}

/** @param {State} state */
function leaveLabel({ escape_cost }) {
  if (escape_cost === null) return gettext("Leave the table");
  return format(gettext("Escape, and lose at least %(points)s"), { points: escape_cost });
}

/** @param {State} state */
function costOfLeaving({ escape_cost: points, table: { terms } }) {
  if (points === null) return gettext("Leaving now costs nothing.");
  const text = terms.ranked
    ? gettext(
        "The hand still needs you, so leaving is an escape. It costs at least %(points)s points, worth %(coins)s coins, and the service fee.",
      )
    : gettext(
        "The hand still needs you, so leaving is an escape. It costs at least %(points)s points of your score at this table.",
      );
  return format(text, { points, coins: points * terms.rate });
}
