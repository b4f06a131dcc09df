// What the exporter put in the page: see description.py and page.py.

import { Machine } from "#local/machine.js";

/** @type {PageData} */
export const PAGE = JSON.parse(document.getElementById("game").textContent);
export const PLAYER_COUNTS = Object.keys(PAGE.tables).map(Number);

const loadedGames = new Map();

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function unpackGame(table) {
  const game = await unpacked(table.description).json();
  const wasm = await unpacked(table.wasm).arrayBuffer();
  const { module, instance } = await WebAssembly.instantiate(wasm);
  const players = game.seats.length;
  const machine = new Machine(instance, game.memory);
  const viewers = { onlooker: players, narrator: players + 1 };
  return { ...game, ...viewers, wasm, module, machine, players, pictures: PAGE.pictures };
}

/** @returns {Promise<LocalGame>} */
export function gameFor(players) {
  if (!loadedGames.has(players)) loadedGames.set(players, unpackGame(PAGE.tables[players]));
  return loadedGames.get(players);
}
