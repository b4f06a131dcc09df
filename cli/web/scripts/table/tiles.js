// @ts-check
// Drawing tiles. Each port of a rim is a wedge in the colour of its terrain, or else a path.

import { h } from "#table/dom.js";
import { icon } from "#table/icons.js";

/** @typedef {{ design: Design, turns: number }} Lying */

const PORTS = 12;
// Where each side's three wedges end, in degrees from the side's own corner. The middle is narrow.
const WEDGE_ENDS = [33, 57, 90];

/** @param {Game} game @param {number} face */
export const designOf = (game, face) =>
  game.board?.tiles?.designs.find((each) => each.face === face);

/**
 * By cell. Where each tile lies, and how it is turned, are the first of a game's values.
 * @param {Tiles} tiles @param {View} view @returns {Map<number, Lying>}
 */
export function laidTiles({ designs }, { values }) {
  const laid = new Map();
  designs.forEach((design, index) => {
    const [cell, way] = [values[index] ?? -1, values[designs.length + index] ?? 0];
    if (cell >= 0) laid.set(cell, { design, turns: way / 2 });
  });
  return laid;
}

/** The tile that the selection would lay, as it would lie. @param {Scene} scene @returns {Lying | null} */
export function tileInHand({ game, moment, picking }) {
  const { action, args } = picking?.favoured?.move ?? { action: null, args: [] };
  const at = action?.parameters.findIndex(({ target }) => target?.kind === "turn") ?? -1;
  if (!action || at < 0) return null;
  const named = args.filter((_, i) => action.parameters[i].kind === "card");
  const tops = moment.view.zones.flatMap(({ stack }, zone) =>
    game.zones[zone].role === "laid" ? [] : stack.slice(0, 1),
  );
  const design = [...named, ...tops].map((face) => designOf(game, face)).find(Boolean);
  return design ? { design, turns: args[at] / 2 } : null;
}

/** Those with a tile, and the free ones beside them. @param {Board} board @param {Map<number, Lying>} laid */
export function cellsInUse({ columns, cells, tiles }, laid) {
  const used = laid.size ? [...laid.keys()] : [tiles?.middle ?? 0];
  const near = new Set(
    used.flatMap((cell) => [cell, cell - 1, cell + 1, cell - columns, cell + columns]),
  );
  return cells.filter((cell) => near.has(cell));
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
 * @param {Game} game @param {Lying} lying
 * @param {(feature: number) => Markup} markFor What stands on a feature.
 */
export function tile(game, lying, markFor = () => null) {
  const [{ rim, features }, fills] = [lying.design, game.board?.tiles?.fills ?? {}];
  const beside = (/** @type {number} */ port, /** @type {number} */ step) =>
    rim[(port + step + PORTS) % PORTS];
  const isPath = (/** @type {number} */ port) =>
    port % 3 === 1 && rim[port] !== beside(port, -1) && rim[port] !== beside(port, 1);
  const stops = rim.map(
    (_, port) =>
      `${fills[isPath(port) ? rim[port - 1] : rim[port]]} 0 ${90 * Math.floor(port / 3) + WEDGE_ENDS[port % 3]}deg`,
  );
  const wedges = `conic-gradient(from ${90 * lying.turns - 45}deg, ${stops.join(", ")})`;
  /** @param {string} kind @param {number} angle @param {string} fill */
  const spoke = (kind, angle, fill = "") =>
    h(`span.${kind}`, { vars: { angle: `${angle + 90 * lying.turns}deg`, fill } });
  const paths = [...rim.keys()].filter(isPath);
  // Two features that look alike and meet at a corner are told apart by a line.
  const borders = [0, 3, 6, 9].filter(
    (port) => rim[port] !== beside(port, -1) && fills[rim[port]] === fills[beside(port, -1)],
  );
  const spans = (/** @type {number} */ feature) =>
    [1, 4].some((port) => !isPath(port) && rim[port] === feature && rim[port + 6] === feature);
  const inner = features.filter((feature) => !rim.includes(feature) || spans(feature));
  const isJunction = new Set(paths.map((port) => rim[port])).size > 1;
  const marks = features.map((feature) => {
    const emblems = game.faces[feature].marks.filter(
      ({ text, icon: name }) => name && name !== text,
    );
    const mark = markFor(feature) || emblems.map(({ icon: name }) => icon(game, name));
    const isBare = Array.isArray(mark) && !mark.length;
    return !isBare && h("span.on-tile", { vars: markAt(lying, feature) }, mark);
  });
  return h(
    "span.tile",
    { vars: { wedges } },
    borders.map((port) => spoke("border", 30 * port - 45)),
    paths.map((port) => spoke("path", 30 * (port - 1), fills[rim[port]])),
    inner.map((feature) => h("span.heart", { vars: { fill: fills[feature] } })),
    isJunction && h("span.junction"),
    marks,
  );
}
