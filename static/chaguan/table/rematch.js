// 再来一场: on to the next table, for each player who asks.

import { toast } from "./notices.js";
import { setup } from "./setup.js";

/** @import { Message } from "./connection.js" */
/** @import { State } from "./contract.js" */

export class Rematch {
  /** @param {(message: Message) => boolean} send */
  constructor(send) {
    this.hasAsked = false;
    for (const again of document.querySelectorAll("[name=rematch]")) {
      again.addEventListener("click", () => {
        this.hasAsked = send({ type: "rematch" });
      });
    }
  }

  /** @param {State} state @param {State | null} before */
  render({ table }, before) {
    if (table.next === null) return;
    for (const link of document.querySelectorAll("a.next-table"))
      link.setAttribute("href", addressOf(table.next));
    if (before?.table.next === null && !this.hasAsked) toast(gettext("The next match has been opened."));
  }

  /** @param {string} id */
  goTo(id) {
    location.assign(addressOf(id));
  }
}

/** @param {string} id */
const addressOf = (id) => setup.table.replace("TABLE", id);
