// What the server sends of a hand of a lane game; the twins of games.lanes.{state,sheet,showdown}. Types only.

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {string[]} cards High to low.
 * @property {number} stake
 * @property {number[]} sizes
 * @property {boolean[]} arranged
 * @property {number[]} escaped
 * @property {{lanes: string[][], declare?: boolean} | null} arrangement
 */

/** @typedef {{cards: string[], kind: string, value: number, stand_ins: string[]}} Lane */
/** @typedef {{kind: string, value: number}} Special */
/** @typedef {{lanes: Lane[], foul: boolean, special: Special | null, declarable: Special | null}} Preview */
/** @typedef {{cards: string[], lanes: Lane[], foul: boolean, special: Special | null}} SeatLine */
/** @typedef {{seats: number[], amounts: number[], total: number}} Duel */
/** @typedef {{duels: Duel[], sweeps: number[], forfeits: number[], totals: number[]}} Showdown */
/** @typedef {{stake: number, seats: SeatLine[], showdown: Showdown}} Sheet */

/**
 * A game's words for the kinds that its rules report.
 * @typedef {object} Names
 * @property {Record<string, string>} lanes
 * @property {Record<string, string>} [heads] Where a kind has another name as the head.
 * @property {Record<string, string>} specials
 */

export {};
