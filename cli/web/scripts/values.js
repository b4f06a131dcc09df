// Drawing counters, markers and flags.

import { diceElement, hasPips } from "./dice.js";
import { h } from "./dom.js";
import { nameOf, spaced } from "./words.js";

// Those that pass a test, and have something to show: no lowered flag, and no marker on nothing.
export function valuesOf({ game, frame }, wanted) {
  return [...game.values.keys()].filter((index) => {
    const [declared, value] = [game.values[index], frame.view.values[index]];
    const isBlank = declared.role === "flag" ? value === 0 : declared.names && value < 0;
    const isScore = declared.role === "score" && frame.view.scores && declared.per !== "game";
    return declared.is_listed && !isBlank && !isScore && wanted(declared, value);
  });
}

export function valueText({ game, frame }, index) {
  const [{ names, role }, value] = [game.values[index], frame.view.values[index]];
  if (value === null) return "hidden";
  if (role === "flag") return "";
  const name = nameOf(game, names, value);
  const symbol = role === "name" && game.looks[spaced(name)]?.symbol;
  return symbol ? `${symbol} ${name}` : name;
}

// What lies on one card or cell: each as its value alone, and in words.
export function countersOn(scene, per, owner) {
  const isOn = (declared) => declared.per === per && declared.owner === owner && !declared.second;
  return valuesOf(scene, isOn).map((index) => {
    const [name, text] = [spaced(scene.game.values[index].name), valueText(scene, index)];
    return { brief: text || name, words: `${name} ${text}`.trim() };
  });
}

export function valueChip(scene, index) {
  const { game, frame } = scene;
  const [{ per, role }, value] = [game.values[index], frame.view.values[index]];
  const name = per === "value" ? game.names.value[index] : game.values[index].name;
  if (role === "die" && hasPips(value)) return diceElement(spaced(name), [value]);
  const text = valueText(scene, index);
  return h("span.chip", {}, spaced(name), text && [" ", h(value === null ? "i" : "b", {}, text)]);
}
