// Redoes a deal in the browser, by the method in docs/fair-deals.md, trusting nothing that came afterwards.

import { digest, hmac } from "./sha256.js";

/** @typedef {{commitment: string, seed: string, entropy: string[], redeals: number}} Proof */
/** @typedef {{hands: string[][], [field: string]: any}} Deal As in a hand record. */

/**
 * What a game's static/{slug}/deal.js exports. Without that file, only the seed is checked.
 * @typedef {object} DealScript
 * @property {(seats: number, options: any, chance: Chance) => Deal} deal The twin of the engine's `deal`.
 * @property {(view: any, sheet: any) => Deal} dealShown As much of the deal as a finished table shows.
 */

/**
 * What this browser knew before the seed was revealed. Leave out whatever it missed.
 * @typedef {object} Witnessed
 * @property {string | null} [commitment] `table.commitment` when `ready` was sent; else the earliest one seen.
 * @property {string | null} [entropy] As sent with `ready`.
 * @property {string[] | null} [cards] `view.cards` while `nth` was still 0.
 * @property {number | null} [redeals] How many deals of this commitment it saw thrown in.
 */

/**
 * "fair": the cards follow from a seed that was fixed beforehand. "unfair": something does not agree.
 * "unproven": nothing disagrees, but the commitment or a redeal was missed, or the game has no deal script.
 * @typedef {"fair" | "unfair" | "unproven"} Verdict
 */

const WORD_VALUES = 2 ** 32;
export const PLAIN_DECK = [..."23456789TJQKA"].flatMap((rank) => [..."DCHS"].map((suit) => rank + suit));
export const FULL_DECK = [...PLAIN_DECK, "LJ", "BJ"];

/** @param {string} text */
const bytes = (text) => new TextEncoder().encode(text);
/** @param {Uint8Array} data */
const hex = (data) => Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export const sha256 = (text) => hex(digest(bytes(text)));

/** Randomness of this browser's own, to send with `ready`. */
export const newEntropy = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** The twin of games.shuffle.Chance. */
export class Chance {
  /** @param {Proof} proof */
  constructor({ seed, entropy, redeals }) {
    this.words = words(bytes(seed), `${entropy.join(",")}:${redeals}`);
  }

  /** @param {number} bound */
  below(bound) {
    const limit = WORD_VALUES - (WORD_VALUES % bound);
    for (;;) {
      const word = this.words.next().value;
      if (word < limit) return word % bound;
    }
  }

  /** @template T @param {readonly T[]} items */
  shuffled(items) {
    const order = [...items];
    for (let place = order.length - 1; place > 0; place--) {
      const other = this.below(place + 1);
      [order[place], order[other]] = [order[other], order[place]];
    }
    return order;
  }
}

/**
 * A run of cards for each seat, from the top.
 * @type {(cards: string[], seats: number, size: number) => string[][]}
 */
export const handsOf = (cards, seats, size) =>
  Array.from({ length: seats }, (_, seat) => cards.slice(seat * size, (seat + 1) * size));

/**
 * Checks the hand that has just ended at a table.
 * @param {import("./table/contract.js").State} state with its `ending`
 * @param {Witnessed} witnessed
 * @param {DealScript | null} script
 * @returns {Verdict}
 */
export function checkDeal({ ending, seat, table, view }, witnessed, script) {
  if (!ending?.proof) return "unproven";
  const { proof, sheet } = ending;
  const shown = script?.dealShown(view, sheet);
  const contradicted =
    (witnessed.commitment && witnessed.commitment !== proof.commitment) ||
    (witnessed.redeals ?? proof.redeals) !== proof.redeals ||
    (seat !== null && witnessed.entropy && witnessed.entropy !== proof.entropy[seat]) ||
    (seat !== null && witnessed.cards && shown && !same(witnessed.cards, shown.hands[seat]));
  if (contradicted) return "unfair";
  const hand = { proof, options: table.terms.options, players: table.players, deal: shown };
  const verdict = checkHand(hand, script);
  // Redeals that nobody counted would give the server a choice of deals.
  const sawAll = witnessed.commitment && (witnessed.redeals ?? 0) === proof.redeals;
  return verdict === "fair" && !sawAll ? "unproven" : verdict;
}

/**
 * Checks a hand against its own proof. That the commitment came first, only a witness can tell.
 * @param {{proof: Proof, options: object, players: {bot: boolean}[], deal?: Deal}} hand
 * @param {DealScript | null} script
 * @returns {Verdict}
 */
export function checkHand({ proof, options, players, deal }, script) {
  const sealed = sha256(proof.seed) === proof.commitment && proof.entropy.length === players.length;
  // A bot's entropy would be the server's own, chosen after it had seen everyone else's.
  if (!sealed || players.some((player, seat) => player.bot && proof.entropy[seat])) return "unfair";
  if (!script || !deal) return "unproven";
  const redone = script.deal(players.length, options, new Chance(proof));
  return Object.keys(deal).every((field) => same(deal[field], redone[field])) ? "fair" : "unfair";
}

/**
 * @param {Uint8Array} key
 * @param {string} prefix
 * @returns {Generator<number, never>}
 */
function* words(key, prefix) {
  for (let block = 0; ; block++) {
    const view = new DataView(hmac(key, bytes(`${prefix}:${block}`)).buffer);
    for (let at = 0; at < view.byteLength; at += 4) yield view.getUint32(at);
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one, sortCards) === JSON.stringify(other, sortCards);

/** The order within a hand means nothing. @type {(key: string, value: unknown) => unknown} */
const sortCards = (_, value) =>
  Array.isArray(value) && typeof value[0] === "string" ? [...value].sort() : value;
