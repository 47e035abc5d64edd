// Getting up from the table, at a price that is shown first.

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

    byId("confirm-leave").addEventListener("click", () => {
      // Naming the hand means that a price is never paid for a deal that came after it was quoted.
      this.hasAsked = send({ type: "leave", hand: this.hand });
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
  }

  onError() {
    if (this.hasAsked) openDialog("leave");
    this.hasAsked = false;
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
