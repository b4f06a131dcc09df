// Drawing counters, markers and flags.

import { h } from "./dom.js";
import { nameOf, spaced } from "./words.js";

// Which of a three by three grid's places have a pip.
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

// Those that pass a test, and have something to show: no lowered flag, and no marker on nothing.
export function valuesOf({ game, frame }, wanted) {
  return [...game.values.keys()].filter((index) => {
    const [declared, value] = [game.values[index], frame.view.values[index]];
    const isBlank = declared.role === "flag" ? value === 0 : declared.names && value < 0;
    const isScore = declared.role === "score" && frame.view.scores && declared.per !== "game";
    return declared.is_listed && !isBlank && !isScore && wanted(declared, value);
  });
}

function valueText({ game, frame }, index) {
  const [{ names, role }, value] = [game.values[index], frame.view.values[index]];
  if (value === null) return "hidden";
  if (role === "flag") return "";
  const name = nameOf(game, names, value);
  const symbol = role === "name" && game.looks[spaced(name)]?.symbol;
  return symbol ? `${symbol} ${name}` : name;
}

// What lies on one card or cell: each as its value alone, and in words.
export function countersOn(scene, per, owner) {
  return valuesOf(scene, (declared) => declared.per === per && declared.owner === owner).map(
    (index) => {
      const [name, text] = [spaced(scene.game.values[index].name), valueText(scene, index)];
      return { brief: text || name, words: `${name} ${text}`.trim() };
    },
  );
}

export function valueChip(scene, index) {
  const { game, frame } = scene;
  const [{ per, role }, value] = [game.values[index], frame.view.values[index]];
  const name = per === "value" ? game.names.value[index] : game.values[index].name;
  if (role === "die" && PIPS[value]) {
    const places = Array.from({ length: 9 }, (_, at) =>
      h(PIPS[value].includes(at) ? "i.pip" : "i"),
    );
    const die = h("span.die", { role: "img", "aria-label": value }, places);
    return h("span.rolled", {}, die, h("span.label", {}, spaced(name)));
  }
  const text = valueText(scene, index);
  return h("span.chip", {}, spaced(name), text && [" ", h(value === null ? "i" : "b", {}, text)]);
}
