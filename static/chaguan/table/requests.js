// Moves, previews and hints: the messages that wait for an answer. Each has an id, which its refusal repeats.

/** @import { Message } from "./connection.js" */
/** @import { Action, Hint, Previewed, State } from "./contract.js" */

/** @typedef {"none" | "unsent" | "unanswered"} MoveStatus */

export const PREPARE_ID = "prepare";

export class Requests {
  /** @param {(message: Message) => boolean} send @param {(status: MoveStatus) => void} onMoveStatus */
  constructor(send, onMoveStatus) {
    this.send = send;
    this.onMoveStatus = onMoveStatus;
    this.lastId = 0;
    /** The seat's place in the hand, which a move must name. @type {{hand: string | null, nth: number}} */
    this.place = { hand: null, nth: 0 };
    /** The move not yet seen to be made. @type {{message: Message, sent: boolean} | null} */
    this.move = null;
    /** By id. @type {Map<number, (answer: Previewed | null) => void>} */
    this.previews = new Map();
    /** @type {((hints: Hint[]) => void)[]} */
    this.hintWaiters = [];
    this.hintId = 0;
    this.allowsHints = true;
    /** What the board wants the clock to play; undefined until it says. @type {Action | null | undefined} */
    this.prepared = undefined;
    /** What the server holds, or soon will, as JSON. Null while that is not known. @type {string | null} */
    this.preparedThere = null;
  }

  /** While offline, a later move replaces an earlier. @param {Action} action */
  act(action) {
    if (!this.move?.sent) this.sendMove({ type: "act", id: ++this.lastId, ...this.place, action });
  }

  /** @param {Action | null} action */
  prepare(action) {
    this.prepared = action;
    const json = JSON.stringify(action);
    if (json === this.preparedThere) return;
    if (this.send({ type: "prepare", id: PREPARE_ID, ...this.place, action })) this.preparedThere = json;
  }

  /** @param {Action} action @returns {Promise<Previewed | null>} */
  preview(action) {
    const id = ++this.lastId;
    if (!this.send({ type: "preview", id, ref: id, action })) return Promise.resolve(null);
    return new Promise((resolve) => this.previews.set(id, resolve));
  }

  /** @returns {Promise<Hint[]>} */
  hint() {
    if (this.hintWaiters.length === 0) {
      this.hintId = ++this.lastId;
      if (!this.allowsHints || !this.send({ type: "hint", id: this.hintId })) return Promise.resolve([]);
    }
    return new Promise((resolve) => this.hintWaiters.push(resolve));
  }

  /** @param {State} state */
  onState({ hand, nth, prepared, table }) {
    this.allowsHints = table.terms.hints;
    if (hand !== this.place.hand || nth !== this.place.nth || !table.playing) {
      this.place = { hand, nth };
      this.prepared = undefined;
      this.preparedThere = null;
      this.forgetMove();
      this.answerHints([]);
    }
    this.preparedThere ??= JSON.stringify(prepared);
    if (this.prepared !== undefined) this.prepare(this.prepared);
    // Sending a move again is safe: it names its place in the hand, so it applies once at most.
    if (this.move && !this.move.sent) this.sendMove(this.move.message);
  }

  /** @param {Message} answer */
  onPreview({ ref, preview, refusal }) {
    this.answerPreview(ref, { preview, refusal });
  }

  /** @param {Message} answer */
  onHint({ hand, nth, actions, values }) {
    if (hand !== this.place.hand || nth !== this.place.nth) return;
    const hints = /** @type {Action[]} */ (actions).map((action, i) => ({
      action,
      value: values?.[i] ?? null,
    }));
    this.answerHints(hints);
  }

  /** @param {Message} error One without an id refuses a message that the server did not read: it could be any. */
  onError({ id = null }) {
    if (id === null || id === this.move?.message.id) this.forgetMove();
    if (id === null || id === PREPARE_ID) this.preparedThere = null;
    if (id === null) this.giveUpAnswers();
    else if (id === this.hintId) this.answerHints([]);
    else this.answerPreview(id, null);
  }

  onOffline() {
    this.preparedThere = null;
    this.giveUpAnswers();
    if (!this.move) return;
    this.move.sent = false;
    this.onMoveStatus("unsent");
  }

  /** @private @param {Message} message */
  sendMove(message) {
    this.move = { message, sent: this.send(message) };
    this.onMoveStatus(this.move.sent ? "unanswered" : "unsent");
  }

  /** @private */
  forgetMove() {
    this.move = null;
    this.onMoveStatus("none");
  }

  /** @private */
  giveUpAnswers() {
    for (const id of this.previews.keys()) this.answerPreview(id, null);
    this.answerHints([]);
  }

  /** @private @param {number} id @param {Previewed | null} answer */
  answerPreview(id, answer) {
    this.previews.get(id)?.(answer);
    this.previews.delete(id);
  }

  /** @private @param {Hint[]} hints */
  answerHints(hints) {
    for (const resolve of this.hintWaiters.splice(0)) resolve(hints);
  }
}
