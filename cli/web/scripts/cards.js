// Drawing cards. A `scene` is what session.js or review.js puts on the table.

import { cardInk } from "./colours.js";
import { h, showDialog } from "./dom.js";
import { cardPick, pickKey } from "./picking.js";
import { tileElement } from "./tiles.js";
import { countersOn } from "./values.js";

const ruler = document.createElement("canvas").getContext("2d");
const lengthOf = (text) => [...text].length;

// In ems. A name is set as large as lets its longest word fit across the card.
function widestWord(title) {
  ruler.font = `650 100px ${getComputedStyle(document.body).fontFamily}`;
  return Math.max(1, ...title.split(" ").map((word) => ruler.measureText(word).width / 100));
}

export function cardElement(scene, face, { tag = "span", ...attributes } = {}) {
  const look = scene.game.faces[face];
  const { index, title, symbol, text, notes } = look;
  const counters = scene.frame ? countersOn(scene, "card", face).map(({ words }) => words) : [];
  const name = scene.game.names.card[face];
  const said = [name, title && index, text, ...notes, ...counters].filter(Boolean).join(", ");
  const middle = symbol || (text ? "" : index || [...title][0]);
  const corner = (kind) => h(`span.${kind}`, {}, index, symbol && h("span", {}, symbol));
  const card = h(
    `${tag}.card`,
    {
      role: tag === "span" && "img",
      "aria-label": said,
      title: said,
      "data-face": name,
      vars: {
        ink: cardInk(look),
        index: lengthOf(index),
        middle: lengthOf(middle),
        word: (look.widestWord ??= widestWord(title)),
        text: lengthOf(text),
        title: lengthOf(title),
      },
      ...attributes,
    },
    (index || (symbol && text)) && corner("corner"),
    middle && !text && h("span.middle", {}, middle),
    title && h("span.title", {}, title),
    text && h("span.text", {}, text),
    notes.length > 0 && !text && h("span.notes", {}, notes.join(" · ")),
    index && symbol && !title && !notes.length && corner("corner.foot"),
    counters.length > 0 &&
      h(
        "span.counters",
        {},
        counters.map((words) => h("span", {}, words)),
      ),
  );
  const design = scene.game.board?.tiles?.designs.find((each) => each.face === face);
  if (design) card.querySelector(".middle")?.replaceWith(tileElement(scene.game, { design, turns: 0 }));
  card.classList.add(index ? "indexed" : "named", text ? "wordy" : "plain");
  if (title && !symbol) card.classList.add("titled");
  return card;
}

export const cardBack = () => h("span.card.back", { "aria-hidden": "true" });

export const inOrder = (game, faces) =>
  [...faces].sort((a, b) => game.faces[a].order - game.faces[b].order);

// A finger cannot hover, and a small card has no room for its words.
function showCard(scene, face) {
  const { text, notes } = scene.game.faces[face];
  showDialog(scene.game.names.card[face], () => [
    h(".close-up", {}, cardElement(scene, face)),
    [text, ...notes].filter(Boolean).map((words) => h("p", {}, words)),
  ]);
}

// The cards of a zone, as buttons if the viewer is choosing from it. `fresh` have just come. Cards
// that are recalled lie face down, but the viewer knows them.
export function cardRow(scene, zone, faces, { fresh = [], isRecalled = false } = {}) {
  const { picking } = scene;
  const copies = new Map();
  const isLive = picking?.zones.has(zone) || (picking && scene.game.zones[zone].role === "box");
  const cards = faces.map((face, at) => {
    if (face < 0) return cardBack();
    const pick = cardPick(zone, face, copies.get(face) ?? 0);
    copies.set(face, pick.copy + 1);
    const later = faces.slice(at + 1).filter((other) => other === face).length;
    const isFresh = later < fresh.filter((other) => other === face).length;
    const looks = [isFresh && "fresh", isRecalled && "recalled"];
    if (!isLive)
      return cardElement(scene, face, { class: looks, onclick: () => showCard(scene, face) });
    const isSelected = picking.isSelected(pick);
    return cardElement(scene, face, {
      tag: "button",
      type: "button",
      class: [...looks, !isSelected && (picking.isOpen(pick) ? "legal" : "idle")],
      "aria-pressed": String(isSelected),
      "aria-description": !isSelected && !picking.isOpen(pick) && "Not part of a legal move",
      "data-key": pickKey(pick),
      onclick: () => scene.pick(() => picking.clickCard(pick)),
    });
  });
  return h(
    ".cards",
    {
      class: [fresh.length === faces.length && "all-new"],
      vars: { count: faces.length },
      onkeydown: walkRow,
    },
    cards,
  );
}

// Left and right go along the cards, and down goes to the button that plays them.
function walkRow(event) {
  const next = {
    ArrowLeft: event.target.previousElementSibling,
    ArrowRight: event.target.nextElementSibling,
    ArrowDown:
      document.querySelector(".prompt .primary") ??
      document.querySelector(".prompt button:enabled"),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
