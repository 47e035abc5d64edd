// Times left until a moment on the server's clock: a vote's end, a pause's, the next deal.

import { fill } from "./dom.js";

/** @type {Map<Element, number>} */
const running = new Map();
/** The phone's own time may be anything. */
let serverIsAheadBy = 0;

export const serverTime = () => Date.now() / 1000 + serverIsAheadBy;

/** @param {number} now in Unix seconds */
export function setServerTime(now) {
  serverIsAheadBy = now - Date.now() / 1000;
}

/** In every element with that data-countdown. @param {string} name @param {number | null} until null stops it */
export function countDown(name, until) {
  for (const place of document.querySelectorAll(`[data-countdown="${name}"]`)) {
    if (until === null) running.delete(place);
    else running.set(place, until);
  }
  draw();
}

function draw() {
  for (const [place, until] of running) {
    const left = Math.max(0, Math.ceil(until - serverTime()));
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (place.textContent !== text) fill(place, text);
  }
}

setInterval(draw, 250);
