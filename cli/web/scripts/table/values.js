// @ts-check
// Which counters, markers and flags have something to show, and that in words.

import { nameOf } from "#frames/words.js";

/** @param {Scene} scene @param {number} index */
export function isBlank({ game, moment }, index) {
  const [{ role, names }, value] = [game.values[index], moment.view.values[index]];
  return role === "flag" ? value === 0 : Boolean(names) && value !== null && value < 0;
}

/** @type {WeakMap<Game, number[]>} */
const listedIn = new WeakMap();

/**
 * The listed ones that pass a test. A score that is beside its seat already is left out.
 * @param {Scene} scene @param {(declared: Value, value: number | null) => unknown} isWanted
 */
export function valuesWhere({ game, moment }, isWanted) {
  const listed =
    listedIn.get(game) ?? [...game.values.keys()].filter((at) => game.values[at].is_listed);
  listedIn.set(game, listed);
  return listed.filter((index) => {
    const declared = game.values[index];
    const isScore = declared.role === "score" && moment.view.scores && declared.per !== "game";
    return !isScore && isWanted(declared, moment.view.values[index]);
  });
}

/** @param {Scene} scene @param {number} index */
export function valueText({ game, moment }, index) {
  const [{ names, role }, value] = [game.values[index], moment.view.values[index]];
  if (value === null) return "hidden";
  return role === "flag" ? "" : nameOf(game, names, value);
}

/** A value alone, and in words. @param {Scene} scene @param {number} index */
export function wordsFor(scene, index) {
  const [{ label }, text] = [scene.game.values[index], valueText(scene, index)];
  return { brief: text || label, words: `${label} ${text}`.trim() };
}

/** What lies on one card or cell. @param {Scene} scene @param {string} per @param {number} owner */
export const countersOn = (scene, per, owner) =>
  valuesWhere(scene, (each) => each.per === per && each.owner === owner && !each.second)
    .filter((index) => !isBlank(scene, index))
    .map((index) => wordsFor(scene, index));

/** Whether each seat has a board of its own for it. @param {Game} game @param {Value} value */
export const needsOwnBoard = (game, { per, second, role }) =>
  Boolean(game.board && per === "player" && second && (second.per === "cell" || role === "cell"));
