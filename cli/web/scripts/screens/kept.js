// @ts-check
// Which of the games that the browser has kept belong to this page, or to another edition of it.

import { summaryOf } from "#local/record.js";
import { keptGames } from "#local/storage.js";

/** @typedef {import("#local/storage.js").Kept & { players: number, moves: number, isOver: boolean }} Listed */

/** The latest is first. One that cannot be read is passed over, and left as it is. @returns {Promise<Listed[]>} */
export async function gamesKeptHere() {
  const listed = keptGames().map(async (kept) => {
    const summary = await summaryOf(kept.text).catch(() => null);
    return summary ? [{ ...kept, ...summary }] : [];
  });
  return (await Promise.all(listed)).flat();
}
