/** Low to high. @type {import("../lanes/types.js").Pattern[]} */
export const PATTERNS = [
  { kind: "pair", label: pgettext("lane button", "Pair"), sets: [2] },
  { kind: "two_pairs", label: pgettext("lane button", "Two pairs"), sets: [2, 2] },
  { kind: "three", label: pgettext("lane button", "Trips"), sets: [3] },
  { kind: "straight", label: pgettext("lane button", "Straight"), run: 5 },
  { kind: "flush", label: pgettext("lane button", "Flush"), suited: 5 },
  { kind: "full_house", label: pgettext("lane button", "Full house"), sets: [3, 2] },
  { kind: "four", label: pgettext("lane button", "Bomb"), sets: [4] },
  { kind: "straight_flush", label: pgettext("lane button", "Straight flush"), run: 5, suited: 5 },
  { kind: "five", label: pgettext("lane button", "Five"), sets: [5], needs: "five_of_a_kind" },
];
