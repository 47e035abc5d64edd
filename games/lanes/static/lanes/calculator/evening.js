// What the calculator has been told: who plays, the cards of this hand, and the score so far.

import { preferences } from "../../chaguan/table/memory.js";

/**
 * @typedef {object} Player
 * @property {string} name Empty until one is typed.
 * @property {(string | null)[]} slots The head's cards, then the middle's, then the back's.
 * @property {boolean} declare
 * @property {(number | null)[]} scores For each hand noted down; null for one before the player came.
 */

export const FEWEST_PLAYERS = 2;

export class Evening {
  /** @param {string} game @param {number} handSize */
  constructor(game, handSize) {
    this.key = `calculator.${game}`;
    this.handSize = handSize;
    /** @type {Player[]} */
    this.players = preferences.get(this.key, []);
    while (this.players.length < FEWEST_PLAYERS) this.addPlayer();
    /** Whose cards are being entered. */
    this.turn = 0;
  }

  get current() {
    return this.players[this.turn];
  }

  get handsNoted() {
    return this.players[0]?.scores.length ?? 0;
  }

  get isComplete() {
    return this.players.every((player) => !player.slots.includes(null));
  }

  /** @param {string} card */
  isTaken(card) {
    return this.players.some((player) => player.slots.includes(card));
  }

  save() {
    preferences.set(this.key, this.players);
  }

  addPlayer() {
    const scores = Array(this.handsNoted).fill(null);
    this.turn = this.players.push({ name: "", slots: this.noCards(), declare: false, scores }) - 1;
  }

  removePlayer() {
    this.players.splice(this.turn, 1);
    this.turn = Math.min(this.turn, this.players.length - 1);
  }

  /** Puts a card in the first gap, and turns to the next player once this one has none. @param {string} card */
  place(card) {
    this.turnToGap();
    const gap = this.current.slots.indexOf(null);
    if (gap >= 0 && !this.isTaken(card)) this.current.slots[gap] = card;
    this.turnToGap();
  }

  /** @param {number} slot */
  takeBack(slot) {
    this.current.slots[slot] = null;
    this.current.declare = false;
  }

  /** @param {Player} player */
  clear(player) {
    player.slots = this.noCards();
    player.declare = false;
  }

  /** @param {number[]} totals */
  noteHand(totals) {
    this.players.forEach((player, seat) => {
      player.scores.push(totals[seat]);
      this.clear(player);
    });
    this.turn = 0;
  }

  /** @param {number} count how many of the hands noted down to keep */
  keepHands(count) {
    for (const player of this.players) player.scores.length = count;
  }

  /** @private */
  turnToGap() {
    const waiting = this.players.findIndex((player) => player.slots.includes(null));
    if (waiting >= 0 && !this.current.slots.includes(null)) this.turn = waiting;
  }

  /** @private @returns {null[]} */
  noCards() {
    return Array(this.handSize).fill(null);
  }
}
