// The line above a game's buttons, which says what the viewer's choice amounts to.

import { element } from "./dom.js";
import { writeWithTerms } from "./glossary.js";

export class Note {
  /** @param {HTMLElement[]} asides small buttons to go beside it */
  constructor(...asides) {
    this.line = element("p", "note");
    this.line.setAttribute("role", "status");
    for (const aside of asides) aside.className = "aside";
    this.root = element("div", "remarks", this.line, ...asides);
  }

  /** @param {string} text @param {"" | "named" | "refused"} [tone] */
  say(text, tone = "") {
    this.line.className = `note ${tone}`;
    writeWithTerms(this.line, text);
  }
}
