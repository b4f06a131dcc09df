// @ts-check
// Drawing dice.

import { h } from "./dom.js";

// Which of a three by three grid's places have a pip.
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number | string | null} face */
export const hasPips = (face) => face !== null && Number(face) in PIPS;

/** @param {number | string} face */
function dieElement(face) {
  if (!hasPips(face)) return h("span.chip", {}, h("b", {}, face));
  const pips = PIPS[Number(face)];
  const places = Array.from({ length: 9 }, (_, at) => h(pips.includes(at) ? "i.pip" : "i"));
  return h("span.die", { role: "img", "aria-label": face }, places);
}

/**
 * @param {string} label
 * @param {(number | string)[]} faces
 */
export const diceElement = (label, faces) =>
  h("span.rolled", {}, h("span.dice", {}, faces.map(dieElement)), h("span.label", {}, label));
