// How a hand is drawn when its game's script does not say.

import { cardRow } from "../chaguan/cards.js";
import { element } from "../chaguan/table/dom.js";

const CARD = /^([2-9TJQKA][DCHS]|[LB]J)$/;

/** @type {import("./replay.js").Drawing} */
export const plainDrawing = {
  drawPosition: (views, names) =>
    element(
      "div",
      "plain-position",
      ...views.flatMap((view, seat) => [element("bdi", "", names[seat]), cardRow(view.cards ?? [])]),
    ),
  drawAction: ({ type, ...fields }) =>
    element("span", "plain-action", type, ...Object.values(fields).map(drawValue)),
  drawSheet: () => document.createDocumentFragment(),
};

/** @param {unknown} value @returns {Node} */
function drawValue(value) {
  const parts = Array.isArray(value) ? value : [value];
  if (parts.every((part) => typeof part === "string" && CARD.test(part))) return cardRow(parts);
  if (Array.isArray(value)) return element("span", "plain-action", ...parts.map(drawValue));
  return element("span", "", JSON.stringify(value));
}
