// @ts-check
// What the browser keeps between visits. Where it keeps nothing, the game still plays.
//
// Each game has a key of its own, and is its record after a comment with the date. Release 0.1.0
// kept one game for each page, in the same way but for the last part of the key.

import { PAGE } from "#local/game.js";
import { ifAllowed } from "#table/settings.js";

const GAMES = "nightdsl game ";
const SCREEN = `nightdsl screen ${PAGE.key}`;

/** @typedef {{ key: string, text: string, date: Date, isOwn: boolean, isFromFirstRelease: boolean }} Kept */

/**
 * Those of every page, since pages on the disk may share one store. The latest is first.
 * @returns {Kept[]}
 */
export function keptGames() {
  const entries = ifAllowed(() => Object.entries(localStorage)) ?? [];
  return entries
    .filter(([key]) => key.startsWith(GAMES))
    .map(([key, text]) => {
      const date = new Date(Date.parse(text.slice(2, text.indexOf("\n"))) || 0);
      const isFromFirstRelease = !key.slice(GAMES.length).includes(" ");
      return { key, text, date, isOwn: key.startsWith(GAMES + PAGE.key), isFromFirstRelease };
    })
    .sort((a, b) => b.date.getTime() - a.date.getTime());
}

export const forget = (/** @type {string} */ key) => ifAllowed(() => localStorage.removeItem(key));

/** Where one game is kept. It only ever writes over what it has itself read or written. */
export class Shelf {
  /** @param {Kept | null} kept */
  constructor(kept = null) {
    this.key = kept?.isOwn ? kept.key : "";
    this.text = kept?.text ?? "";
    this.isWorking = true;
  }

  /** Whether another tab has played on in this game. */
  get isStale() {
    const now = this.key && ifAllowed(() => localStorage.getItem(this.key));
    return Boolean(now) && now !== this.text;
  }

  get isFull() {
    return !this.isWorking && keptGames().length > 0;
  }

  /** @param {string} record */
  keep(record) {
    if (!this.key || this.isStale) {
      this.key = `${GAMES}${PAGE.key} ${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    }
    const text = `# ${new Date().toISOString()}\n${record}`;
    this.isWorking = ifAllowed(() => localStorage.setItem(this.key, text)) !== null;
    if (this.isWorking) this.text = text;
  }
}

/**
 * What this tab was showing, for after a reload.
 * @typedef {{ game?: string, round?: number, record?: string, position?: number, viewer?: number }} Bookmark
 * @returns {Bookmark}
 */
export const bookmark = () =>
  ifAllowed(() => JSON.parse(sessionStorage.getItem(SCREEN) ?? "")) ?? {};

/** @param {Bookmark} changes */
export function setBookmark(changes) {
  const text = JSON.stringify({ ...bookmark(), ...changes });
  ifAllowed(() => sessionStorage.setItem(SCREEN, text));
}
