// An arrangement in the making. A card is known by its place in the hand, which tells twins apart.

import { setsFirst } from "./words.js";

/** Each change gives a new draft. */
export class Draft {
  /** @param {string[]} hand high to low @param {number[]} sizes @param {number[][]} [lanes] */
  constructor(hand, sizes, lanes = sizes.map(() => [])) {
    this.hand = hand;
    this.sizes = sizes;
    this.lanes = lanes;
    /** The cards that are in no lane. */
    this.loose = [...hand.keys()].filter((id) => this.laneOf(id) < 0);
    this.isComplete = this.loose.length === 0;
    this.isEmpty = this.loose.length === hand.length;
    /** The lanes as the server and storage know them. */
    this.cards = lanes.map((lane) => lane.map((id) => hand[id]));
  }

  /** −1 for a loose card. @param {number} id */
  laneOf(id) {
    return this.lanes.findIndex((lane) => lane.includes(id));
  }

  /** @param {number} position */
  roomIn(position) {
    return this.sizes[position] - this.lanes[position].length;
  }

  /** Lays these cards out, leaving out any that the hand lacks. @param {string[][]} lanes */
  following(lanes) {
    const unused = /** @type {(string | null)[]} */ ([...this.hand]);
    /** @param {string} card */
    const take = (card) => {
      const id = unused.indexOf(card);
      if (id < 0) return [];
      unused[id] = null;
      return [id];
    };
    return this.withLanes(lanes.map((lane) => lane.flatMap(take)));
  }

  /** Adds cards to a lane. If it has no room for them, they replace what was there. @param {number[]} ids @param {number} position */
  putting(ids, position) {
    const rest = this.without(ids);
    const kept = ids.length <= rest.roomIn(position) ? rest.lanes[position] : [];
    return rest.withLane(position, [...kept, ...ids]);
  }

  /** Once only one lane has room, the loose cards can go nowhere else. */
  fillingLastLane() {
    const open = [...this.sizes.keys()].filter((position) => this.roomIn(position) > 0);
    return open.length === 1 ? this.putting(this.loose, open[0]) : this;
  }

  /** @param {number[]} ids */
  without(ids) {
    return this.withLanes(this.lanes.map((lane) => lane.filter((id) => !ids.includes(id))));
  }

  /** Either card may be loose. @param {number} one @param {number} other */
  swapping(one, other) {
    return this.withLanes(
      this.lanes.map((lane) => lane.map((id) => (id === one ? other : id === other ? one : id))),
    );
  }

  /** The middle and the back are the two lanes of one size. */
  swappingLanes() {
    const [head, middle, back] = this.lanes;
    return this.withLanes([head, back, middle]);
  }

  /** @private @param {number} position @param {number[]} ids */
  withLane(position, ids) {
    const highFirst = [...ids].sort((a, b) => a - b);
    const tidy = setsFirst(highFirst, (id) => this.hand[id]);
    return this.withLanes(this.lanes.map((lane, each) => (each === position ? tidy : lane)));
  }

  /** @private @param {number[][]} lanes */
  withLanes(lanes) {
    return new Draft(this.hand, this.sizes, lanes);
  }
}
