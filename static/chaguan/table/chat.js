// Quick phrases and short lines, with muting and reporting.

import { closeDialogs, isOpen } from "./dialogs.js";
import { button, byId, element, fill } from "./dom.js";
import { preferences } from "./memory.js";
import { announce, toast } from "./notices.js";
import { setup } from "./setup.js";
import { sound } from "./sounds.js";

/** @import { Message } from "./connection.js" */
/** @typedef {{id: number, seat: number, name: string, text: string}} Line */

const LINES_KEPT = 50;

export class Chat {
  /** @param {(message: Message) => boolean} send @param {(seat: number, text: string) => void} showAtSeat */
  constructor(send, showAtSeat) {
    this.send = send;
    this.showAtSeat = showAtSeat;
    /** @type {Line[]} */
    this.lines = [];
    /** @type {Set<number>} */
    this.reported = new Set();
    this.muted = new Set(preferences.get("muted-players", /** @type {string[]} */ ([])));
    this.input = /** @type {HTMLInputElement} */ (byId("chat-text"));

    for (const phrase of byId("phrases").querySelectorAll("button")) {
      phrase.addEventListener("click", () => this.say({ phrase: phrase.value }));
    }
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.input.value.trim()) this.say({ text: this.input.value.trim() });
    });
    byId("chat").addEventListener("opened", () => {
      byId("open-chat").classList.remove("unread");
      this.showLatest();
    });
  }

  /** @param {Line} line */
  hear(line) {
    this.lines = [...this.lines, line].slice(-LINES_KEPT);
    this.draw();
    this.showLatest();
    if (this.muted.has(line.name)) return;
    // Typed words are kept until they are heard back, so that a refusal loses nothing.
    if (line.name === setup.me && line.text === this.input.value.trim()) this.input.value = "";
    if (line.name !== setup.me && !isOpen("chat")) byId("open-chat").classList.add("unread");
    this.showAtSeat(line.seat, line.text);
    announce(`${line.name}: ${line.text}`);
    sound("chat");
  }

  /** @param {number} id */
  confirmReport(id) {
    this.reported.add(id);
    this.draw();
    toast(gettext("Reported. The operators will look at it."));
  }

  /** @private @param {{text: string} | {phrase: string}} words */
  say(words) {
    if (this.send({ type: "chat", ...words })) closeDialogs();
  }

  /** @private @param {string} name */
  toggleMute(name) {
    if (!this.muted.delete(name)) this.muted.add(name);
    preferences.set("muted-players", [...this.muted]);
    this.draw();
  }

  /** @private */
  draw() {
    fill(byId("chat-lines"), ...this.lines.map((line) => this.drawLine(line)));
  }

  /** @private @param {Line} line */
  drawLine({ id, name, text }) {
    const muted = this.muted.has(name);
    const words = element("bdi", muted ? "muted" : "", muted ? gettext("(muted)") : text);
    const item = element("li", "", element("p", "words", element("bdi", "speaker", name), " ", words));
    if (name === setup.me) return item;
    const label = muted ? pgettext("chat", "Unmute") : pgettext("chat", "Mute");
    item.append(button(label, () => this.toggleMute(name), { name: "mute" }));
    if (!this.reported.has(id)) {
      const report = () => this.send({ type: "report", line: id });
      item.append(button(pgettext("chat", "Report"), report, { name: "report" }));
    }
    return item;
  }

  /** @private */
  showLatest() {
    byId("chat-lines").scrollTop = byId("chat-lines").scrollHeight;
  }
}
