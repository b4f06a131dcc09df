// @ts-check
// Moves: from a code to its action, its arguments and its text, as interpreter/api/moves.py has them.

import { nameOf, tally } from "#frames/words.js";

/**
 * Codes have up to 52 bits, and JavaScript's shifts only 32.
 * @param {number} code @param {number} shift @param {number} bits
 */
const bitsOf = (code, shift, bits) => Math.floor(code / 2 ** shift) % 2 ** bits;

/** @param {Action} action @param {number[]} args */
export const codeFor = ({ index, parameters }, args) =>
  parameters.reduce((code, p, i) => code + (args[i] - p.low) * 2 ** p.shift, index);

/** @param {Action} action */
export const takesCombination = ({ parameters }) =>
  parameters.some(({ kind }) => kind === "combination");

/** Whether the player says which way round a tile is laid. @param {Action} action */
export const turnsTile = ({ parameters }) =>
  parameters.some(({ target }) => target?.kind === "turn");

/** @param {Game} game @param {string} names Any of a combination's tables, such as `move:set`. */
export const combinationOf = (game, names) => game.combinations[names.split(":")[1]];

/** @param {Game} game @param {string} names @param {number} reading */
export const cardsOf = (game, names, reading) =>
  combinationOf(game, names).readings[reading].slice(2);

/** @param {Game} game @param {Action} action @param {number[]} args @param {boolean} inFull */
function moveText(game, action, args, inFull) {
  if (inFull && action === game.actions[0]) return "decline to choose";
  const words = action.parameters.map(({ kind, names }, i) => {
    const text = nameOf(game, inFull && kind === "card" ? "card_key" : names, args[i]);
    if (!inFull || kind !== "combination") return text;
    const cards = cardsOf(game, names, args[i]).map((face) => game.names.card_key[face]);
    return cards.join(", ") + text.slice(text.lastIndexOf(" as "));
  });
  return `${action.name} ${words.join(", ")}`.trim();
}

/**
 * Twins are written in full, as by saying whose card is meant, or failing that numbered.
 * @param {Game} game @param {number[]} codes @returns {Move[]}
 */
export function movesFrom(game, codes) {
  const moves = codes.map((code) => {
    const index = bitsOf(code, 0, game.actionBits);
    const action = game.actions[index];
    const args = action.parameters.map((p) => p.low + bitsOf(code, p.shift, p.bits));
    const [text, fullText] = [false, true].map((inFull) => moveText(game, action, args, inFull));
    return { code, index, action, args, text, fullText };
  });
  const uses = tally(moves.map((move) => move.text));
  const seen = new Map();
  return moves.map((move) => {
    const text = uses.get(move.text) === 1 ? move.text : move.fullText;
    const times = (seen.get(text) ?? 0) + 1;
    seen.set(text, times);
    return { ...move, text: times > 1 ? `${text} #${times}` : text };
  });
}
