// Moves, previews and hints: the messages that wait for an answer.

/** @import { Message } from "./connection.js" */
/** @import { Action, Hint, Previewed, State } from "./contract.js" */

export class Requests {
  /** @param {(message: Message) => boolean} send */
  constructor(send) {
    this.send = send;
    /** The seat's place in the hand, which a move must name. @type {{hand: string | null, nth: number}} */
    this.place = { hand: null, nth: 0 };
    /** The move not yet seen to be made. @type {{message: Message, sent: boolean} | null} */
    this.move = null;
    /** @type {Map<number, (answer: Previewed | null) => void>} */
    this.previews = new Map();
    this.lastRef = 0;
    /** @type {((hints: Hint[]) => void)[]} */
    this.hintWaiters = [];
    /** What the board wants the clock to play; undefined until it says. @type {Action | null | undefined} */
    this.prepared = undefined;
    /** What the server holds, or will, as JSON. Null while offline. @type {string | null} */
    this.preparedThere = null;
  }

  /** @param {Action | null} action */
  prepare(action) {
    this.prepared = action;
    const json = JSON.stringify(action);
    if (json === this.preparedThere || !this.canPrepare) return;
    if (this.send({ type: "prepare", id: "prepare", ...this.place, action })) this.preparedThere = json;
  }

  /** @param {Action} action */
  act(action) {
    if (this.move) return;
    const message = { type: "act", ...this.place, action };
    this.move = { message, sent: this.send(message) };
  }

  /** @param {Action} action @returns {Promise<Previewed | null>} */
  preview(action) {
    const ref = ++this.lastRef;
    if (!this.send({ type: "preview", ref, action })) return Promise.resolve(null);
    return new Promise((resolve) => this.previews.set(ref, resolve));
  }

  /** @returns {Promise<Hint[]>} */
  hint() {
    if (this.hintWaiters.length === 0 && !this.send({ type: "hint" })) return Promise.resolve([]);
    return new Promise((resolve) => this.hintWaiters.push(resolve));
  }

  /** @param {State} state */
  onState({ hand, nth, prepared }) {
    this.canPrepare = prepared !== undefined;
    if (hand !== this.place.hand || nth !== this.place.nth) {
      this.place = { hand, nth };
      this.move = null;
      this.prepared = undefined;
      this.preparedThere = null;
      this.answerHints([]);
    }
    this.preparedThere ??= JSON.stringify(prepared);
    if (this.prepared !== undefined) this.prepare(this.prepared);
    // Sending a move again is safe: it names its place in the hand, so it applies once at most.
    if (this.move && !this.move.sent) this.move.sent = this.send(this.move.message);
  }

  /** @param {Message} answer */
  onPreview({ ref, preview, refusal }) {
    this.previews.get(ref)?.({ preview, refusal });
    this.previews.delete(ref);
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

  /** An error does not say what it answers, so nothing is waited for any longer. */
  onError() {
    this.move = null;
    this.giveUpAnswers();
  }

  onOffline() {
    this.preparedThere = null;
    if (this.move) this.move.sent = false;
    this.giveUpAnswers();
  }

  /** @private */
  giveUpAnswers() {
    for (const resolve of this.previews.values()) resolve(null);
    this.previews.clear();
    this.answerHints([]);
  }

  /** @private @param {Hint[]} hints */
  answerHints(hints) {
    for (const resolve of this.hintWaiters.splice(0)) resolve(hints);
  }
}
