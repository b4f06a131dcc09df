// What the browser keeps between visits. Where it keeps nothing, the game still plays.

import { PAGE } from "./game.js";

const GAME_KEY = `nightdsl game ${PAGE.key}`;
const PACE_KEY = "nightdsl pace";

function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function keep(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export const keptRecord = () => recall(GAME_KEY);
export const keepRecord = (text) => keep(GAME_KEY, text);

// Milliseconds before a bot's move, so that people can follow the game.
export const PACES = [[1500, "Slow"], [800, "Normal"], [300, "Quick"], [0, "No waiting"]];
let pace = PACES.find(([wait]) => String(wait) === recall(PACE_KEY))?.[0] ?? PACES[1][0];

export const currentPace = () => pace;

export function setPace(wait) {
  pace = wait;
  keep(PACE_KEY, wait);
}
