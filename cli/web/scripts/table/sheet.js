// @ts-check
// Drawing a score sheet: a line for each named value, and a column for each seat.

import { thingOf } from "#frames/view.js";
import { grouped, nameOf } from "#frames/words.js";
import { h } from "#table/dom.js";
import { seatBadge } from "#table/icons.js";
import { isInPlay, pressable } from "#table/pressing.js";
import { valueText } from "#table/values.js";

const MOST_LINES = 8; // Any more go on beside the first.

/** A flag says that a box is filled, so that a nought can be told from a blank. @param {Scene} scene @param {number[]} indexes */
function box(scene, indexes) {
  const { game, moment, picking } = scene;
  const written = indexes.map((index) => valueText(scene, index)).filter(Boolean);
  const isFilled = indexes.some((index) => moment.view.values[index] !== 0);
  const text = isFilled ? written.join(" ") || "✓" : "";
  const open = indexes.find((index) => isInPlay(picking, `value ${index}`));
  if (!picking || open === undefined) return h("td", {}, text);
  const thing = thingOf(game.values[open]);
  const would = picking.foreseen(open);
  const label = `${nameOf(game, thing.owner_names, thing.owner)}${would === null ? "" : `, for ${would}`}`;
  return h(
    "td",
    {},
    h(
      "button.box",
      { ...pressable(picking, `value ${open}`), "aria-label": label },
      would ?? (text || "…"),
    ),
  );
}

/** @param {Scene} scene @param {number[]} indexes Of counters and flags with the same lines. */
export function sheet(scene, indexes) {
  const { game } = scene;
  const first = game.values[indexes[0]];
  const ownerOf = (/** @type {number} */ at) =>
    game.values[at].per === "player" ? game.values[at].owner : -1;
  const owners = [...new Set(indexes.map(ownerOf))];
  const lines = [...grouped(indexes, (at) => thingOf(game.values[at]).owner)].map(([thing, own]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameOf(game, thingOf(first).owner_names, thing)),
      owners.map((owner) =>
        box(
          scene,
          own.filter((at) => ownerOf(at) === owner),
        ),
      ),
    ),
  );
  const head = () =>
    h(
      "tr",
      {},
      h("th", {}, first.label),
      owners.map((seat) =>
        h(
          "th",
          { scope: "col", "aria-label": game.seats[seat]?.label },
          seat >= 0 && seatBadge(game, seat),
        ),
      ),
    );
  const half = lines.length > MOST_LINES ? Math.floor(lines.length / 2) : lines.length;
  const parts = [lines.slice(0, half), lines.slice(half)].filter((part) => part.length);
  return h(
    ".score-sheet",
    { key: first.name },
    parts.map((part) => h("table", {}, h("tbody", {}, head(), part))),
  );
}
