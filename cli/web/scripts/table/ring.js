// @ts-check
// Drawing counters that stand on a ring of spaces: along the near side from the right, and back.

import { thingOf } from "#frames/view.js";
import { nameOf } from "#frames/words.js";
import { h } from "#table/dom.js";
import { seatBadge } from "#table/icons.js";
import { isInPlay, pressable } from "#table/pressing.js";

const MOST_PIECES = 5;

/** @param {Game} game @param {Value} value */
export const isOnRing = (game, value) =>
  value.shape === "ring" && game.rings[value.name].spaces.includes(thingOf(value).owner);

/** @param {Scene} scene @param {number[]} indexes Of one counter. */
export function ring({ game, moment, picking, home }, indexes) {
  const first = game.values[indexes[0]];
  const { spaces, is_opposed: isOpposed } = game.rings[first.name];
  const drawn = spaces.map((space, at) => {
    const spaceFor = (/** @type {Value} */ { owner }) =>
      isOpposed && (owner + home) % 2 ? spaces[spaces.length - 1 - at] : space;
    const here = indexes.filter(
      (index) => thingOf(game.values[index]).owner === spaceFor(game.values[index]),
    );
    const held = here.flatMap((index) => {
      const [count, { per, owner }] = [moment.view.values[index] ?? 0, game.values[index]];
      return count ? { count, seat: per === "player" ? owner : null } : [];
    });
    const id = here.map((index) => `value ${index}`).find((each) => isInPlay(picking, each));
    const name = nameOf(game, thingOf(first).owner_names, space);
    const words = held.map(({ count, seat }) =>
      seat === null ? count : `${count} of ${game.seats[seat].label}'s`,
    );
    const heaps = held.map(({ count, seat }) => [
      seat !== null &&
        Array.from({ length: Math.min(count, MOST_PIECES) }, () => seatBadge(game, seat)),
      (seat === null || count > MOST_PIECES) && h("b", {}, count),
    ]);
    const props = {
      "aria-label": `${name}: ${words.join(", ") || "empty"}`,
      ...(picking && id ? pressable(picking, id) : { disabled: true }),
    };
    return h("button.point", props, h("small", {}, name), h("span.heap", {}, heaps));
  });
  const half = Math.ceil(drawn.length / 2);
  return h(
    ".ring-board",
    { key: first.name, role: "group", "aria-label": first.label, vars: { count: half } },
    h(".far", {}, drawn.slice(half)),
    h(".near", {}, drawn.slice(0, half).reverse()),
  );
}
