// @ts-check
// Drawing what the viewer has been told: all of it as a log, and the latest as a caption.

import { signed } from "#frames/words.js";
import { h } from "#table/dom.js";
import { seatBadge, withIcons } from "#table/icons.js";

const MOST_RECENT = 3;

/** Preact passes over markup that it has seen before. @type {WeakMap<Line, Markup>} */
const drawn = new WeakMap();

/** @param {Game} game @param {Line} line */
const lineOf = (game, { kind, text, seat }) =>
  h(
    `p.${kind}`,
    {},
    kind === "move" && seat >= 0 && seatBadge(game, seat),
    h("span", {}, withIcons(game, text)),
  );

/** @param {Scene} scene */
export function log({ game, log, moment }) {
  const lines = log.slice(0, moment.told).map((line) => {
    if (!drawn.has(line)) drawn.set(line, lineOf(game, line));
    return drawn.get(line);
  });
  return h("aside", { id: "log", "aria-label": "Log", tabindex: 0 }, h("div", {}, lines));
}

/** The latest move and what came of it, with any change of score that has no line of its own. @param {Scene} scene */
export function caption({ game, log, moment }) {
  const recent = log.slice(Math.max(0, moment.told - 4 * MOST_RECENT), moment.told);
  const since = recent.slice(
    Math.max(
      0,
      recent.findLastIndex(({ kind }) => kind === "move"),
    ),
  );
  const isWorthRoom = (/** @type {Line} */ { kind, isScore }, /** @type {number} */ at) =>
    kind === "detail"
      ? isScore || (at === since.length - 1 && !since.some((x) => x.isScore))
      : kind !== "round";
  const lines = since.filter(isWorthRoom).slice(-MOST_RECENT);
  const gains = game.score?.counter ? [] : moment.gains.slice(0, MOST_RECENT);
  return h(
    "p.caption",
    { "aria-hidden": true },
    lines.map(({ kind, text }) => [h(`span.${kind}`, {}, withIcons(game, text)), " "]),
    gains.map(({ seat, points, reason }) =>
      h("span.say", {}, `${game.seats[seat].label} ${signed(points)}: ${reason.toLowerCase()}. `),
    ),
  );
}
