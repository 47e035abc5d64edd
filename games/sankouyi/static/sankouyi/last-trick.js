// A look back at the last trick. It covers the cloth, so it goes when the viewer has a move to make.

import { button, element, redraw } from "../chaguan/table/dom.js";
import { fanned } from "./cloth.js";

/** @import { Table } from "../chaguan/table/contract.js" */
/** @import { View } from "./types.js" */

export class LastTrick {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.wasMyTurn = false;
    this.panel = element("div", "last-trick");
    this.panel.setAttribute("role", "status");
    this.panel.tabIndex = 0; // a long one scrolls
    this.switch = button(pgettext("sankouyi", "Last trick"), () => this.show(Boolean(this.panel.hidden)), {
      name: "last-trick",
      key: "L",
    });
    this.switch.className = "aside look-back";
    this.show(false);
    this.panel.addEventListener("click", () => this.show(false));
    for (const area of [table.hand, table.controls])
      for (const event of ["pointerdown", "click"]) area.addEventListener(event, () => this.show(false));
  }

  /** @param {View} view */
  render({ last_trick: plays, turn, seat: viewer }) {
    const isMyTurn = turn !== null && turn === viewer;
    if (turn === null || (isMyTurn && !this.wasMyTurn)) this.show(false);
    this.wasMyTurn = isMyTurn;
    this.switch.hidden = plays.length === 0 || turn === null;
    const lines = () =>
      plays.map(([seat, cards]) =>
        element("li", "", element("bdi", "", this.table.nameOf(seat)), element("div", "play", fanned(cards))),
      );
    redraw(this.panel, plays, () => [
      element("b", "", gettext("The last trick")),
      element("ol", "", ...lines()),
    ]);
  }

  /** @private @param {boolean} isShown */
  show(isShown) {
    this.panel.hidden = !isShown;
    this.switch.setAttribute("aria-pressed", String(isShown));
  }
}
