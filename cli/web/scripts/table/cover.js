// @ts-check
// What is shown before a game begins.

import { button, h } from "#table/dom.js";
import { card, cardBack } from "#table/faces.js";
import { seatBadge, withIcons } from "#table/icons.js";
import { showRulebook } from "#table/rulebook.js";

const SHOWN_CARDS = 5;

/** A few of the game's own cards or pieces. @param {Game} game */
function showcase(game) {
  const isCard = (/** @type {number} */ face) =>
    !game.board?.tiles?.fills[face] && game.faces[face].kind !== game.map?.name;
  const different = [
    ...new Map(
      [...game.faces.keys()].filter(isCard).map((face) => [game.names.card[face], face]),
    ).values(),
  ];
  const count = Math.min(SHOWN_CARDS, different.length);
  const spread = (/** @type {number} */ n) =>
    different[Math.round((n * (different.length - 1)) / Math.max(1, count - 1))];
  const things = count
    ? [cardBack(), ...Array.from({ length: count }, (_, n) => card(game, spread(n)))]
    : game.seats.map((_, seat) => seatBadge(game, seat));
  return h(
    ".showcase",
    { "aria-hidden": true },
    things.map((thing, n) => h("span", { vars: { turn: n - (things.length - 1) / 2 } }, thing)),
  );
}

/** @param {Game} game */
export function cover(game) {
  const { title, chapters } = game.rulebook;
  const aim = chapters.find(({ heading }) => heading === "Aim")?.paragraphs[0] ?? "";
  return [
    showcase(game),
    h("h1", {}, title),
    h("p.aim", {}, withIcons(game, aim)),
    button("Read the rules", () => showRulebook(game)),
  ];
}

/** @param {number[]} counts @param {number} chosen @param {(count: number) => unknown} choose */
export function countField(counts, chosen, choose) {
  const buttons = counts.map((count) =>
    button(String(count), () => choose(count), { "aria-pressed": count === chosen }),
  );
  return (
    counts.length > 1 &&
    h(".row", { role: "group", "aria-label": "Players" }, "Players", h(".counts", {}, buttons))
  );
}
