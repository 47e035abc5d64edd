/** @type {import("../lanes/types.js").Names} */
export const NAMES = {
  lanes: {
    high_cards: pgettext("shisanshui", "High cards"),
    pair: pgettext("shisanshui", "Pair"),
    two_pairs: pgettext("shisanshui", "Two pairs"),
    three: pgettext("shisanshui", "Trips"),
    straight: pgettext("shisanshui", "Straight"),
    flush: pgettext("shisanshui", "Flush"),
    full_house: pgettext("shisanshui", "Full house"),
    four: pgettext("shisanshui", "Bomb"),
    straight_flush: pgettext("shisanshui", "Straight flush"),
    five: pgettext("shisanshui", "Five of a kind"),
  },
  heads: { three: pgettext("shisanshui head", "Trips") },
  specials: {
    three_flushes: pgettext("shisanshui", "Three flushes"),
    three_runs: pgettext("shisanshui", "Three runs"),
    six_pairs: pgettext("shisanshui", "Six pairs"),
    dragon: pgettext("shisanshui", "Dragon"),
    suited_dragon: pgettext("shisanshui", "Suited dragon"),
  },
};
