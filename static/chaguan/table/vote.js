// The vote to dissolve a private table.

import { openDialog } from "./dialogs.js";
import { byId, fill, format } from "./dom.js";
import { toast } from "./notices.js";

/** @import { Message } from "./connection.js" */
/** @import { State } from "./contract.js" */

export class Vote {
  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.ayes = 0;
    /** The hand in which the viewer was last asked. @type {string | null | undefined} */
    this.askedIn = undefined;
    for (const answer of byId("vote").querySelectorAll("footer button")) {
      answer.addEventListener("click", () =>
        send({ type: "dissolve", agree: answer.matches("[name=agree]") }),
      );
    }
  }

  /** @param {State} state */
  render({ table, seat, hand }) {
    const people = table.seats.filter((sitter) => sitter && !sitter.bot);
    const ayes = people.filter((sitter) => sitter?.dissolve).length;
    const needed = Math.floor(people.length / 2) + 1;
    const count = format(gettext("Votes to dissolve: %(ayes)s of the %(needed)s needed"), { ayes, needed });
    fill(byId("vote-count"), count);

    if (ayes > this.ayes && seat !== null && !table.closed) {
      // Once a hand, so that nobody can keep the dialog in front of another's cards.
      if (table.seats[seat]?.dissolve || this.askedIn === hand) toast(count);
      else openDialog("vote");
      this.askedIn = hand;
    }
    this.ayes = ayes;
  }
}
