// @ts-check
// Showing cards and pieces on their way from one place to another.

import { render } from "preact";

import { find } from "#table/dom.js";
import { card, cardBack } from "#table/faces.js";

const TIMING = { duration: 380, easing: "ease-in-out" };
const MOST_FLYING = 5;
const STAGGER = 50;

/** @param {Element | null} element */
function centreOf(element) {
  const box = element?.getBoundingClientRect();
  return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}

/** A zone that is not drawn is at its owner's seat. @param {Game} game @param {number} zone */
function whereIs(game, zone) {
  const { per, owner } = game.zones[zone];
  return centreOf(
    find(`[data-zone="${zone}"] > .held`) ??
      (per === "player" ? find(`[data-seat="${owner}"]`) : null),
  );
}

/** @param {Game} game @param {number} face @param {number[]} from @param {number[]} to @param {number} delay */
function fly(game, face, from, to, delay) {
  const flier = document.createElement("div");
  render(face < 0 ? cardBack() : card(game, face), flier);
  find("#flights")?.append(flier);
  const [start, end] = [from, to].map(([x, y]) => `${x}px ${y}px`);
  const path = [
    { translate: start },
    { translate: end, opacity: 1, offset: 0.85 },
    { translate: end, opacity: 0 },
  ];
  flier.animate(path, { ...TIMING, delay, fill: "both" }).onfinish = () => flier.remove();
}

/**
 * Notes where things are before a moment is drawn. Returns what sets them going, once it has been.
 * @param {Game} game @param {Moment} moment
 */
export function beforeMoving(game, { flights, slides, hasRolled }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const starts = flights.map(({ from }) => whereIs(game, from));
  return () => {
    flights.forEach(({ faces, to }, at) => {
      const [start, end] = [starts[at], whereIs(game, to)];
      if (start && end)
        faces.slice(0, MOST_FLYING).forEach((face, n) => fly(game, face, start, end, n * STAGGER));
    });
    for (const cells of slides) {
      const [from, to] = cells.map((cell) => centreOf(find(`[data-key="cell ${cell}"]`)));
      const piece = find(`[data-key="cell ${cells[1]}"] > .piece`);
      if (from && to)
        piece?.animate({ translate: [`${from[0] - to[0]}px ${from[1] - to[1]}px`, "0 0"] }, TIMING);
    }
    for (const die of hasRolled ? document.querySelectorAll(".die") : []) {
      die.animate({ rotate: ["-25deg", "12deg", "0deg"] }, TIMING);
    }
  };
}
