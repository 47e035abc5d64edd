// The score calculator (算水器). It knows no rules: the server's engine scores a hand record of the cards.

import { button, byId, element, fill } from "../../chaguan/table/dom.js";
import { drawSheet } from "../sheet.js";
import { split } from "../words.js";
import { drawPlayers, drawSlots, namesOf, progress, standInName } from "./entry.js";
import { Evening, FEWEST_PLAYERS } from "./evening.js";
import { createKeypad } from "./keypad.js";
import { drawDeclarations, drawTally, drawTotals } from "./sums.js";

/** @import { Names, Preview, Sheet } from "../types.js" */
/** @typedef {{previews: Preview[], outcome: {sheet: Sheet}}} Scored */

const setup = /** @type {Record<string, string>} */ (byId("calculator").dataset);
const sizes = setup.sizes.split(" ").map(Number);
const evening = new Evening(setup.game, sizes[0] + sizes[1] + sizes[2]);
const nameBox = /** @type {HTMLInputElement} */ (byId("player-name"));
/** @type {Promise<{NAMES: Names}>} */
const vocabulary = import(`../../${setup.game}/names.js`);

/** The totals of the cards as they now lie, once the server has sent them. @type {number[] | null} */
let totals = null;
let latestRequest = 0;

const dimKeys = createKeypad(byId("keypad"), setup.jokers.match(/\S+/g) ?? [], (card) => {
  evening.place(card);
  changed();
});

/** Drawing replaces controls, so the focus goes back to the one of the same name. @param {() => void} draw */
function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (!focused || focused.isConnected) return;
  const twin = document.getElementsByName(focused.getAttribute("name") ?? "")[0];
  (twin ?? byId("keypad").querySelector("[tabindex='0']"))?.focus({ preventScroll: true });
}

function changed() {
  evening.save();
  keepingFocus(() => {
    fill(byId("players"), ...drawPlayers(evening, Number(setup.mostPlayers), changed));
    fill(byId("slots"), ...drawSlots(evening, sizes, changed));
  });
  if (nameBox.value !== evening.current.name) nameBox.value = evening.current.name;
  nameBox.placeholder = standInName(evening.turn);
  byId("remove-player").hidden = evening.players.length <= FEWEST_PLAYERS;
  fill(byId("progress"), progress(evening, sizes));
  dimKeys((card) => evening.isTaken(card));
  byId("tally").hidden = evening.handsNoted === 0;
  fill(byId("tally-rows"), drawTally(evening.players, namesOf(evening)));
  score();
}

async function score() {
  const request = ++latestRequest;
  totals = null;
  if (!evening.isComplete) {
    byId("answer").hidden = true;
    return;
  }
  const [scored, { NAMES }] = await Promise.all([askServer().catch(() => null), vocabulary]);
  if (request !== latestRequest) return;
  if (scored) showAnswer(scored, NAMES);
  else showFailure();
}

/** @returns {Promise<Scored | null>} */
async function askServer() {
  const hands = /** @type {string[][]} */ (evening.players.map(({ slots }) => slots));
  const actions = evening.players.map(({ declare }, seat) => ({
    seat,
    type: "arrange",
    lanes: split(hands[seat], sizes),
    declare,
  }));
  const body = JSON.stringify({ game: setup.game, deal: { hands }, actions });
  const response = await fetch(setup.scoreUrl, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
  });
  return response.ok ? response.json() : null;
}

/** @param {Scored} scored @param {Names} words */
function showAnswer({ previews, outcome: { sheet } }, words) {
  const [names, answer] = [namesOf(evening), byId("answer")];
  totals = sheet.showdown.totals;
  keepingFocus(() => {
    fill(byId("totals"), ...drawTotals(words, sheet, names));
    fill(byId("declarations"), ...drawDeclarations(words, previews, evening.players, names, changed));
    fill(byId("explanation"), drawSheet(words, sheet, names, null));
  });
  if (!answer.hidden) return;
  answer.hidden = false;
  byId("next-hand").scrollIntoView({ block: "nearest" });
}

function showFailure() {
  byId("answer").hidden = true;
  const excuse = element("span", "", gettext("The teahouse did not answer. Your cards are kept."));
  fill(
    byId("progress"),
    excuse,
    " ",
    button(pgettext("calculator", "Try again"), changed, { name: "retry" }),
  );
}

/** @param {string} id @param {() => void} change @param {string} [event] */
function on(id, change, event = "click") {
  byId(id).addEventListener(event, () => {
    change();
    changed();
  });
}

on("player-name", () => Object.assign(evening.current, { name: nameBox.value }), "input");
on("clear-player", () => evening.clear(evening.current));
on("remove-player", () => evening.removePlayer());
on("strike-hand", () => evening.keepHands(evening.handsNoted - 1));
on("start-afresh", () => {
  if (confirm(gettext("Wipe the running score?"))) evening.keepHands(0);
});
on("next-hand", () => {
  if (!totals) return;
  evening.noteHand(totals);
  byId("calculator").scrollIntoView();
});
changed();
