import { laneGame } from "../lanes/table.js";
import { NAMES } from "./names.js";
import { PATTERNS } from "./patterns.js";

export const { createBoard, drawSheet, drawPosition, drawAction } = laneGame(NAMES, PATTERNS);
