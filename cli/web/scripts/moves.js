// Moves: from a code to its action, its arguments and its text, as interpreter/api/moves.py has them.

import { nameOf, tally } from "./words.js";

// Codes have up to 52 bits, and JavaScript's shifts only 32.
const bitsOf = (code, shift, bits) => Math.floor(code / 2 ** shift) % 2 ** bits;

export function codeFor(game, index, args) {
  const { parameters } = game.actions[index];
  return parameters.reduce((code, p, i) => code + (args[i] - p.low) * 2 ** p.shift, index);
}

function moveText(game, action, args, inFull) {
  const words = action.parameters.map(({ kind, names }, i) => {
    const text = nameOf(game, inFull && kind === "card" ? "card_key" : names, args[i]);
    if (!inFull || kind !== "combination") return text;
    const cards = game.readings[names][args[i]].map((face) => game.names.card_key[face]);
    return cards.join(", ") + text.slice(text.lastIndexOf(" as "));
  });
  return `${action.name} ${words.join(", ")}`.trim();
}

// Where two would read the same, each says whose cards it means.
export function movesFrom(game, codes) {
  const moves = codes.map((code) => {
    const index = bitsOf(code, 0, game.actionBits);
    const action = game.actions[index];
    const args = action.parameters.map((p) => p.low + bitsOf(code, p.shift, p.bits));
    const [text, fullText] = [false, true].map((inFull) => moveText(game, action, args, inFull));
    return { code, index, action, args, text, fullText };
  });
  const uses = tally(moves.map((move) => move.text));
  return moves.map((move) => (uses.get(move.text) > 1 ? { ...move, text: move.fullText } : move));
}
