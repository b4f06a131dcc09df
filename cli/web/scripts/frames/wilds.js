// @ts-check
// What a move has made each wild card count as.

import { combinationOf } from "#frames/moves.js";
import { without } from "#frames/words.js";

/**
 * @param {Combination} combination @param {number[]} wilds @param {number[]} wanted
 * @returns {number[] | null} A value for each.
 */
function matched(combination, [wild, ...rest], wanted) {
  if (wild === undefined) return [];
  for (const value of new Set(wanted)) {
    const fits = combination.wilds[wild].includes(value);
    const others = fits && matched(combination, rest, without(wanted, [value]));
    if (others) return [value, ...others];
  }
  return null;
}

/**
 * Each face that is wild, with its value, if the move's announcement settles that.
 * @param {Game} game @param {GameEvent} announcement @returns {[face: number, value: number][]}
 */
export function wildsIn(game, { slots }) {
  const meld = slots.find((slot) => /^(cards|shape):/.test(slot.names) && slot.values[0] > 0);
  if (!meld) {
    const [face] = slots.find((slot) => slot.names === "card")?.values ?? [];
    const values = Object.values(game.combinations).flatMap((each) => each.wilds[face] ?? []);
    const [value] = slots.find((slot) => slot.kind === "number")?.values ?? [];
    return values.includes(value) ? [[face, value]] : [];
  }
  const combination = combinationOf(game, meld.names);
  const [rank, number, ...faces] = combination.readings[meld.values[0]];
  const { shape, width } = combination.ranks[rank - 1];
  if (shape !== "alike" && shape !== "in a row") return [];
  const all = faces.map((_, n) => number + (shape === "alike" ? 0 : Math.floor(n / width)));
  const fixed = faces.flatMap((face) => combination.numbers[face] ?? []);
  const wilds = faces.filter((face) => face in combination.wilds);
  return matched(combination, wilds, without(all, fixed))?.map((x, n) => [wilds[n], x]) ?? [];
}
