// @ts-check
// What one browser remembers of its user's wishes. Where it may keep nothing, they last the visit.

import { dropdown, h } from "#table/dom.js";

/** Milliseconds for which a move is shown, so that people can follow the game. @type {[number, string][]} */
const PACES = [
  [1500, "Slow"],
  [800, "Normal"],
  [300, "Quick"],
  [0, "No waiting"],
];

/** @type {Record<string, string>} */
const settings = {};

/** @template T @param {() => T} use @returns {T | null} */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} name */
export const setting = (name) =>
  settings[name] ?? ifAllowed(() => localStorage.getItem(`nightdsl ${name}`));

/** Whether it will outlast the visit. @param {string} name @param {string | number} value */
export function setSetting(name, value) {
  settings[name] = String(value);
  return ifAllowed(() => localStorage.setItem(`nightdsl ${name}`, settings[name])) !== null;
}

export const currentPace = () =>
  (PACES.find(([wait]) => String(wait) === setting("pace")) ?? PACES[1])[0];

export const paceField = () =>
  h(
    "label.row",
    {},
    "Pace",
    dropdown(PACES, currentPace(), (wait) => setSetting("pace", wait)),
  );
