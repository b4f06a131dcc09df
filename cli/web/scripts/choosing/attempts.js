// @ts-check
// The moves that some things could be meant as, legal or not, so that the rules can say why not.

import { TRAY, kindOf, numbersOf } from "#choosing/targets.js";
import { codeFor, combinationOf } from "#frames/moves.js";

const MOST_ATTEMPTS = 400;

/** @param {Parameter} parameter */
export const valuesOf = ({ low, high }) =>
  Array.from({ length: high - low + 1 }, (_, n) => low + n);

/**
 * The direction in which one cell lies from another, as a named value.
 * @param {Board} board @param {number} from @param {number} to
 */
function directionBetween({ columns, directions }, from, to) {
  const east = (to % columns) - (from % columns);
  const north = Math.floor(to / columns) - Math.floor(from / columns);
  const far = Math.max(Math.abs(east), Math.abs(north));
  const ways = Object.entries(directions).filter(
    ([, [x, y]]) => x * far === east && y * far === north,
  );
  return ways.map(([value]) => Number(value));
}

/**
 * @param {import("#choosing/targets.js").Targets} targets
 * @param {Action} action @param {string[]} selection
 */
export function attemptsAt(targets, action, selection) {
  const { game } = targets;
  let left = [...selection];
  /** @param {(id: string) => boolean} isWanted */
  const take = (isWanted, most = 1) => {
    const places = [...left.keys()].filter((at) => isWanted(left[at])).slice(0, most);
    const taken = places.map((at) => numbersOf(left[at]));
    left = left.filter((_, at) => !places.includes(at));
    return taken;
  };
  /** @type {number[]} */
  let faces = [];
  /** @type {number[][]} */
  const choices = action.parameters.map(() => []);
  action.parameters.forEach((parameter, i) => {
    const { target, kind, names } = parameter;
    if (target?.kind === "cards") {
      const zones = [...targets.among(game.zones, target), TRAY];
      const isFor = (/** @type {string} */ id) =>
        kindOf(id) === "card" && zones.includes(numbersOf(id)[0]);
      const cards = take(isFor, kind === "card" ? 1 : Infinity);
      choices[i] = cards.map(([, face]) => face);
      if (cards.length && typeof target.whose === "number") {
        choices[target.whose] = [game.zones[cards[0][0]].owner];
      }
      if (kind === "card") return;
      faces = choices[i].toSorted((a, b) => a - b);
      const { readings } = combinationOf(game, names);
      choices[i] = [
        0,
        ...[...readings.keys()].filter((n) => `${readings[n].slice(2)}` === `${faces}`),
      ];
    } else if (game.board && names === game.board.wayNames && kindOf(selection[0]) === "cell") {
      const [[goal] = []] = take((id) => kindOf(id) === "cell");
      if (goal === undefined) return;
      choices[i] = directionBetween(game.board, numbersOf(selection[0])[0], goal);
      if (!choices[i].length) left.push("nowhere");
    } else if (target) {
      const ids = new Map(
        valuesOf(parameter).map((value) => [targets.of(parameter, value)[0], value]),
      );
      const id = left.find((each) => ids.has(each));
      if (id && take((each) => each === id).length) choices[i] = [Number(ids.get(id))];
    }
  });
  if (left.length) return [];
  /** @type {number[][]} */
  let all = [[]];
  action.parameters.forEach((parameter, i) => {
    const values = choices[i].length ? choices[i] : valuesOf(parameter);
    all = all.flatMap((args) => values.map((value) => [...args, value])).slice(0, MOST_ATTEMPTS);
  });
  return all.map((args) => ({ code: codeFor(action, args), faces }));
}
