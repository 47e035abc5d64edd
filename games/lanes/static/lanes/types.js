// What the server sends of a hand of a lane game; the twins of games.lanes.{state,sheet,showdown}. Types only.

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {string[]} cards High to low.
 * @property {number} stake
 * @property {number[]} sizes
 * @property {boolean[]} arranged
 * @property {number[]} escaped
 * @property {House} [house]
 * @property {{lanes: string[][], declare?: boolean} | null} arrangement
 */

/**
 * The house rules in force. Those at their default are left out.
 * @typedef {{shoot?: "double" | "plus_one", horse?: string, five_of_a_kind?: true, suit_ties?: false}} House
 */

/** @typedef {{cards: string[], kind: string, value: number, stand_ins: string[]}} Lane */
/** @typedef {{kind: string, value: number}} Special */
/** @typedef {{lanes: Lane[], foul: boolean, special: Special | null, declarable: Special | null}} Preview */
/** @typedef {{cards: string[], lanes: Lane[], foul: boolean, special: Special | null}} SeatLine */
/** @typedef {{kind: "shot" | "home_run" | "sweep" | "horse", seat: number, total: number}} Step */
/** @typedef {{seats: number[], amounts: number[], total: number, steps?: Step[]}} Duel */
/** @typedef {{stake: number, seats: SeatLine[], showdown: Showdown, house?: House}} Sheet */

/**
 * @typedef {object} Showdown
 * @property {Duel[]} duels
 * @property {number[]} sweeps
 * @property {number[]} forfeits
 * @property {number[]} totals
 * @property {number[][]} [shots] Each is the seat that shoots, then the one that is shot.
 * @property {number[]} [home_runs]
 * @property {number[]} [holders] Of the horse.
 */

/**
 * A game's words for the kinds that its rules report.
 * @typedef {object} Names
 * @property {Record<string, string>} lanes
 * @property {Record<string, string>} [heads] Where a kind has another name as the head.
 * @property {Record<string, string>} specials
 */

/**
 * A type of lane that has a button, and what makes it.
 * @typedef {object} Pattern
 * @property {string} kind
 * @property {string} label Short: nine may share the width of a phone.
 * @property {number[]} [sets] So many cards of one rank, then so many of another.
 * @property {number} [run] So many ranks in a row.
 * @property {number} [suited] So many cards of one suit.
 * @property {"five_of_a_kind"} [needs] A house rule.
 */

export {};
