// @ts-check
// Drawing a card's face, as cli/looks/faces.py has described it.

import { capital } from "#frames/words.js";
import { h } from "#table/dom.js";
import { icon, lookOf, pictureOf, withIcons, withoutIcons } from "#table/icons.js";
import { designOf, tile } from "#table/tiles.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `650 100px ${getComputedStyle(document.body).fontFamily}`;

/** @type {WeakMap<Face, Props>} */
const measured = new WeakMap();
const lengthOf = (/** @type {string} */ text) => Math.max(1, [...text].length);
const widthOf = (/** @type {string} */ text) => ruler.measureText(text).width / 100;

/** In tenths of the card's width, of which it is 14 high: as large as the room that is left allows. @param {Face} look */
function textSize({ title, index, symbol, text, marks, picture }) {
  const has = (/** @type {string} */ spot) => marks.some((mark) => mark.spot.startsWith(spot));
  const heading = (title.length > 9 ? 5.2 : 3) + (index || symbol || has("top") ? 3.2 : 0);
  const room =
    (13.4 - heading - (has("bottom") ? 1.8 : 0)) / (picture !== null || has("middle") ? 2 : 1);
  return Math.min(1.5, Math.sqrt((11 * room) / (lengthOf(text) + 12)));
}

/** In ems, of the labelled figures in the two top corners together. @param {Face} look */
function topWidth({ marks }) {
  const labelled = marks.filter((x) => x.spot.startsWith("top") && x.is_labelled && !x.icon);
  const [left, right] = ["top left", "top right"].map((spot) =>
    Math.max(
      0,
      ...labelled.filter((x) => x.spot === spot).map((x) => widthOf(x.text) + widthOf(x.label) / 2),
    ),
  );
  return Math.max(1, left + right);
}

/** What the style needs, to set each text as large as will fit. @param {Face} look */
function measuresOf(look) {
  if (!measured.has(look)) {
    const widths = look.title.split(" ").map(widthOf);
    measured.set(look, {
      colour: look.colour,
      fill: look.fill,
      ink: look.ink,
      index: lengthOf(look.index),
      middle: lengthOf(look.symbol || look.index),
      word: Math.max(1, ...widths),
      text: textSize(look),
      top: topWidth(look),
      title: lengthOf(look.title),
    });
  }
  return measured.get(look);
}

/** @param {Game} game @param {Mark} mark */
function figure(game, { text, label, icon: name, spot, is_labelled: isLabelled }) {
  const look = lookOf(game, name);
  const isBare = text === name && !look?.symbol && look?.picture === null;
  if (look && !isBare) return icon(game, name, text === name ? "" : text);
  if (!isLabelled || !text) return h("span.word", {}, text || label);
  if (spot.startsWith("bottom")) return h("span.word", {}, `${label} ${text}`);
  return h("span.figure", {}, h("b", {}, text), h("small", {}, label));
}

/** All that is printed on a card besides its name, in sentences. @param {Game} game @param {number} face */
export function factsOf(game, face) {
  const { title, index, notes, text } = game.faces[face];
  const facts = [
    ...(title && index && !title.includes(index) ? [`counts as ${index}`] : []),
    ...notes,
  ];
  return [capital(facts.join(", ")).replace(/[^.!?]$/, "$&."), text].filter(Boolean).join(" ");
}

/**
 * @param {Game} game @param {number} face
 * @param {Props & { tag?: string, class?: unknown[] }} props
 * @param {string[]} counters What lies on it, in words.
 */
export function card(
  game,
  face,
  { tag = "span", class: more = [], ...props } = {},
  counters = /** @type {string[]} */ ([]),
) {
  const look = game.faces[face];
  const { index, title, symbol, text, marks, picture } = look;
  const name = game.names.card[face];
  const said = [name, withoutIcons(game, factsOf(game, face)), ...counters]
    .filter(Boolean)
    .join(". ");
  const at = (/** @type {string} */ spot) => {
    const own = marks.filter((mark) => mark.spot === spot).map((mark) => figure(game, mark));
    return own.length > 0 && h(`span.marks.${spot.replace(" ", "-")}`, {}, own);
  };
  const design = designOf(game, face);
  const corner =
    (index || (symbol && text)) && h("span.corner", {}, index, symbol && h("span", {}, symbol));
  const sign = !text && (symbol || index);
  const middle = design
    ? tile(game, { design, turns: 0 })
    : at("middle") || pictureOf(game, picture) || (sign && h("span.emblazoned", {}, sign));
  const [top, bottom] = [
    [at("top left"), corner, at("top right")],
    ["bottom left", "bottom", "bottom right"].map(at),
  ];
  const kinds = [
    index ? "indexed" : "named",
    text && "wordy",
    title && "titled",
    symbol && "signed",
    design && "of-tile",
  ];
  return h(
    `${tag}.card`,
    {
      class: [...kinds, ...more],
      vars: measuresOf(look),
      role: tag === "span" ? "img" : undefined,
      "aria-label": said,
      title: said,
      "data-face": name,
      ...props,
    },
    h(
      "span.face",
      {},
      top.some(Boolean) && h("span.top", {}, top),
      title && h("span.title", {}, title),
      (middle || !text) &&
        h("span.middle", {}, picture !== null && at("middle") && pictureOf(game, picture), middle),
      text && h("span.text", {}, h("span", {}, withIcons(game, text))),
      bottom.some(Boolean) && h("span.foot", {}, bottom),
    ),
    counters.length > 0 &&
      h(
        "span.counters",
        {},
        counters.map((words) => h("span", {}, words)),
      ),
  );
}

export const cardBack = () => h("span.card.back", { "aria-hidden": true });

/** @param {Game} game @param {number[]} faces @param {number[]} order By face, what goes first. */
export const inOrder = (game, faces, order = []) =>
  faces.toSorted((a, b) => order[a] - order[b] || game.faces[a].order - game.faces[b].order);
