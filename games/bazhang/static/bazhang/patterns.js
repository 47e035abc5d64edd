import { NAMES } from "./names.js";

/** Low to high. @type {import("../lanes/types.js").Pattern[]} */
export const PATTERNS = [
  { kind: "pair", label: NAMES.lanes.pair, sets: [2] },
  { kind: "straight", label: NAMES.lanes.straight, run: 3 },
  { kind: "three", label: NAMES.lanes.three, sets: [3] },
  { kind: "straight_flush", label: NAMES.lanes.straight_flush, run: 3, suited: 3 },
];
