// @ts-check
// Where a board's cells go on the screen. Row 1 is at the bottom, unless the board is turned round.

import { h } from "#table/dom.js";

const HEXAGON_ROW = Math.sqrt(3) / 2; // how far apart rows are, in cells' widths

/** @param {Board} board @param {number} cell */
export const placeOf = ({ columns }, cell) => [cell % columns, Math.floor(cell / columns)];

/** Whether the home seat's side is the top: as the layout says, or as its pieces start. @param {Scene} scene @param {Board} board */
export function isTurnedRound({ home, opening }, board) {
  const { top, bottom } = board.sides;
  if (top !== undefined || bottom !== undefined) return top === home && bottom !== home;
  const own = board.cells.filter((cell) => board.layers[opening.cells[cell]]?.owner === home);
  return (
    own.length > 1 &&
    !board.panels.length &&
    own.every((cell) => placeOf(board, cell)[1] >= board.rows / 2)
  );
}

/** `at` gives a column and row's centre, in cells' widths from the top left. @param {Board} board @param {boolean} isTurned */
export function geometry(board, isTurned) {
  const [slant, rise] = board.shape === "hexagonal" ? [0.5, HEXAGON_ROW] : [0, 1];
  const places = board.cells.map((cell) => placeOf(board, cell));
  const [across, rows] = [places.map(([c, r]) => c + r * slant), places.map(([, r]) => r)];
  const [left, right] = [Math.min(...across), Math.max(...across)];
  const [bottom, top] = board.tiles ? [Math.min(...rows), Math.max(...rows)] : [0, board.rows - 1];
  const rim = board.tiles
    ? 0
    : slant
      ? 0.8
      : Math.min(0.55, 0.1 + 0.06 * Math.max(board.columns, board.rows));
  const [width, height] = [right - left + 1 + 2 * rim, (top - bottom) * rise + 1 + 2 * rim];
  /** @param {number} column @param {number} row */
  const at = (column, row) => {
    const [x, y] = [column + row * slant - left + 0.5 + rim, (top - row) * rise + 0.5 + rim];
    return isTurned ? { x: width - x, y: height - y } : { x, y };
  };
  return { rim, width, height, at, isTurned };
}

/**
 * Each column's letter goes by its lowest cell, and each row's number by its first.
 * @param {Game} game @param {Board} board @param {ReturnType<typeof geometry>} shape
 */
export function coordinates(game, board, shape) {
  const [isHexagonal, edge] = [board.shape === "hexagonal", 0.5 + shape.rim / 2];
  const labels = new Map();
  for (const cell of board.cells) {
    const [column, row] = placeOf(board, cell);
    const [, panel = "", letter, number] = /^(.* )?(\D+)(\d+)$/.exec(game.names.cell[cell]) ?? [];
    const left = board.panels.find((each) => `${each.label} ` === panel)?.left ?? 0;
    const under = shape.at(column, isHexagonal ? row - 0.95 : -edge);
    const before = shape.at(isHexagonal ? column - 0.77 : left - edge, row);
    if (!labels.has(panel + letter)) labels.set(panel + letter, [letter, under]);
    if (!labels.has(panel + number)) labels.set(panel + number, [number, before]);
  }
  const titles = board.panels.map((each) => [
    each.label,
    shape.at(each.left + (each.columns - 1) / 2, each.rows - 1 + edge),
  ]);
  return [...labels.values(), ...titles].map(([text, vars]) =>
    h("span.coordinate", { vars, "aria-hidden": true }, text),
  );
}

/**
 * A stud in a seat's colour outside each cell of the sides that are its own.
 * @param {Game} game @param {Board} board @param {ReturnType<typeof geometry>} shape
 */
export function sides(game, board, shape) {
  /** @type {Record<string, number[]>} */
  const outwards = { top: [0, 1], bottom: [0, -1], left: [-1, 0], right: [1, 0] };
  return Object.entries(board.sides).flatMap(([side, seat]) => {
    const [east, north] = outwards[side];
    return board.cells
      .map((cell) => placeOf(board, cell))
      .filter(
        ([c, r]) =>
          c + east < 0 || c + east >= board.columns || r + north < 0 || r + north >= board.rows,
      )
      .map(([c, r]) =>
        h("span.side", {
          vars: { ...shape.at(c + east * 0.22, r + north * 0.22), fill: game.seats[seat].fill },
        }),
      );
  });
}
