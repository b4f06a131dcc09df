// @ts-check
// What is known of some hidden cards, worded as cli/text/clues.py words it.

import { listed } from "#frames/words.js";

/**
 * Such as `red; not 1 or 2`. It is empty if nothing has been ruled out.
 * @param {string[][]} columns For each, the word that each face has in it.
 * @param {number[]} possible The faces that the cards may have.
 */
export function clueWords(columns, possible) {
  const parts = columns.map((words) => {
    const left = new Set(possible.map((face) => words[face]));
    const all = [...new Set(words)].filter(Boolean);
    const [kept, gone] = [true, false].map((keep) => all.filter((x) => left.has(x) === keep));
    if (!kept.length || !gone.length) return "";
    return kept.length <= gone.length ? listed(kept, "or") : `not ${listed(gone, "or")}`;
  });
  return parts.filter(Boolean).join("; ");
}
