// The bot's review of a hand (复盘), a seat at a time.

import { element, format } from "../chaguan/table/dom.js";
import { drawChances, percent } from "./chances.js";

/** @typedef {import("./replay.js").Action} Action */
/** @typedef {import("./replay.js").Drawing} Drawing */
/** @typedef {import("./chances.js").Decision} Decision */
/** @typedef {number | null} Value Null where the bot has no figure. */
/** @typedef {{at: number, seat: number, played: Action, best: Action, played_value: Value, best_value: Value, cost: Value, reason: {text: string} | null}} Remark */
/** @typedef {{at: number, played: Action, why: string}} UnjudgedMove */
/** @typedef {{seat: number, points: number, given_up: Value, expected: Value, luck: Value, accuracy: Value, turning_point: number | null, not_judged: UnjudgedMove[]}} Verdict */
/** @typedef {{remarks: Remark[], seats: Verdict[], decisions: Decision[]}} Review */

const MOST_UNJUDGED_DRAWN = 3;
const SLIGHT_COST = 0.03;

/** Says who made a move, if not its player. @param {string} why */
export function standInBadge(why) {
  /** @type {Record<string, string>} */
  const labels = {
    escape: gettext("Escaped"),
    clock: gettext("Played by the clock"),
    prepared: gettext("Played as it stood on screen"),
    left: gettext("Played by a bot"),
  };
  return element("span", "badge stand-in", labels[why] ?? gettext("Played by autoplay"));
}

/** @param {Remark} remark */
export const differs = (remark) => JSON.stringify(remark.played) !== JSON.stringify(remark.best);

/** @param {Remark} remark */
export const isSlight = ({ cost }) => cost !== null && cost < SLIGHT_COST;

/**
 * The reader's own seat comes first, and open. For an onlooker all are open.
 * @param {Review} review
 * @param {import("./replay.js").Replay} replay
 * @param {string[]} names
 * @param {Drawing} drawing
 */
export function drawReview({ remarks, seats, decisions }, { seat: ownSeat, actions }, names, drawing) {
  const ownFirst = [...seats].sort((one, other) => +(other.seat === ownSeat) - +(one.seat === ownSeat));
  const sections = ownFirst.map((verdict) => {
    const own = remarks.filter((remark) => remark.seat === verdict.seat);
    const curve = decisions.filter((decision) => decision.seat === verdict.seat);
    const section = element(
      "details",
      "seat-review",
      element("summary", "", element("bdi", "", names[verdict.seat]), " ", ...headline(verdict, own)),
      drawLuck(verdict),
      curve.length > 0 && drawChances(curve, actions.length, verdict.points > 0, verdict.turning_point),
      ...drawRemarks(own, verdict.turning_point, drawing),
      ...drawUnjudged(verdict.not_judged, drawing),
      !own.length &&
        !verdict.not_judged.length &&
        element("p", "muted", gettext("The bot found no better move.")),
    );
    section.open =
      ownSeat === null ? own.some((each) => differs(each) && !isSlight(each)) : verdict.seat === ownSeat;
    return section;
  });
  const method = gettext("The bot judges each move by what that player could see at the time.");
  return [element("p", "muted", method), ...sections];
}

/** Praise is only for a hand that they played through themselves. @param {Verdict} verdict @param {Remark[]} remarks */
function headline({ given_up, accuracy, turning_point, not_judged }, remarks) {
  const badges = not_judged.map(({ why }) => standInBadge(why));
  const marks = [...new Map(badges.map((badge) => [badge.textContent, badge])).values()];
  const count = remarks.filter(differs).length;
  if (accuracy !== null && (count || !marks.length)) {
    const text = format(gettext("Accuracy %(share)s"), { share: percent(accuracy) });
    const turned = turning_point !== null && element("span", "badge seal", gettext("Has a turning point"));
    return [element("span", "badge", text), turned, ...marks];
  }
  if (!count) return marks.length ? marks : [element("span", "badge", gettext("No better move found"))];
  const text = given_up
    ? format(gettext("Gave up %(points)s"), { points: given_up.toFixed(2) })
    : format(ngettext("%(count)s move to look at", "%(count)s moves to look at", count), { count });
  return [element("span", "badge seal", text), ...marks];
}

/** A long spell of autoplay is only linked to, move by move. @param {UnjudgedMove[]} moves @param {Drawing} drawing */
function drawUnjudged(moves, { drawAction }) {
  if (!moves.length) return [];
  const note = element(
    "p",
    "muted",
    gettext("The bot does not judge an escape, or a move made for a player."),
  );
  if (moves.length > MOST_UNJUDGED_DRAWN)
    return [note, element("p", "move-links", ...moves.map(({ at }) => linkToMove(at)))];
  const drawn = moves.map(({ at, played, why }) =>
    element(
      "div",
      "choice not-judged",
      element("p", "", linkToMove(at), standInBadge(why)),
      why !== "escape" && drawAction(played),
    ),
  );
  return [note, element("div", "remark", ...drawn)];
}

/** @param {number} at */
function linkToMove(at) {
  const link = element("a", "", format(gettext("Move %(number)s"), { number: at + 1 }));
  link.href = `#${at + 1}`;
  return link;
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

/**
 * The turning point comes first, and the slight errors are folded away.
 * @param {Remark[]} remarks @param {number | null} turningPoint @param {Drawing} drawing
 */
function drawRemarks(remarks, turningPoint, drawing) {
  const turning = remarks.find(({ at }) => at === turningPoint);
  const others = remarks.filter((remark) => remark !== turning && !isSlight(remark));
  const slight = remarks.filter(isSlight);
  const draw = (/** @type {Remark} */ remark) => drawRemark(remark, drawing);
  const count = slight.length;
  const summary = format(
    ngettext(
      "%(count)s small slip, costing %(cost)s",
      "%(count)s small slips, costing %(cost)s in all",
      count,
    ),
    { count, cost: percent(slight.reduce((sum, { cost }) => sum + (cost ?? 0), 0)) },
  );
  return [
    turning &&
      element("div", "turning-point", element("h3", "", gettext("The turning point")), draw(turning)),
    turning && others.length > 0 && element("h3", "", gettext("Other mistakes, in order of play")),
    ...others.map(draw),
    count > 0 && element("details", "slips", element("summary", "", summary), ...slight.map(draw)),
  ];
}

/** @param {Remark} remark @param {Drawing} drawing */
function drawRemark(remark, { drawAction }) {
  /** @type {(label: Node | string, action: Action, worth: Node | false) => HTMLElement} */
  const choice = (label, action, worth) =>
    element("div", "choice", element("p", "", label, worth), drawAction(action));
  const expected = (/** @type {Value} */ value) =>
    remark.cost === null &&
    value !== null &&
    element("span", "muted", gettext("Expected"), " ", figure(value));
  const cost =
    remark.cost !== null &&
    element("b", "cost", format(gettext("Chances −%(cost)s"), { cost: percent(remark.cost) }));
  const asPlayed = element("span", "", linkToMove(remark.at), " · ", gettext("As played"));
  return element(
    "div",
    "remark",
    choice(asPlayed, remark.played, cost || expected(remark.played_value)),
    differs(remark) && choice(gettext("The bot’s choice"), remark.best, expected(remark.best_value)),
    remark.reason && element("p", "reason", remark.reason.text),
  );
}

/** @param {number} value */
function figure(value, digits = 2) {
  const size = Math.abs(value).toFixed(digits);
  if (!Number(size)) return element("b", "", "0");
  return value > 0 ? element("b", "gain", `+${size}`) : element("b", "loss", `−${size}`);
}
