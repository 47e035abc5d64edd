// The countdown: a ring on each seat that must act, and the seconds by the viewer's own buttons.

import { byId, format } from "./dom.js";
import { announce } from "./notices.js";
import { sound } from "./sounds.js";

/** @import { State } from "./contract.js" */

const URGENT_SECONDS = 5;

export class Clock {
  constructor() {
    this.timer = 0;
    this.shownSeconds = 0;
  }

  /** @param {State} state @param {boolean} isMine */
  render({ deadline, now, table }, isMine) {
    clearInterval(this.timer);
    byId("own-clock").hidden = deadline === null || !isMine;
    if (deadline === null) return this.draw(Infinity, 1, false);
    // Only the difference is the server's: the phone's own time may be anything.
    const endsAt = Date.now() / 1000 + deadline - now;
    const tick = () => this.draw(Math.max(0, endsAt - Date.now() / 1000), table.terms.turn_seconds, isMine);
    this.timer = setInterval(tick, 250);
    tick();
  }

  /** @private @param {number} left @param {number} whole @param {boolean} isMine */
  draw(left, whole, isMine) {
    const seconds = Math.ceil(left);
    for (const dial of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".dial"))) {
      dial.style.setProperty("--left", Math.min(1, left / whole).toFixed(3));
      dial.classList.toggle("urgent", seconds <= URGENT_SECONDS);
      dial.dataset.seconds = Number.isFinite(seconds) ? String(seconds) : "";
    }
    if (isMine && seconds !== this.shownSeconds && seconds > 0 && seconds <= URGENT_SECONDS) {
      sound("tick");
      if (seconds === URGENT_SECONDS) announce(format(gettext("%(count)s seconds left"), { count: seconds }));
    }
    this.shownSeconds = seconds;
  }
}
