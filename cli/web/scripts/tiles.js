// @ts-check
// Drawing tiles. Each port of a rim is a wedge in the colour of its terrain.

import { seatBadge } from "./badges.js";
import { terrainFill } from "./colours.js";
import { h } from "./dom.js";

/**
 * @typedef {{ face: number, rim: number[], features: number[] }} Design
 * @typedef {{ design: Design, turns: number }} Lying
 * @typedef {{ middle: number, designs: Design[], terrains: Record<number, string> }} Tiles
 * @typedef {{ per: string, owner: number, role: string, is_listed: boolean }} Declared
 * @typedef {{ columns: number, cells: number[], tiles: Tiles }} Board
 * @typedef {{ board: Board, values: Declared[], names: { card: Record<number, string> } }} Game
 */

const PORTS = 12;
// Where each side's three wedges end, in degrees from the side's own corner. The middle is narrow.
const WEDGE_ENDS = [33, 57, 90];

/**
 * By cell. Where each tile lies, and how it is turned, are the first of a game's values.
 * @param {Game} game
 * @param {number[]} values
 * @returns {Map<number, Lying>}
 */
export function laidTiles({ board: { tiles } }, values) {
  const laid = new Map();
  tiles.designs.forEach((design, index) => {
    const turns = values[tiles.designs.length + index] / 2;
    if (values[index] >= 0) laid.set(values[index], { design, turns });
  });
  return laid;
}

/**
 * The smallest rectangle of cells that leaves a free one round every tile.
 * @param {Board} board
 * @param {Map<number, Lying>} laid
 */
export function cellsInUse({ columns, cells, tiles }, laid) {
  const used = laid.size ? [...laid.keys()] : [tiles.middle];
  /** @param {(cell: number) => number} along */
  const isNear = (along) => {
    const [low, high] = [Math.min(...used.map(along)), Math.max(...used.map(along))];
    return (/** @type {number} */ cell) => low - 1 <= along(cell) && along(cell) <= high + 1;
  };
  return cells
    .filter(isNear((cell) => cell % columns))
    .filter(isNear((cell) => Math.floor(cell / columns)));
}

/**
 * Where a mark on a feature goes, as parts of the tile's width from its middle.
 * @param {Lying} lying
 * @param {number} feature
 */
function markAt({ design, turns }, feature) {
  const ports = [...design.rim.keys()].filter((port) => design.rim[port] === feature);
  if (!ports.length) return { across: 0, down: 0 };
  const port = (ports[Math.floor(ports.length / 2)] + 3 * turns) % PORTS;
  const angle = ((port - 1) * 2 * Math.PI) / PORTS;
  return { across: 0.33 * Math.sin(angle), down: -0.33 * Math.cos(angle) };
}

/**
 * @param {Game} game
 * @param {Lying} lying
 * @param {(feature: number) => unknown} [markFor] What stands on a feature.
 */
export function tileElement(game, lying, markFor = () => null) {
  const { rim, features } = lying.design;
  const fill = (/** @type {number} */ feature) =>
    terrainFill(game, game.board.tiles.terrains[feature]);
  const stops = rim.map(
    (feature, port) => `${fill(feature)} 0 ${90 * Math.floor(port / 3) + WEDGE_ENDS[port % 3]}deg`,
  );
  const wedges = `conic-gradient(from ${90 * lying.turns - 45}deg, ${stops.join(", ")})`;
  const inner = features.filter((feature) => !rim.includes(feature));
  const marks = features.map((feature) => {
    const mark = markFor(feature);
    return mark && h("span.on-tile", { vars: markAt(lying, feature) }, mark);
  });
  const hearts = inner.map((feature) => h("span.heart", { vars: { fill: fill(feature) } }));
  return h("span.tile", { vars: { wedges } }, hearts, marks);
}

/**
 * With the players that markers on its features are on, and the names of those on offer.
 * @param {Game} game
 * @param {number[]} values
 * @param {Lying} lying
 * @param {number[]} offered Faces.
 */
export function laidTileElement(game, values, lying, offered) {
  return tileElement(game, lying, (feature) => {
    if (offered.includes(feature)) return h("b", {}, game.names.card[feature].split(" ").at(-1));
    const marker = game.values.findIndex(
      ({ per, owner, role, is_listed: isListed }, index) =>
        per === "card" && owner === feature && role === "player" && isListed && values[index] >= 0,
    );
    return marker >= 0 && values[marker] !== null && seatBadge(game, values[marker]);
  });
}
