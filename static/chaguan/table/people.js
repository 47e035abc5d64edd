// Names and faces.

import { element, format } from "./dom.js";

/** @import { Player } from "./contract.js" */

/** Bots have no names, so their seats tell them apart. @param {Pick<Player, "bot" | "name">} player @param {number} seat */
export const nameAt = (player, seat) =>
  player.bot ? format(gettext("Bot %(number)s"), { number: seat + 1 }) : player.name;

/** @param {Pick<Player, "bot" | "portrait" | "level">} player */
export function portrait({ bot, portrait, level }) {
  const picture = element("img", "portrait");
  picture.alt = "";
  picture.src = new URL(`../portraits/${bot ? "bot" : `${portrait}-${level}`}.svg`, import.meta.url).href;
  return picture;
}
