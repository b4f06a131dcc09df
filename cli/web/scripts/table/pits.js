// @ts-check
// Cards that carry counters and never leave the box are no cards to a player, but pits or tracks.

import { TRAY, cardId } from "#choosing/targets.js";
import { grouped, without } from "#frames/words.js";
import { h } from "#table/dom.js";
import { inOrder } from "#table/faces.js";
import { seatBadge } from "#table/icons.js";
import { pressable } from "#table/pressing.js";
import { countersOn, valuesWhere } from "#table/values.js";

/** @param {Scene} scene */
export function pitsIn(scene) {
  const { game, moment } = scene;
  const carried = game.board?.tiles ? [] : valuesWhere(scene, ({ per }) => per === "card");
  const faces = [...new Set(carried.map((index) => game.values[index].owner))];
  const isFixed = !without(faces, moment.view.zones[TRAY].known).length;
  return isFixed && !faces.some((face) => game.faces[face].text) ? inOrder(game, faces) : [];
}

/** The home seat's row is nearest. The others run as their owners would see them. @param {Scene} scene @param {number[]} faces */
export function pits(scene, faces) {
  const { game, home, picking } = scene;
  const pit = (/** @type {number} */ face) => {
    const [name, held] = [game.names.card[face], countersOn(scene, "card", face)];
    const press = picking ? pressable(picking, cardId(TRAY, face)) : { disabled: true };
    return h(
      "button.pit",
      {
        ...press,
        "aria-label": [name, ...held.map(({ words }) => words)].join(", "),
        "data-face": name,
      },
      held.map(({ brief, words }) => (held.length > 1 ? h("span", {}, words) : h("b", {}, brief))),
      h("small", {}, name),
    );
  };
  const rows = [...grouped(faces, (face) => game.faces[face].owner)]
    .sort(([a], [b]) => Number(a === home) - Number(b === home))
    .map(([owner, own]) =>
      h(
        ".pit-row",
        {
          role: "group",
          "aria-label": owner === null ? undefined : game.seats[owner].label,
          vars: { count: own.length },
        },
        owner !== null && seatBadge(game, owner),
        (owner === null || owner === home ? own : own.toReversed()).map(pit),
      ),
    );
  return rows.length > 0 && h(".pits", {}, rows);
}
