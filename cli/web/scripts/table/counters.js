// @ts-check
// Drawing counters, markers and flags. All that one owner has of some goods is drawn together.

import { combinationOf } from "#frames/moves.js";
import { thingOf } from "#frames/view.js";
import { grouped, nameOf } from "#frames/words.js";
import { showCard } from "#table/cards.js";
import { dicePool, oneDie } from "#table/dice.js";
import { h } from "#table/dom.js";
import { icon } from "#table/icons.js";
import { isInPlay, pressable } from "#table/pressing.js";
import { isBlank, valueText } from "#table/values.js";

const MOST_RANKS = 10;

/** The ranks of a combination from the lowest, with the marker's own picked out. @param {Game} game @param {string} names @param {number} value */
function ladder(game, names, value) {
  const { ranks = [], readings = [] } =
    (/^(move|cards|shape):/.test(names) && combinationOf(game, names)) || {};
  const rungs = ranks.map(({ name }, at) =>
    h("li", { "aria-current": at + 1 === readings[value]?.[0] }, name),
  );
  return (
    rungs.length > 1 &&
    rungs.length <= MOST_RANKS &&
    h("ol.ladder", { "aria-label": "Ranks, from the lowest" }, h("li", {}, "Lowest first:"), rungs)
  );
}

/** @param {Scene} scene @param {number} index */
function single(scene, index) {
  const { game, moment } = scene;
  const [{ name, label, role, names }, value] = [game.values[index], moment.view.values[index]];
  const ranks = ladder(game, names, value ?? -1);
  if (isBlank(scene, index)) return ranks;
  if (role === "die" && value) return oneDie(game, label, value);
  const text = valueText(scene, index);
  const onClick = role === "card" && value !== null ? () => showCard(game, value) : undefined;
  const chip = h(
    onClick ? "button.chip" : "span.chip",
    { key: index, onClick, class: [!text && "marker", role === "name" && "named"] },
    icon(game, name),
    h("span", {}, label),
    text && [" ", h(value === null ? "i" : "b", {}, role === "name" && icon(game, text), text)],
  );
  return [chip, ranks];
}

/** An owner's noughts are left out, unless they can be pressed. @param {Scene} scene @param {number[]} indexes */
function goods(scene, indexes) {
  const { game, moment, picking } = scene;
  const first = game.values[indexes[0]];
  const known = indexes.filter((index) => moment.view.values[index] !== null);
  const tokens = known.flatMap((index) => {
    const [id, thing] = [`value ${index}`, thingOf(game.values[index])];
    const press = isInPlay(picking, id) ? pressable(picking, id) : null;
    const isNought = !first.names && first.second && !moment.view.values[index];
    if (!press && (isNought || isBlank(scene, index))) return [];
    const [name, text] = [nameOf(game, thing.owner_names, thing.owner), valueText(scene, index)];
    const taken = picking?.count(id) ?? 0;
    const drawn = icon(game, name, text);
    return h(
      press ? "button.token" : "span.token",
      { key: id, ...press },
      drawn
        ? [drawn, h("small", { "aria-hidden": true }, name)]
        : h("span.chip", {}, name, text && [" ", h("b", {}, text)]),
      taken > 1 && h("span.count", {}, `×${taken}`),
    );
  });
  const isHidden = known.length < indexes.length;
  const whose =
    first.second && first.owner_names ? ` of ${nameOf(game, first.owner_names, first.owner)}` : "";
  const label = first.label + whose;
  return (
    tokens.length > 0 &&
    h(
      ".goods",
      { key: label, role: "group", "aria-label": label },
      h(".tokens", {}, tokens),
      h("span.label", {}, label, isHidden && " (some hidden)"),
    )
  );
}

/** @param {Scene} scene @param {number[]} indexes Of values. */
export function counters(scene, indexes) {
  const { values } = scene.game;
  const keyOf = (/** @type {number} */ at) => {
    const { name, owner, second, per } = values[at];
    return second ? `${name} ${owner}` : per === "value" ? name : at;
  };
  return [...grouped(indexes, keyOf)].map(([key, group]) => {
    if (typeof key === "number") return single(scene, key);
    return values[group[0]].role === "dice" ? dicePool(scene, group) : goods(scene, group);
  });
}
