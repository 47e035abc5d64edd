/** @type {import("../lanes/types.js").Names} */
export const NAMES = {
  lanes: {
    high_cards: pgettext("bazhang", "High cards"),
    pair: pgettext("bazhang", "Pair"),
    straight: pgettext("bazhang", "Straight"),
    three: pgettext("bazhang", "Trips"),
    straight_flush: pgettext("bazhang", "Straight flush"),
  },
  specials: {
    three_runs: pgettext("bazhang", "Three runs"),
    four_pairs: pgettext("bazhang", "Four pairs"),
    bomb: pgettext("bazhang", "Bomb"),
    long_run: pgettext("bazhang", "Long run"),
    three_straight_flushes: pgettext("bazhang", "Three straight flushes"),
    two_bombs: pgettext("bazhang", "Two bombs"),
    dragon: pgettext("bazhang", "Dragon"),
  },
};
