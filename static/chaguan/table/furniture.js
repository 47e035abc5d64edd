// The page's own fixtures: which of them are on show, and what the signs say.

import { byId, fill, format } from "./dom.js";
import { isOnShow } from "./stage.js";
import { closingWords } from "./summary.js";

/** @import { State } from "./contract.js" */

/**
 * An element with data-when="a b" is on show while all of those are true.
 * @param {State} state
 * @param {boolean} settled whether the board has finished with the hand
 */
export function arrangeFurniture(state, settled) {
  const { table, seat, ending } = state;
  const own = seat === null ? null : table.seats[seat];
  const open = table.closed === null;
  const between = !table.playing && (settled || !isOnShow(state));
  /** @type {Record<string, unknown>} */
  const facts = {
    open,
    between,
    closed: !open && between,
    seated: own && open,
    watching: !own || !open,
    playing: table.playing,
    unready: own && open && between && !own.ready,
    bare: !isOnShow(state),
    scored: ending && between && isOnShow(state),
    autoplay: own?.autoplay && table.playing,
    vacancy: !own && open && between && table.seats.includes(null),
  };
  for (const fixture of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]"))) {
    fixture.hidden = !fixture.dataset.when?.split(" ").every((fact) => facts[fact]);
  }
  byId("teahouse").classList.toggle("on-autoplay", Boolean(facts.autoplay));
  byId("autoplay").setAttribute("aria-pressed", String(Boolean(facts.autoplay)));
  fill(byId("progress"), progress(state));
  const waiting = closingWords(table) ?? waitingFor(state);
  if (byId("waiting").textContent !== waiting) fill(byId("waiting"), waiting);
}

/** @param {State} state */
function progress(state) {
  const { hands_played, playing, closed, terms } = state.table;
  const isPast = !playing && (closed !== null || isOnShow(state));
  const values = { number: Math.max(1, hands_played + (isPast ? 0 : 1)), total: terms.hands ?? 0 };
  return format(terms.hands ? gettext("Hand %(number)s of %(total)s") : gettext("Hand %(number)s"), values);
}

/** @param {State} state */
function waitingFor({ table, seat }) {
  if (seat !== null && !table.seats[seat]?.ready) return gettext("The tea is poured. Ready when you are.");
  const count = table.seats.filter((sitter) => !sitter).length;
  if (count === 0) return gettext("Waiting for everyone to get ready…");
  if (table.terms.bots_after !== null) return gettext("Looking for players. Bots will fill the empty seats.");
  return format(
    ngettext("Waiting for %(count)s more player…", "Waiting for %(count)s more players…", count),
    { count },
  );
}
