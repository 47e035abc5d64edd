// The bot's review of a hand (复盘), a seat at a time.

import { element, format, pause } from "../chaguan/table/dom.js";

/** @typedef {import("./replay.js").Action} Action */
/** @typedef {import("./replay.js").Drawing} Drawing */
/** @typedef {number | null} Value Expected points, where the bot has a figure. */
/** @typedef {{at: number, seat: number, played: Action, best: Action, played_value: Value, best_value: Value}} Remark */
/** @typedef {{seat: number, points: number, given_up: Value, expected: Value, luck: Value}} Verdict */
/** @typedef {{remarks: Remark[], seats: Verdict[]}} Review */

const ATTEMPTS = 60;

/** @param {string} url @returns {Promise<Review | null>} */
export async function fetchReview(url) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const reply = await fetch(url).catch(() => null);
    if (reply?.status === 200) return reply.json();
    const seconds = reply?.headers.get("Retry-After");
    if (!seconds) break;
    await pause(1000 * Number(seconds));
  }
  return null;
}

/** @param {Remark} remark */
export const differs = (remark) => JSON.stringify(remark.played) !== JSON.stringify(remark.best);

/**
 * The reader's own seat comes first, and open. For an onlooker all are open.
 * @param {Review} review
 * @param {number | null} ownSeat
 * @param {string[]} names
 * @param {Drawing} drawing
 */
export function drawReview({ remarks, seats }, ownSeat, names, drawing) {
  const ownFirst = [...seats].sort((one, other) => +(other.seat === ownSeat) - +(one.seat === ownSeat));
  const sections = ownFirst.map((verdict) => {
    const own = remarks.filter((remark) => remark.seat === verdict.seat);
    const section = element(
      "details",
      "seat-review",
      element("summary", "", element("bdi", "", names[verdict.seat]), " ", headline(verdict, own)),
      drawLuck(verdict),
      ...own.map((remark) => drawRemark(remark, drawing)),
      !own.length && element("p", "muted", gettext("The bot has nothing to add.")),
    );
    section.open = ownSeat === null ? own.some(differs) : verdict.seat === ownSeat;
    return section;
  });
  const method = gettext("The bot judges each move by what that player could see at the time.");
  return [element("p", "muted", method), ...sections];
}

/** @param {Verdict} verdict @param {Remark[]} remarks */
function headline({ given_up }, remarks) {
  const count = remarks.filter(differs).length;
  if (!count) return element("span", "badge", gettext("No better move found"));
  const text = given_up
    ? format(gettext("Gave up %(points)s"), { points: given_up.toFixed(2) })
    : format(ngettext("%(count)s move to look at", "%(count)s moves to look at", count), { count });
  return element("span", "badge seal", text);
}

/** The points as a sum, so that the cards, the choice and the luck show apart. @param {Verdict} verdict */
function drawLuck({ points, expected, given_up, luck }) {
  if (expected === null || luck === null) return null;
  const terms = [
    [gettext("At best"), figure(expected + (given_up ?? 0))],
    [gettext("Given up"), figure(-(given_up ?? 0))],
    [gettext("Luck"), figure(luck)],
    [gettext("Points"), figure(points, 0)],
  ];
  const drawn = terms.map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value)),
  );
  return element("dl", "luck", ...drawn);
}

/** @param {Remark} remark @param {Drawing} drawing */
function drawRemark(remark, { drawAction }) {
  const link = element("a", "", format(gettext("Move %(number)s"), { number: remark.at + 1 }));
  link.href = `#${remark.at + 1}`;
  /** @type {(label: Node | string, action: Action, value: Value) => HTMLElement} */
  const choice = (label, action, value) =>
    element(
      "div",
      "choice",
      element(
        "p",
        "",
        label,
        value !== null && element("span", "muted", gettext("Expected"), " ", figure(value)),
      ),
      drawAction(action),
    );
  return element(
    "div",
    "remark",
    choice(link, remark.played, remark.played_value),
    differs(remark) && choice(gettext("The bot’s choice"), remark.best, remark.best_value),
  );
}

/** @param {number} value */
function figure(value, digits = 2) {
  const size = Math.abs(value).toFixed(digits);
  if (!Number(size)) return element("b", "", "0");
  return value > 0 ? element("b", "gain", `+${size}`) : element("b", "loss", `−${size}`);
}
