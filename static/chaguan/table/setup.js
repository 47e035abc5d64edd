// What the server wrote into the page.

import { byId } from "./dom.js";

/**
 * @typedef {object} Setup
 * @property {string} socket
 * @property {string} script The game's.
 * @property {string | null} dealScript The game's way of dealing, if it has one.
 * @property {number} seats
 * @property {string} home
 * @property {string} review The address of a hand's page, with HAND for its id.
 * @property {string} me The viewer's name.
 * @property {string[]} levels Their titles.
 * @property {string[]} notices What came of the request that led here.
 */

/** @type {Setup} */
export const setup = JSON.parse(byId("setup").textContent ?? "");

/** Someone who signs up or is renamed at the table keeps their old name there until the next deal. */
export const ownNames = new Set([setup.me]);
