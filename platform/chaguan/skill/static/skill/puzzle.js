// 再试一次: lends a table to the game's own board, and has its move judged instead of played.

import { plainDrawing } from "../archive/plain-drawing.js";
import { CurrentBoard } from "../chaguan/table/current-board.js";
import { startDialogs } from "../chaguan/table/dialogs.js";
import { byId, pause, write } from "../chaguan/table/dom.js";
import { startKeys } from "../chaguan/table/keys.js";
import { toast } from "../chaguan/table/notices.js";
import { Seats } from "../chaguan/table/seats.js";
import { setup } from "../chaguan/table/setup.js";
import { startSounds } from "../chaguan/table/sounds.js";
import { showComparison } from "./comparison.js";

/** @import { Action, GameScript, State } from "../chaguan/table/contract.js" */

/** @type {{script: string, state: State, previewUrl: string, answerUrl: string, csrfToken: string}} */
const puzzle = /** @type {any} */ (setup);

const ATTEMPTS = 30;
const RETRY = 1000;

/** @param {string} url @param {Action} action */
const post = (url, action) =>
  fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": puzzle.csrfToken },
    body: JSON.stringify({ action }),
  }).catch(() => null);

/** The comparison, or an error's message. @param {Action} action @returns {Promise<any>} */
async function judge(action) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const reply = await post(puzzle.answerUrl, action);
    if (reply?.status !== 202) return reply?.json().catch(() => null);
    await pause(RETRY);
  }
}

/** @param {GameScript<any, any>} game */
function start(game) {
  let isJudging = false;
  const requests = {
    /** @param {Action} action */
    async act(action) {
      if (isJudging) return;
      isJudging = true;
      write(byId("move-status"), gettext("The bot is weighing your answer…"));
      const answer = await judge(action);
      write(byId("move-status"), "");
      isJudging = false;
      if (answer?.verdict) showComparison(answer, game.drawAction ?? plainDrawing.drawAction);
      else toast(answer?.message ?? gettext("Not connected. Try again in a moment."));
      show();
    },
    /** @param {Action} action */
    async preview(action) {
      const reply = await post(puzzle.previewUrl, action);
      if (reply?.ok) return reply.json().catch(() => null);
      setTimeout(show, 3 * RETRY); // as after a reconnection, the board then asks again
      return null;
    },
    prepare() {},
    hint: async () => [],
  };
  const seats = new Seats(puzzle.state.table.seats.length, () => {});
  const board = new CurrentBoard(game, seats, requests);
  const show = () => board.render(puzzle.state);
  seats.render(puzzle.state);
  show();
}

startDialogs();
startKeys();
startSounds(byId("mute"));
import(puzzle.script).then(start, () =>
  write(byId("move-status"), gettext("The table did not load. Please reload the page.")),
);
