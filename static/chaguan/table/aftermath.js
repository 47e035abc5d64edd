// What follows a hand: its sheet, once the board has had its say, and in the end the table's summary.

import { closeDialogs, isOpen, openDialog } from "./dialogs.js";
import { format, signed } from "./dom.js";
import { announce, toast } from "./notices.js";
import { drawSheet, ownSeat } from "./sheet.js";
import { sound } from "./sounds.js";
import { isOnShow } from "./stage.js";
import { drawSummary } from "./summary.js";

/** @import { GameScript, State } from "./contract.js" */

export class Aftermath {
  /** @param {GameScript<any, any>} game */
  constructor(game) {
    this.game = game;
    /** The last hand whose end was told. @type {string | null} */
    this.told = null;
    this.hasToldClosing = false;
  }

  /** @param {State} state @param {boolean} isNews false for what had ended before the page was opened */
  render(state, isNews) {
    const { table, result, hand } = state;
    drawSummary(table);
    if (table.playing) closeDialogs("sheet");
    if (result && hand !== this.told) {
      this.told = hand;
      this.tellEnd(state, isNews);
    }
    if (table.closed && !this.hasToldClosing) {
      this.hasToldClosing = true;
      // The last hand's sheet leads on to the summary by itself.
      if (!isOpen("sheet")) openDialog("summary");
    }
  }

  /** @private @param {State} state @param {boolean} isNews */
  tellEnd(state, isNews) {
    const { ending, result, table } = state;
    if (result?.status === "redeal" && isNews)
      toast(gettext("Nobody would play these deals. Get ready to try again."));
    if (!ending) return;
    drawSheet(state, ending, this.game);
    const own = ownSeat(state);
    if (isNews || (own !== null && !table.closed && isOnShow(state))) openDialog("sheet");
    if (!isNews || own === null) return;
    const points = result?.points?.[own] ?? 0;
    sound(points < 0 ? "lose" : "win");
    announce(format(gettext("The hand is over. Your points: %(points)s"), { points: signed(points) }));
  }
}
