// The running score, which becomes a table's closing summary.

import { amount, byId, element, fill, format, redraw, tag } from "./dom.js";
import { portrait } from "./people.js";
import { ownNames } from "./setup.js";

/** @import { Score, Summary } from "./contract.js" */

/** @param {Summary} table */
export function drawSummary(table) {
  fill(byId("summary-title"), table.closed ? gettext("Final scores") : gettext("Scores so far"));
  const count = table.hands_played;
  const played = format(ngettext("%(count)s hand", "%(count)s hands", count), { count });
  const day = new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  fill(byId("summary-note"), `${played} · ${day}`);
  fill(byId("summary-reason"), closingWords(table));
  redraw(byId("summary-scores"), [table.scores, table.closed], () =>
    table.scores.map((score) => line(score, table)),
  );
}

/** @param {Summary} table */
export function closingWords({ closed }) {
  const words = {
    finished: gettext("The last hand has been played."),
    dissolved: gettext("The table was dissolved by vote."),
    empty: gettext("Everyone has left."),
    staff: gettext("The operators closed this table."),
  };
  return closed && words[closed];
}

/** @param {Score} score @param {Summary} table */
function line(score, table) {
  const { name, bot, points, hands, wins } = score;
  const known = [...table.seats, ...table.players].find(
    (player) => player?.bot === bot && player.name === name,
  );
  const isWinner = table.closed !== null && points > 0 && points === table.scores[0].points;
  const record = format(gettext("Won %(wins)s of %(hands)s"), { wins, hands });
  return element(
    "li",
    !bot && ownNames.has(name) ? "own" : "",
    known || bot ? portrait(known ?? { bot, portrait: "", level: 0 }) : element("span", "portrait"),
    element("span", "who", element("bdi", "name", bot ? gettext("Bot") : name), element("small", "", record)),
    isWinner && tag(gettext("Big winner"), "red"),
    amount(points),
  );
}
