// @ts-check
// Where each seat's points came from, as interpreter/api/ledger.py has it.

import { capital, eventText, numbersIn, reasonIn } from "#frames/words.js";

export const BEFORE = "Before";
export const AT_THE_START = "At the start";

/** @param {Game} game @param {GameEvent} change */
export const causeOf = (game, change) => reasonIn(game, change) || (change.template.rule ?? "");

/**
 * A counter is broken down by the reasons for its `changes`.
 * @param {Game} game @param {GameEvent[]} changes @param {GameEvent[]} parts @returns {Account}
 */
export function accountOf(game, changes, parts) {
  /** @type {Map<string, number[]>} */
  const all = new Map();
  for (const part of parts) {
    const [seat, points, index, sign] = numbersIn(part);
    const isCounter = part.slots.length === 4;
    const own = isCounter ? changes.filter((change) => numbersIn(change)[0] === index) : [];
    let rest = points;
    const enter = (/** @type {string} */ label, /** @type {number} */ gain) => {
      const row = all.get(capital(label)) ?? game.seats.map(() => 0);
      all.set(capital(label), row.with(seat, row[seat] + gain));
      rest -= gain;
    };
    if (own.length) enter(AT_THE_START, sign * numbersIn(own[0])[2]);
    for (const change of own) {
      const [, now, was] = numbersIn(change);
      enter(causeOf(game, change), sign * (now - was));
    }
    const isUntouched = isCounter && game.score?.isPublic && !own.length;
    enter(isUntouched ? AT_THE_START : eventText(game, part), rest);
  }
  const rows = [...all].filter(([, points]) => points.some(Boolean));
  const totals = game.seats.map((_, seat) => rows.reduce((sum, [, row]) => sum + row[seat], 0));
  return { rows, totals };
}

/**
 * What has happened to the scores, after a row for how they stood.
 * @param {Account} now @param {Account | null} before @returns {Account}
 */
export function since(now, before) {
  if (!before) return now;
  const [fresh, old] = [new Map(now.rows), new Map(before.rows)];
  /** @type {Account["rows"]} */
  const rows = [...new Set([...fresh.keys(), ...old.keys()])].map((label) => [
    label,
    now.totals.map((_, seat) => (fresh.get(label)?.[seat] ?? 0) - (old.get(label)?.[seat] ?? 0)),
  ]);
  const changed = rows.filter(([, points]) => points.some(Boolean));
  return { rows: [[BEFORE, before.totals], ...changed], totals: now.totals };
}

/**
 * Each seat with its place, from the first. Winners come before any who tie with them.
 * @param {Game} game @param {number[]} totals @param {number[]} winners
 */
export function ranked(game, totals, winners) {
  /** @param {number} a @param {number} b */
  const order = (a, b) =>
    Number(winners.includes(b)) - Number(winners.includes(a)) ||
    (game.score?.sign ?? 1) * (totals[b] - totals[a]);
  const seats = [...totals.keys()].sort(order);
  return seats.map((seat) => ({ seat, place: 1 + seats.filter((x) => order(x, seat) < 0).length }));
}
