// Tells the player what the clock or a bot played for them, and why.

import { byId, element, redraw } from "./dom.js";
import { withTerms, writeWithTerms } from "./glossary.js";
import { notes } from "./memory.js";
import { toast } from "./notices.js";

/** @import { GameScript, PlayedFor, State } from "./contract.js" */

/** Autoplay that the player turned on needs no telling. @type {Record<string, string>} */
const REASONS = {
  clock: gettext("Time ran out, so this was played for you:"),
  prepared: gettext("Time ran out, so what you had on screen was played:"),
  away: gettext("You were offline, so autoplay began and played this:"),
  left: gettext("You had left the table, so a bot played this:"),
  timeouts: gettext("Time ran out twice in a row, so autoplay began and played this:"),
};

/** @type {Record<string, string>} */
const AUTOPLAY_REASONS = {
  away: gettext("Autoplay began because you were offline."),
  timeouts: gettext("Autoplay began because time ran out twice in a row."),
};

export class MovesPlayedFor {
  /** @param {GameScript<any, any>} game */
  constructor(game) {
    this.game = game;
    /** The latest, until the player has had a chance to see it. @type {{key: string, move: PlayedFor} | null} */
    this.untold = null;
    document.addEventListener("visibilitychange", () => this.tell());
  }

  /** @param {State} state */
  render({ played_for, hand, seat, table }) {
    const moves = played_for.filter(({ why }) => why in REASONS);
    const reason = seat === null ? null : table.seats[seat]?.autoplay_reason;
    writeWithTerms(byId("autoplay-reason"), AUTOPLAY_REASONS[reason ?? ""] ?? "");
    byId("open-played-for").hidden = moves.length === 0 || !table.playing;
    for (const list of document.querySelectorAll(".played-for"))
      redraw(list, moves, () => this.drawAll(moves));

    const move = moves[moves.length - 1];
    // After the hand, its sheet has them.
    this.untold = move && table.playing ? { key: `${hand} ${move.nth}`, move } : null;
    this.tell();
  }

  /** @private */
  tell() {
    if (!this.untold || document.hidden || notes.get("played-for", "") === this.untold.key) return;
    notes.set("played-for", this.untold.key);
    const { why, action } = this.untold.move;
    toast(REASONS[why], element("span", "moves", this.game.drawAction?.(action) ?? action.type));
  }

  /** Moves in a row with the same reason share it. @private @param {PlayedFor[]} moves */
  drawAll(moves) {
    return moves.flatMap(({ why, action }, at) => [
      why !== moves[at - 1]?.why && element("dt", "", ...withTerms(REASONS[why])),
      element("dd", "", this.game.drawAction?.(action) ?? action.type),
    ]);
  }
}
