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
  const isOn = (declared) => declared.per === per && declared.owner === owner && !declared.second;
  return valuesOf(scene, isOn).map((index) => {
    const [name, text] = [spaced(scene.game.values[index].name), valueText(scene, index)];
    return { brief: text || name, words: `${name} ${text}`.trim() };
  });
}

function die(face) {
  if (!PIPS[face]) return h("span.chip", {}, h("b", {}, face));
  const places = Array.from({ length: 9 }, (_, at) => h(PIPS[face].includes(at) ? "i.pip" : "i"));
  return h("span.die", { role: "img", "aria-label": face }, places);
}

const rolled = (name, dice) =>
  h("span.rolled", {}, h("span.dice", {}, dice), h("span.label", {}, spaced(name)));

function valueChip(scene, index) {
  const { game, frame } = scene;
  const [{ per, role }, value] = [game.values[index], frame.view.values[index]];
  const name = per === "value" ? game.names.value[index] : game.values[index].name;
  if (role === "die" && PIPS[value]) return rolled(name, die(value));
  const text = valueText(scene, index);
  return h("span.chip", {}, spaced(name), text && [" ", h(value === null ? "i" : "b", {}, text)]);
}

const ownerName = (game, place) => nameOf(game, place.owner_names, place.owner);

// What one owner has for a list of things, such as its goods. Nothing is said of a nought.
function listChip(scene, indexes) {
  const { game, frame } = scene;
  const first = game.values[indexes[0]];
  const thing = (index) => ownerName(game, game.values[index].second ?? game.values[index]);
  const isOnThing = first.second && first.owner_names;
  const label = spaced(first.name) + (isOnThing ? ` of ${ownerName(game, first)}` : "");
  const known = indexes.filter((index) => frame.view.values[index] !== null);
  const shown = known.filter((index) => frame.view.values[index] || first.names);
  if (first.role === "dice") {
    const faces = shown.flatMap((index) => Array(frame.view.values[index]).fill(thing(index)));
    return faces.length > 0 && rolled(label, faces.map(die));
  }
  const items = shown.map((index) => `${thing(index)} ${valueText(scene, index)}`.trim());
  const rest = known.length < indexes.length && [" ", h("i", {}, "hidden")];
  return (
    (items.length > 0 || rest) &&
    h("span.chip.list", {}, `${label} `, h("b", {}, items.join(", ")), rest)
  );
}

export function valueChips(scene, indexes) {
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
