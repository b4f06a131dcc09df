// @ts-check
// Following cards from zone to zone, to show the table between one decision and the next.

import { facesIn } from "#frames/view.js";
import { isToldTo, numbersIn, without } from "#frames/words.js";

/** @type {ZoneNews} */
export const NO_NEWS = { plays: [], fresh: [], gone: null, wasUsed: false };

/** @param {Game} game @param {number} viewer @param {number} zone */
export const canSee = (game, viewer, zone) =>
  viewer === game.narrator || isToldTo(game.zones[zone], viewer);

/** Each face is -1 if the viewer is not told it. @param {GameEvent} event */
export function transferIn(event) {
  const [[to, count, from], cards] = [numbersIn(event), event.slots[1]];
  return { from, to, faces: cards.kind === "list" ? cards.values : Array(count).fill(-1) };
}

/**
 * The next real view corrects whatever this has to guess, such as a pile's order.
 * @param {Game} game @param {ZoneView[]} zones @param {Moment["flights"][0]} transfer
 */
export function afterTransfer(game, zones, { from, to, faces }) {
  const source = zones[from];
  const size = Math.max(0, source.size - faces.length);
  const stack = without(source.stack, faces);
  const known = without(source.known, faces).slice(0, size);
  const left = zones.with(from, {
    ...source,
    size,
    known,
    stack: stack.slice(stack.length - size),
  });
  const [target, { isPile, audience }] = [left[to], game.zones[to]];
  const seen = faces.map((face) => (audience ? face : -1));
  return left.with(to, {
    ...target,
    size: target.size + faces.length,
    stack: isPile ? [...seen.toReversed(), ...target.stack] : [],
    known: isPile ? target.known : [...target.known, ...seen.filter((face) => face >= 0)],
  });
}

/**
 * Only the cards that are still there, and any that came unannounced.
 * @param {ZoneNews} news @param {ZoneView} zone @returns {ZoneNews}
 */
export function reconciled(news, zone) {
  let unclaimed = facesIn(zone);
  const fresh = without(news.fresh, without(news.fresh, unclaimed));
  const plays = news.plays.flatMap((play) => {
    const faces = without(play.faces, without(play.faces, unclaimed));
    unclaimed = without(unclaimed, faces);
    if (faces.length === play.faces.length) return play;
    return faces.length ? { ...play, faces, countAs: [] } : [];
  });
  if (unclaimed.length) plays.push({ faces: unclaimed, by: null, countAs: [] });
  const wasUsed = news.wasUsed || zone.size > 0;
  return { plays, fresh, wasUsed, gone: zone.size ? null : news.gone };
}

/**
 * In the order of the values that they count as.
 * @param {Game} game @param {number[]} faces @param {number | null} by
 * @param {[number, number][]} wilds @returns {Play}
 */
export function playOf(game, faces, by, wilds) {
  const [left, combinations] = [[...wilds], Object.values(game.combinations)];
  const cards = faces.map((face) => {
    const at = left.findIndex(([wild]) => wild === face);
    const value = at < 0 ? null : left.splice(at, 1)[0][1];
    return { face, value, key: value ?? combinations[0]?.numbers[face] ?? game.faces[face].order };
  });
  cards.sort((a, b) => a.key - b.key);
  const countAs = cards.map(({ value }) => (value === null ? "" : String(value)));
  return { faces: cards.map(({ face }) => face), by, countAs };
}
