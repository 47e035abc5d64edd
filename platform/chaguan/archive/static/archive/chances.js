// A seat's chance of winning through a hand. Its own moves' costs are the red drops; the rest is others' play.

import { element, format } from "../chaguan/table/dom.js";

/** @typedef {{at: number, seat: number, chance: number, cost: number}} Decision */

const HEIGHT = 100;
const LEAST_SEEN = 0.02; // a smaller drop is lost in the line

/** @param {number} chance */
export const percent = (chance) => (chance > 0 && chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`);

/**
 * @param {Decision[]} decisions One seat's, in order.
 * @param {number} moves How many the hand had.
 * @param {boolean} won
 * @param {number | null} turningPoint
 */
export function drawChances(decisions, moves, won, turningPoint) {
  const first = decisions[0];
  const x = (/** @type {number} */ at) => (100 * (at - first.at)) / (moves - first.at);
  const y = (/** @type {number} */ chance) => HEIGHT * (1 - chance);
  const points = decisions.map(
    ({ at, chance, cost }) => `${x(at)},${y(chance)} ${x(at)},${y(chance - cost)}`,
  );
  const line = `${points.join(" ")} 100,${y(+won)}`;
  const drops = decisions
    .filter(({ cost }) => cost > 0)
    .map(({ at, chance, cost }) =>
      shape("path", {
        class: at === turningPoint ? "drop turning" : "drop",
        d: `M${x(at)},${y(chance)}V${y(chance - cost)}`,
      }),
    );
  // The whole column about a decision leads to it: a dot is too small for a thumb.
  const links = decisions.map(({ at }, index) => {
    const from = index ? x((decisions[index - 1].at + at) / 2) : 0;
    const area = shape("rect", { x: from, width: 100 - from, height: HEIGHT });
    area.addEventListener("click", () => location.assign(`#${at + 1}`));
    return area;
  });
  const label = format(gettext("Chance of winning: %(first)s at the first decision, %(last)s at the last"), {
    first: percent(first.chance),
    last: percent(decisions[decisions.length - 1].chance),
  });
  const chart = shape("svg", {
    viewBox: `0 0 100 ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": label,
  });
  chart.append(
    shape("polygon", { points: `0,${HEIGHT} ${line} 100,${HEIGHT}` }),
    shape("path", { class: "even", d: `M0,${y(0.5)}H100` }),
    shape("polyline", { points: line }),
    ...drops,
    ...links,
  );
  const scale = element("div", "scale", ...[1, 0.5, 0].map((chance) => element("span", "", percent(chance))));
  scale.setAttribute("aria-hidden", "true");
  const caption = decisions.some(({ cost }) => cost >= LEAST_SEEN)
    ? gettext("The chance of winning. Red is what a decision gave away, and the rest is others’ doing.")
    : gettext("The chance of winning. Its rises and falls are mostly others’ doing.");
  return element("figure", "chances", scale, chart, element("figcaption", "muted", caption));
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
