import { laneGame } from "../lanes/table.js";
import { NAMES } from "./names.js";

export const { createBoard, drawSheet, drawPosition, drawAction } = laneGame(NAMES);
