// @ts-check
// Drawing the board, with its pieces, tiles and counters. The arrow keys move among the cells.

import { TRAY, cardId } from "#choosing/targets.js";
import { grouped, nameOf } from "#frames/words.js";
import { around, find, h } from "#table/dom.js";
import { coordinates, geometry, isTurnedRound, placeOf, sides } from "#table/grid.js";
import { icon, pictureOf, piece, seatBadge } from "#table/icons.js";
import { pressable } from "#table/pressing.js";
import { cellsInUse, laidTiles, tile, tileInHand } from "#table/tiles.js";
import { isBlank, needsOwnBoard, valuesWhere, wordsFor } from "#table/values.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, string>} */
const MARK_WORDS = {
  last: "last move",
  left: "just left",
  turned: "just changed",
  winning: "winning",
};

let focusedCell = -1; // A board is one stop for Tab, at the cell that last had the focus.

/** @param {KeyboardEvent} event @param {Board} board @param {number} cell @param {number} sign */
function moveFocus(event, board, cell, sign) {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  let [column, row] = placeOf(board, cell);
  do {
    [column, row] = [column + sign * way[0], row + sign * way[1]];
    if (column < 0 || column >= board.columns || row < 0 || row >= board.rows) return;
  } while (!board.cells.includes(row * board.columns + column));
  const next = find(
    `[data-key="cell ${row * board.columns + column}"]`,
    around(".board", event.target) ?? document,
  );
  around(".cell", event.target)?.setAttribute("tabindex", "-1");
  next?.setAttribute("tabindex", "0");
  next?.focus();
}

/** The number by which a feature on offer is known, on its tile and on its button. @param {Scene} scene @param {number} face */
export const featureNumber = ({ game, picking }, face) =>
  game.board?.tiles?.fills[face] ? (picking?.tray.indexOf(face) ?? -1) + 1 : 0;

/** What stands on each feature of a tile, or the number by which to choose it. @param {Scene} scene */
function featureMarks(scene) {
  const { game, moment, picking } = scene;
  const manned = valuesWhere(
    scene,
    ({ per, role }, value) => per === "card" && role === "player" && (value ?? -1) >= 0,
  );
  const seats = new Map(
    manned.map((index) => [game.values[index].owner, moment.view.values[index] ?? 0]),
  );
  const offered = picking?.tray ?? [];
  return (/** @type {number} */ feature) => {
    const seat = seats.get(feature);
    if (!picking || !offered.includes(feature)) return seat !== undefined && seatBadge(game, seat);
    const { onClick, ...props } = pressable(picking, cardId(TRAY, feature));
    const press = (/** @type {Event} */ event) => (event.stopPropagation(), onClick());
    return h("b", { ...props, onClick: press }, featureNumber(scene, feature));
  };
}

/**
 * @param {Scene} scene @param {Board} board
 * @param {{ label: string, shown: number[], isMain: boolean }} plan `shown` are the values on it.
 */
