// What the browser keeps between visits. Where it keeps nothing, the game still plays.

import { PAGE } from "./game.js";

const GAME_PREFIX = "nightdsl game ";
const GAME_KEY = GAME_PREFIX + PAGE.key;
const LARGEST_KEPT = 1_000_000; // A game that is longer might push out all the others in vain.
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

// Those of every page, the most recent first.
export function everyKeptRecord() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME_PREFIX));
    return keys.map(recall).sort().reverse();
  } catch {
    return [];
  }
}

// Pages on the disk may all share one store. When it is full, the longest untouched game gives way.
// Each begins with its date, as a comment, so that the oldest sorts first.
export function keepRecord(text) {
  const dated = `# ${new Date().toISOString()}\n${text}`;
  while (!keep(GAME_KEY, dated)) {
    try {
      const others = Object.keys(localStorage).filter(
        (key) => key.startsWith(GAME_PREFIX) && key !== GAME_KEY,
      );
      if (!others.length || dated.length > LARGEST_KEPT) return false;
      localStorage.removeItem(others.reduce((a, b) => (recall(a) < recall(b) ? a : b)));
    } catch {
      return false;
    }
  }
  return true;
}

// Milliseconds before a bot's move, so that people can follow the game.
export const PACES = [
  [1500, "Slow"],
  [800, "Normal"],
  [300, "Quick"],
  [0, "No waiting"],
];
let pace = PACES.find(([wait]) => String(wait) === recall(PACE_KEY))?.[0] ?? PACES[1][0];

export const currentPace = () => pace;

export function setPace(wait) {
  pace = wait;
  keep(PACE_KEY, wait);
}
