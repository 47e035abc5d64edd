// The table page: hands each message from the server to the parts that show it.

import { Aftermath } from "./aftermath.js";
import { Chat } from "./chat.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { FairDeal } from "./fair-deal.js";
import { arrangeFurniture } from "./furniture.js";
import { Leaving } from "./leaving.js";
import { callToTurn, proclaim, showConnection, showTurn, toast } from "./notices.js";
import { tellNewPrice } from "./price.js";
import { Requests } from "./requests.js";
import { Seats } from "./seats.js";
import { ownNames, setup } from "./setup.js";
import { Stage } from "./stage.js";
import { Vote } from "./vote.js";

/** @import { DealScript } from "../fairness.js" */
/** @import { Line } from "./chat.js" */
/** @import { Message, Status } from "./connection.js" */
/** @import { GameScript, State } from "./contract.js" */

// Answers to a move or a hint that a clock or a bot overtook. The table itself shows what happened.
const OVERTAKEN = ["not_your_turn", "hand_over"];

export class Page {
  /** @param {GameScript<any, any>} game @param {DealScript | null} dealScript */
  constructor(game, dealScript) {
    /** @type {State | null} */
    this.state = null;
    this.sawPlay = false;
    this.lastError = "";
    this.connection = new Connection(
      setup.socket,
      (message) => this.onMessage(message),
      (status) => this.onStatus(status),
    );
    /** @param {Message} message */
    const send = (message) => this.send(message);
    this.requests = new Requests((message) => this.connection.send(message));
    this.seats = new Seats(setup.seats, send);
    this.stage = new Stage(game, this.seats, this.requests);
    this.chat = new Chat(send, (seat, text) => this.seats.say(seat, text));
    this.leaving = new Leaving(send);
    this.vote = new Vote(send);
    this.aftermath = new Aftermath(game);
    this.fairDeal = new FairDeal(dealScript);
    this.clock = new Clock();

    for (const ready of document.querySelectorAll("button[name=ready]")) {
      ready.addEventListener("click", () => this.getReady());
    }
    byId("autoplay").addEventListener("click", () =>
      send({ type: "autoplay", on: !isOnAutoplay(this.state) }),
    );
    byId("take-over").addEventListener("click", () => send({ type: "autoplay", on: false }));
  }

  start() {
    this.connection.start();
  }

  /** @private */
  getReady() {
    if (!this.state) return;
    // Whoever asks for another hand is back, and a bot could otherwise play it before they saw it.
    if (isOnAutoplay(this.state)) this.send({ type: "autoplay", on: false });
    this.send({ type: "ready", entropy: this.fairDeal.contribute(this.state.table) });
  }

  /** @private @param {Message} message */
  send(message) {
    const sent = this.connection.send(message);
    if (!sent) toast(gettext("Not connected. Try again in a moment."));
    return sent;
  }

  /** @private @param {Message} message */
  onMessage(message) {
    switch (message.type) {
      case "state":
        return this.onState(/** @type {State & Message} */ (message));
      case "preview":
        return this.requests.onPreview(message);
      case "hint":
        return this.requests.onHint(message);
      case "chat":
        return this.chat.hear(/** @type {Line & Message} */ (message));
      case "reported":
        return this.chat.confirmReport(message.line);
      case "error":
        return this.onError(message);
    }
  }

  /** @private @param {State} state */
  async onState(state) {
    const before = this.state;
    this.state = state;
    const own = state.seat !== null && state.table.seats[state.seat];
    if (own) ownNames.add(own.name);
    this.sawPlay ||= state.table.playing;
    this.requests.onState(state);
    this.fairDeal.render(state);
    this.seats.render(state);
    this.leaving.render(state);
    this.vote.render(state);
    this.renderTurn(state, before);
    arrangeFurniture(state, this.aftermath.told === state.hand);
    if (before) tellNewPrice(state.table.terms, before.table.terms);
    if (before && state.table.playing && state.table.redeals > before.table.redeals)
      proclaim(gettext("Redeal"));

    await this.stage.render(state);
    if (this.state !== state) return;
    arrangeFurniture(state, true);
    this.aftermath.render(state, this.sawPlay);
  }

  /** @private @param {State} state @param {State | null} before */
  renderTurn(state, before) {
    const mine = isMyTurn(state);
    showTurn(mine);
    this.clock.render(state, mine);
    if (mine && !(before && isMyTurn(before) && before.hand === state.hand && before.nth === state.nth))
      callToTurn();
  }

  /** @private @param {Message} error */
  onError({ id, code, message }) {
    if (id === "prepare") return;
    this.lastError = message;
    this.requests.onError();
    this.leaving.onError();
    if (!OVERTAKEN.includes(code)) toast(message);
  }

  /** @private @param {Status} status */
  onStatus(status) {
    if (status !== "online") {
      this.requests.onOffline();
      this.fairDeal.onOffline();
    }
    if (status === "refused") {
      showTurn(false);
      if (this.state) this.clock.render({ ...this.state, deadline: null }, false);
    }
    showConnection(status, this.lastError);
  }
}

/** @param {State | null} state */
const isOnAutoplay = (state) =>
  Boolean(state && state.seat !== null && state.table.seats[state.seat]?.autoplay);

/** @param {State} state */
const isMyTurn = (state) => state.seat !== null && state.to_act.includes(state.seat) && !isOnAutoplay(state);
