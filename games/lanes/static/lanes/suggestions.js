// The advisor's best arrangements, each a tap away.

import { isJoker, rankLabel } from "../chaguan/cards.js";
import { button, element, fill, format, tag } from "../chaguan/table/dom.js";
import { areAlike, DECLARE, highFirst, laneName, setsFirst } from "./words.js";

/** @import { Action, Hint, Table } from "../chaguan/table/contract.js" */
/** @import { Lane, Names, Preview } from "./types.js" */

const MOST = 3;

export class Suggestions {
  /** @param {Table} table @param {Names} names @param {(action: Action, preview: Preview) => void} onTake */
  constructor(table, names, onTake) {
    this.table = table;
    this.names = names;
    this.onTake = onTake;
    this.isFetching = false;
    /** @type {Map<HTMLElement, string[][]>} */
    this.chips = new Map();
    this.root = element("div", "suggestions");
    this.root.setAttribute("role", "group");
    this.root.setAttribute("aria-label", gettext("Suggested arrangements"));
  }

  /** Unless they are here, or on their way. */
  async fetch() {
    if (this.isFetching || this.chips.size > 0) return;
    this.isFetching = true;
    const all = await this.table.hint();
    const hints = all
      .filter((hint) => hint === all.find((first) => areAlike(first.action.lanes, hint.action.lanes)))
      .slice(0, MOST);
    const answers = await Promise.all(hints.map(({ action }) => this.table.preview(action)));
    this.isFetching = false;
    fill(
      this.root,
      ...hints.map((hint, nth) => answers[nth]?.preview && this.chip(hint, answers[nth].preview, nth)),
    );
  }

  /** Lights the one that these lanes follow. @param {string[][]} lanes */
  mark(lanes) {
    for (const [chip, its] of this.chips) chip.setAttribute("aria-pressed", String(areAlike(its, lanes)));
  }

  /** @private @param {Hint} hint @param {Preview} preview @param {number} nth */
  chip({ action, value }, preview, nth) {
    const chip = button("", () => this.onTake(action, preview), {
      name: "suggestion",
      key: String(nth + 1),
    });
    const special = (action.declare && preview.declarable) || preview.special;
    const kinds = special
      ? [element("b", "", this.names.specials[special.kind])]
      : preview.lanes.map((lane, position) =>
          element(
            "span",
            "",
            element("b", "", leadingRank(lane)),
            element("span", "kind", laneName(this.names, lane, position)),
          ),
        );
    const worth = value !== null && `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
    chip.className = "suggestion";
    fill(
      chip,
      element("span", "kinds", ...kinds),
      element("small", "", worth ? format(gettext("Expect %(worth)s"), { worth }) : gettext("Suggestion")),
      special && special === preview.declarable && tag(DECLARE, "red"),
    );
    this.chips.set(chip, action.lanes);
    return chip;
  }
}

/** The rank that people name a lane by: a pair of nines, ace high. @param {Lane} lane */
function leadingRank({ cards, stand_ins }) {
  const meant = highFirst([...cards.filter((card) => !isJoker(card)), ...stand_ins]);
  return rankLabel(setsFirst(meant)[0][0]);
}
