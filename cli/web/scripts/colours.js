// Colours for seats, pieces and cards. A hint may be any CSS colour; anything else is ignored.

import { spaced } from "./words.js";

// Softer than CSS's colours of the same names.
const TUNED = new Map(
  Object.entries({
    black: "#22252b",
    white: "#f7f4ec",
    red: "#cf3a35",
    blue: "#3373d6",
    green: "#2f8f4e",
    yellow: "#f4c63d",
    pink: "#f27fb2",
    orange: "#ee8a2f",
    purple: "#8456c9",
    brown: "#8a5a36",
  }),
);
const SEAT_COLOURS = ["#4a8fe7", "#f0913a", "#d56fc1", "#57bd7c", "#e8cf4e", "#4fc4cf", "#e8675f"];
const CARD_COLOURS = [
  "#1f5fa8",
  "#b4451c",
  "#23763f",
  "#7b3fb0",
  "#b02a5c",
  "#0f7480",
  "#86610a",
  "#46508f",
  "#a12f2f",
];

const probe = document.createElement("canvas").getContext("2d");

// Red, green and blue, or null. A canvas keeps its old colour when it is given nonsense.
function channels(colour = "") {
  const read = ["#000", "#fff"].map((before) => {
    probe.fillStyle = before;
    probe.fillStyle = TUNED.get(colour.toLowerCase()) ?? colour;
    return probe.fillStyle;
  });
  if (read[0] !== read[1] || !read[0].startsWith("#")) return null;
  return read[0].match(/\w\w/g).map((digits) => parseInt(digits, 16));
}

function luminance(rgb) {
  const [red, green, blue] = rgb.map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const asCss = (rgb) => `rgb(${rgb.map(Math.round).join(" ")})`;

function paint(...wishes) {
  const rgb = wishes.map((wish) => channels(wish)).find(Boolean);
  return { fill: asCss(rgb), ink: luminance(rgb) > 0.2 ? "#171a20" : "#fff" };
}

// A seat that is called Blue is blue.
export function seatPaint(game, seat) {
  const { colour, name } = game.seats[seat];
  return (game.seats[seat].paint ??= paint(colour, name, SEAT_COLOURS[seat % SEAT_COLOURS.length]));
}

export function piecePaint(game, { name, owner }) {
  if (owner !== null) return seatPaint(game, owner);
  return paint(game.looks[spaced(name)]?.colour, "#8d8f96");
}

export function terrainFill(game, name) {
  const nth = [...new Set(Object.values(game.board.tiles.terrains))].indexOf(name);
  return paint(game.looks[name]?.colour, name, SEAT_COLOURS[nth % SEAT_COLOURS.length]).fill;
}

// Dark enough to read on a card.
export function cardInk(face) {
  if (!face.ink) {
    let rgb = channels(face.colour) ?? channels(CARD_COLOURS[face.family % CARD_COLOURS.length]);
    while (luminance(rgb) > 0.18) rgb = rgb.map((channel) => channel * 0.94);
    face.ink = asCss(rgb);
  }
  return face.ink;
}
