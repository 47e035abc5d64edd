// How a puzzle's answer compares with the move that was played, and with the bot's.

import { openDialog } from "../chaguan/table/dialogs.js";
import { byId, element, fill, format } from "../chaguan/table/dom.js";
import { sound } from "../chaguan/table/sounds.js";

/** @import { Action } from "../chaguan/table/contract.js" */
/** @typedef {{action: Action, value: number | null, cost: number | null}} Try */
/** @typedef {{verdict: keyof typeof VERDICTS, answer: Try, played: Try, best: Try}} Comparison */

const VERDICTS = {
  best: gettext("Solved! The bot knows no better"),
  better: gettext("Better, but not yet the best"),
  same: gettext("No better than last time"),
  worse: gettext("Worse than last time"),
};

/** @param {Comparison} comparison @param {(action: Action) => Node} drawAction */
export function showComparison({ verdict, answer, played, best }, drawAction) {
  /** @type {(name: string, label: string, each: Try) => HTMLElement} */
  const draw = (name, label, { action, cost }) => {
    const loss = cost && format(gettext("Gave up %(points)s"), { points: cost.toFixed(2) });
    const heading = element("h3", "", label, " ", loss ? element("span", "badge seal", loss) : null);
    return element("section", `try ${name}`, heading, drawAction(action));
  };
  const isSolved = verdict === "best";
  const solution = draw("best", gettext("The bot’s choice"), best);
  fill(byId("verdict"), VERDICTS[verdict]);
  fill(
    byId("tries"),
    draw("answer", pgettext("puzzle", "This time"), answer),
    draw("played", pgettext("puzzle", "Last time"), played),
    solution,
  );
  // Someone who has not found it may want another go first.
  const reveal = byId("reveal");
  solution.hidden = !isSolved;
  reveal.hidden = isSolved;
  reveal.onclick = () => {
    solution.hidden = false;
    reveal.hidden = true;
    solution.scrollIntoView({ block: "nearest" });
  };
  byId("again").classList.toggle("primary", !isSolved);
  byId("onward").classList.toggle("primary", isSolved);
  sound(isSolved ? "win" : "pass");
  openDialog("comparison");
}
