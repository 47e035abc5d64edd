// In a lesson: what to tap next, to get from the lanes on screen to those that are taught.

import { areAlike } from "./words.js";

/** @import { Editor } from "./editor.js" */

/** Nothing, once the learner has gone a way of their own. @param {Editor} editor @param {string[][]} taught */
export function nextTaps({ draft, selected, rack, swapper }, taught) {
  if (draft.isComplete) return areAlike(draft.swappingLanes().cards, taught) ? [swapper] : [];
  const goal = draft.following(taught).lanes;
  if (draft.lanes.some((ids, position) => ids.some((id) => !goal[position].includes(id)))) return [];
  const position = [2, 1, 0].find((each) => draft.roomIn(each) > 0) ?? 0;
  const unchosen = goal[position].filter((id) => draft.loose.includes(id) && !selected.includes(id));
  return unchosen.length > 0 ? unchosen.map((id) => rack.buttons[id]) : [rack.vacancies[position]];
}
