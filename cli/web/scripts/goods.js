// @ts-check
// Drawing all that one owner has for a list of things, such as its goods or dice, as one chip.

import { diceElement } from "./dice.js";
import { h } from "./dom.js";
import { valueChip, valueText } from "./values.js";
import { nameOf, spaced } from "./words.js";

/**
 * @typedef {{ name: string, owner: number, owner_names: string, names: string }} Place
 * @typedef {Place & { role: string, second: Place | null }} Declared
 * @typedef {{ game: { values: Declared[] }, frame: { view: { values: (number | null)[] } } }} Scene
 */

/**
 * Nothing is said of a nought.
 * @param {Scene} scene
 * @param {number[]} indexes
 */
function listChip(scene, indexes) {
  const { game, frame } = scene;
  const [first, { values }] = [game.values[indexes[0]], frame.view];
  const ownerOf = (/** @type {Place} */ place) => nameOf(game, place.owner_names, place.owner);
  const thing = (/** @type {number} */ at) => ownerOf(game.values[at].second ?? game.values[at]);
  const whose = first.second && first.owner_names ? ` of ${ownerOf(first)}` : "";
  const label = spaced(first.name) + whose;
  const known = indexes.filter((index) => values[index] !== null);
  const shown = known.filter((index) => values[index] || first.names);
  if (first.role === "dice") {
    const faces = shown.flatMap((index) => Array(values[index] ?? 0).fill(thing(index)));
    return faces.length > 0 && diceElement(label, faces);
  }
  const items = shown.map((index) => `${thing(index)} ${valueText(scene, index)}`.trim());
  const rest = known.length < indexes.length && [" ", h("i", {}, "hidden")];
  if (!items.length && !rest) return false;
  return h("span.chip.list", {}, `${label} `, h("b", {}, items.join(", ")), rest);
}

/**
 * @param {Scene} scene
 * @param {number[]} indexes Of values.
 */
export function valueChips(scene, indexes) {
  /** @type {Map<string | number, number[]>} */
  const groups = new Map();
  for (const index of indexes) {
    const { name, owner, second, role } = scene.game.values[index];
    const key = second ? `${name} ${owner}` : role === "dice" ? name : index;
    groups.set(key, [...(groups.get(key) ?? []), index]);
  }
  return [...groups].map(([key, group]) =>
    typeof key === "number" ? valueChip(scene, key) : listChip(scene, group),
  );
}