function drawn(scene, board, { label, shown, isMain }) {
  const { game, moment } = scene;
  const { values, cells } = moment.view;
  const picking = isMain && scene.picking?.usesBoard ? scene.picking : null;
  const laid = board.tiles ? laidTiles(board.tiles, moment.view) : new Map();
  if (board.tiles) board = { ...board, cells: cellsInUse(board, laid) };
  const [shape, markFor, inHand] = [
    geometry(board, isTurnedRound(scene, board)),
    featureMarks(scene),
    tileInHand(scene),
  ];
  const isPin = (/** @type {number} */ at) => game.values[at].role === "cell";
  const cellOf = (/** @type {number} */ at) =>
    isPin(at) ? values[at] : (game.values[at].second ?? game.values[at]).owner;
  const byCell = grouped(
    shown.filter((at) => !isBlank(scene, at)),
    cellOf,
  );
  const pinName = (/** @type {number} */ at) => {
    const { second, label, per } = game.values[at];
    return second
      ? nameOf(game, second.owner_names, second.owner)
      : per === "game"
        ? label
        : game.names.value[at];
  };
  const legal = board.cells.find((cell) => picking?.isOpen(`cell ${cell}`));
  const stop = board.cells.includes(focusedCell) ? focusedCell : (legal ?? board.cells[0]);

  const drawCell = (/** @type {number} */ cell) => {
    const [id, [column, row], own] = [`cell ${cell}`, placeOf(board, cell), byCell.get(cell) ?? []];
    const mark =
      needsOwnBoard(game, game.values[shown[0]] ?? {}) && !own.length
        ? ""
        : (moment.marks.get(cell) ?? "");
    const [isLegal, isSelected] = [picking?.isOpen(id), picking?.count(id)];
    const [layer, lying] = [
      board.layers[cells[cell]],
      laid.get(cell) ?? (isSelected ? inHand : null),
    ];
    const pins = own.filter(isPin).map(pinName);
    const amounts = own.filter((at) => !isPin(at)).map((at) => wordsFor(scene, at));
    const whose = layer && layer.owner !== null ? `${game.seats[layer.owner].label}'s ` : "";
    const thing = lying ? game.names.card[lying.design.face] : layer && whose + layer.label;
    const holds = [thing, ...amounts.map(({ words }) => words), ...pins].filter(Boolean);
    const words = [game.names.cell[cell], ...(holds.length ? holds : ["empty"])];
    const amount = (/** @type {(typeof amounts)[0]} */ { brief, words }) =>
      icon(game, brief) ?? h("span", {}, amounts.length > 1 ? words : brief);
    return h(
      "button.cell",
      {
        key: cell,
        class: [isLegal && "legal", mark, board.isChequered && (column + row) % 2 === 0 && "dark"],
        vars: shape.at(column, row),
        title: words.join(", "),
        tabindex: cell === stop ? 0 : -1,
        "aria-label": [...words, MARK_WORDS[mark], isLegal && "legal"].filter(Boolean).join(", "),
        "aria-pressed": isSelected ? true : undefined,
        "data-key": isMain ? id : undefined,
        "data-cell": game.names.cell[cell],
        onClick: () => picking?.press(id, Boolean(isSelected) && !picking.next.has(id)),
        onFocus: () => (focusedCell = cell),
        onKeyDown: (/** @type {KeyboardEvent} */ event) =>
          moveFocus(event, board, cell, shape.isTurned ? -1 : 1),
      },
      lying ? tile(game, lying, markFor) : layer && piece(game, board, cells[cell]),
      amounts.length > 0 && h("span.amounts", {}, amounts.map(amount)),
      pins.length > 0 && (mark !== "last" || !layer) && h("span.pin", {}, pins.join(", ")),
    );
  };
  return h(
    ".board-room",
    {
      key: label,
      class: [!isMain && "lesser", board.tiles && "tiled"],
      vars: { width: shape.width, height: shape.height, rim: shape.rim },
    },
    h(
      ".board-fit",
      {},
      h(
        `.board.${board.shape}`,
        { role: "group", "aria-label": label, class: [board.picture !== null && "pictured"] },
        pictureOf(game, board.picture),
        sides(game, board, shape),
        !board.tiles && coordinates(game, board, shape),
        board.cells
          .filter((cell) => isMain || board.shape !== "square" || byCell.has(cell))
          .map(drawCell),
      ),
    ),
  );
}

/** What each seat has on every cell is drawn on a board of its own. @param {Scene} scene @param {Board} board */
export function boards(scene, board) {
  const { game, moment, home } = scene;
  const shared = valuesWhere(
    scene,
    ({ per, role, second }) => !second && (per === "cell" || role === "cell"),
  );
  const separate = valuesWhere(
    scene,
    (declared, value) => needsOwnBoard(game, declared) && value !== null,
  );
  const plans = [
    ...grouped(
      separate,
      (at) => `${game.seats[game.values[at].owner].label}'s ${game.values[at].label}`,
    ),
  ];
  if (!plans.length)
    return drawn(scene, board, { label: board.label, shown: shared, isMain: true });
  // The one to press is the home seat's: that of its markers until they are all placed.
  const own = plans.filter(([, [first]]) => game.values[first].owner === home);
  const isUnplaced = (/** @type {number} */ at) =>
    game.values[at].role === "cell" && moment.view.values[at] === -1;
  const main =
    own.find(([, all]) => all.some(isUnplaced)) ??
    own.findLast(([, [at]]) => game.values[at].role !== "cell") ??
    plans[0];
  const captioned = (/** @type {[string, number[]]} */ plan) =>
    h(
      ".captioned",
      { key: plan[0] },
      drawn(scene, board, {
        label: plan[0],
        shown: [...plan[1], ...shared],
        isMain: plan === main,
      }),
      h("span.label", {}, plan[0]),
    );
  return h(
    ".boards",
    {},
    captioned(main),
    h(".others", {}, plans.filter((plan) => plan !== main).map(captioned)),
  );
}
