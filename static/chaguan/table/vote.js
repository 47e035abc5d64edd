// The vote to dissolve a table.

import { countDown } from "./countdowns.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { byId, element, format, redraw, tag, write } from "./dom.js";
import { toast } from "./notices.js";
import { portrait } from "./people.js";

/** @import { Message } from "./connection.js" */
/** @import { Ballot, Sitter, State } from "./contract.js" */

export class Vote {
  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.isRunning = false;
    byId("agree").addEventListener("click", () => send({ type: "dissolve", agree: true }));
    byId("disagree").addEventListener(
      "click",
      () => this.isRunning && send({ type: "dissolve", agree: false }),
    );
  }

  /** @param {State} state @param {State | null} before */
  render({ table, seat }, before) {
    const [vote, earlier] = [table.vote, before?.table.vote];
    const running = vote?.result === null && !table.closed ? vote : null;
    this.isRunning = running !== null;
    countDown("vote", running?.until ?? null);
    write(byId("vote-count"), running ? countOf(running, table.seats) : "");
    redraw(byId("vote-answers"), [running, table.seats.map((sitter) => sitter?.away)], () =>
      running
        ? table.seats.map((sitter, at) => sitter && !sitter.bot && answerOf(sitter, running.answers[at]))
        : [],
    );

    const isNew = vote?.number !== earlier?.number;
    if (running && isNew) {
      if (seat !== null && running.answers[seat] === null) openDialog("vote");
      else toast(countOf(running, table.seats));
    } else if (before && vote?.result === "failed" && (isNew || earlier?.result === null)) {
      closeDialogs("vote");
      toast(gettext("The vote to dissolve failed. Play goes on."));
    }
  }
}

/** @param {Ballot} vote @param {(Sitter | null)[]} seats */
function countOf({ seat, answers, needed }, seats) {
  const ayes = answers.filter(Boolean).length;
  const count = format(gettext("Votes to dissolve: %(ayes)s of the %(needed)s needed"), { ayes, needed });
  const name = seats[seat]?.name;
  return name ? format(gettext("%(name)s has called a vote. %(count)s"), { name, count }) : count;
}

/** @param {Sitter} sitter @param {boolean | null} answer */
function answerOf(sitter, answer) {
  const silence = sitter.away ? pgettext("seat", "Offline") : pgettext("vote", "Thinking");
  const said = answer ? tag(pgettext("vote", "Dissolve"), "red") : tag(pgettext("vote", "Play on"), "jade");
  const name = element("bdi", "name", sitter.name);
  return element("li", "", portrait(sitter), name, answer === null ? tag(silence, "spent") : said);
}
