// @ts-check
// Drawing dice.

import { thingOf } from "#frames/view.js";
import { nameOf } from "#frames/words.js";
import { h } from "#table/dom.js";
import { icon } from "#table/icons.js";
import { isInPlay, pressableCopy } from "#table/pressing.js";

// Which of a three by three grid's places have a pip.
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Game} game @param {string} face @param {Props | null} press */
function die(game, face, press = null) {
  const pips = PIPS[Number(face)];
  const shown = pips
    ? Array.from({ length: 9 }, (_, at) => h(pips.includes(at) ? "i.pip" : "i"))
    : h("b", {}, icon(game, face) ?? face);
  return h(
    press ? "button.die" : "span.die",
    { ...(press ?? { role: "img" }), "aria-label": `Die, ${face}` },
    shown,
  );
}

/** @param {string} label @param {Markup[]} dice */
const rolled = (label, dice) =>
  dice.length > 0 && h(".rolled", { key: label }, h(".dice", {}, dice), h("span.label", {}, label));

/** A counter that is rolled. @param {Game} game @param {string} label @param {number} value */
export const oneDie = (game, label, value) => rolled(label, [die(game, String(value))]);

/** @param {Scene} scene @param {number[]} indexes Of how many show each face. */
export function dicePool({ game, moment, picking }, indexes) {
  const dice = indexes.flatMap((index) => {
    const [count, id, thing] = [
      moment.view.values[index] ?? 0,
      `value ${index}`,
      thingOf(game.values[index]),
    ];
    return Array.from({ length: count }, (_, copy) =>
      die(
        game,
        nameOf(game, thing.owner_names, thing.owner),
        isInPlay(picking, id) ? pressableCopy(picking, id, copy, count) : null,
      ),
    );
  });
  return rolled(game.values[indexes[0]].label, dice);
}
