// An operator may change what a room costs while people sit in it.

import { fill, format } from "./dom.js";
import { toast } from "./notices.js";

/** @import { Terms } from "./contract.js" */

/** @param {Terms} terms @param {Terms} before */
export function tellNewPrice(terms, before) {
  const price = inWords(terms);
  if (price === inWords(before)) return;
  for (const line of document.querySelectorAll(".table-terms .price")) fill(line, price);
  toast(price);
}

/** @param {Terms} terms */
const inWords = ({ ranked, rate, fee }) =>
  ranked
    ? format(gettext("Ranked: %(rate)s coins a point, and a service fee of %(fee)s a hand"), { rate, fee })
    : gettext("A friendly game: no coins, no ladder points");
