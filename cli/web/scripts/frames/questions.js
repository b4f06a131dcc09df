// @ts-check
// The question that a decision puts, as interpreter/api/questions.py has it.

import { capital, listed } from "#frames/words.js";

const MOST_LISTED = 4;

/** @param {Moment} moment @param {Move[]} moves */
export function questionOf({ question, repeat }, moves) {
  const actions = [...new Set(moves.map((move) => move.action))].filter((action) => action.index);
  const labels = [...new Set(actions.map((action) => action.label))];
  const isShort = labels.length > 0 && labels.length <= MOST_LISTED;
  const among = isShort ? `${capital(listed(labels, "or"))}?` : "What do you do?";
  const text = question || (actions.length === 1 ? actions[0].question : among);
  return repeat ? `${text} (${repeat})` : text;
}
