// The ways in which some cards can make each type of lane. They only choose cards: the server judges lanes.

import { isJoker } from "../chaguan/cards.js";
import { heightOf, setsFirst } from "./words.js";

/** @import { Pattern } from "./types.js" */

const ACE = heightOf("A");

/**
 * For each kind that the cards can make, its ways, as places in `cards`. Those that differ in rank come first,
 * sparing the jokers and then high to low. After them come the same ranks in other suits.
 * @param {string[]} cards high to low
 * @param {Pattern[]} patterns low to high
 * @returns {Map<string, number[][]>}
 */
export function findWays(cards, patterns) {
  const highFirst = [...patterns].reverse();
  const found = patterns.map((pattern) => {
    const ways = distinctChoices(cards, sizeOf(pattern))
      .map((places) => describe(cards, places))
      // A joker always makes the most that it can, and a straight flush is no way to make a straight.
      .filter((way) => highFirst.find((each) => holds(way, each)) === pattern);
    return /** @type {[string, number[][]]} */ ([pattern.kind, inOrderOfUse(ways, pattern)]);
  });
  return new Map(found.filter(([, ways]) => ways.length > 0));
}

/** @param {Pattern} pattern */
const sizeOf = ({ sets = [], run, suited }) => run ?? suited ?? sets.reduce((sum, size) => sum + size, 0);

/** Twins are alike and so are jokers, so a second one is chosen only with the first. @param {string[]} cards @param {number} size */
function distinctChoices(cards, size) {
  const faces = cards.map((card) => (isJoker(card) ? "joker" : card));
  /** @type {(from: number, count: number) => number[][]} */
  const choose = (from, count) =>
    count === 0
      ? [[]]
      : [...faces.keys()]
          .filter((place) => place === from || (place > from && faces[place] !== faces[place - 1]))
          .flatMap((place) => choose(place + 1, count - 1).map((rest) => [place, ...rest]));
  return choose(0, size);
}

/** @typedef {ReturnType<typeof describe>} Way */

/** @param {string[]} cards @param {number[]} places */
function describe(cards, places) {
  const naturals = setsFirst(places.map((place) => cards[place]).filter((card) => !isJoker(card)));
  const ranks = [...new Set(naturals.map(heightOf))];
  return {
    places,
    ranks,
    counts: ranks.map((rank) => naturals.filter((card) => heightOf(card) === rank).length),
    suits: [...new Set(naturals.map((card) => card[1]))],
    jokers: places.length - naturals.length,
  };
}

/** @param {Way} way @param {Pattern} pattern */
function holds(way, pattern) {
  const { sets = [], run, suited } = pattern;
  const missing = sets.reduce((sum, size, nth) => sum + Math.max(0, size - (way.counts[nth] ?? 0)), 0);
  return (
    way.places.length >= sizeOf(pattern) &&
    missing <= way.jokers &&
    (!suited || way.suits.length === 1) &&
    (!run || runHeight(way) > 0)
  );
}

/** Orders the runs of one length, the ace-low one being second highest. 0 for no run. @param {Way} way */
function runHeight({ places, ranks, counts }) {
  if (counts[0] > 1) return 0;
  const top = Math.min(ACE, Math.min(...ranks) + places.length - 1);
  if (ranks[0] <= top && top === ACE) return ACE + 1;
  if (ranks.every((rank) => rank === ACE || rank <= places.length)) return ACE;
  return ranks[0] <= top ? top : 0;
}

/** @param {Way[]} ways @param {Pattern} pattern */
function inOrderOfUse(ways, { sets = [], run, suited }) {
  /** @param {Way} way */
  const merit = (way) => {
    if (run) return [runHeight(way)];
    const [first = ACE, second = 0] = way.ranks;
    // A full house's pair hardly counts, so the higher ones are saved for the other lanes.
    return sets[0] > sets[1] ? [first, -second] : [first, ...way.ranks.slice(1)];
  };
  const ranked = ways
    .map((way) => ({ way, order: [-way.jokers, ...merit(way)] }))
    .sort((a, b) => b.order.map((each, nth) => each - (a.order[nth] ?? 0)).find(Boolean) ?? 0);
  const seen = new Set();
  /** @type {number[][][]} */
  const [fresh, repeats] = [[], []];
  for (const { way, order } of ranked) {
    const likeness = String(suited ? [way.suits, way.jokers, run && order] : order);
    (seen.has(likeness) ? repeats : fresh).push(way.places);
    seen.add(likeness);
  }
  return [...fresh, ...repeats];
}
