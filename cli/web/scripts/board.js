// Drawing the board. Row 1 is at the bottom, and the arrow keys move among the cells.

import { pieceElement } from "./badges.js";
import { h, withKey } from "./dom.js";
import { cellPick } from "./picking.js";
import { cellsInUse, laidTileElement, laidTiles } from "./tiles.js";
import { countersOn, valuesOf } from "./values.js";
import { spaced } from "./words.js";

const HEXAGON_ROW = Math.sqrt(3) / 2; // how far apart rows are, in cells' widths
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const MARK_WORDS = { last: "last move", left: "just left", turned: "just changed" };

let focusedCell = null; // The board is one stop for Tab, at the cell that last had the focus.

const placeOf = (board, cell) => [cell % board.columns, Math.floor(cell / board.columns)];

// Where the centre of a column and row is, in cells' widths from the top left.
function geometry(board) {
  const [slant, rise] = board.shape === "hexagonal" ? [0.5, HEXAGON_ROW] : [0, 1];
  const across = board.cells.map((cell) => placeOf(board, cell)).map(([c, r]) => c + r * slant);
  const [left, right] = [Math.min(...across), Math.max(...across)];
  const rows = board.cells.map((cell) => placeOf(board, cell)[1]);
  const [bottom, top] = board.tiles ? [Math.min(...rows), Math.max(...rows)] : [0, board.rows - 1];
  const rim = slant ? 0.8 : Math.min(0.55, 0.1 + 0.06 * Math.max(board.columns, board.rows));
  return {
    rim,
    bottom,
    left: board.tiles ? left : 0,
    width: right - left + 1 + 2 * rim,
    height: (top - bottom) * rise + 1 + 2 * rim,
    at: (column, row) => ({
      x: column + row * slant - left + 0.5 + rim,
      y: (top - row) * rise + 0.5 + rim,
    }),
  };
}

function moveFocus(event, board, cell) {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  let [column, row] = placeOf(board, cell);
  do {
    [column, row] = [column + way[0], row + way[1]];
    if (column < 0 || column >= board.columns || row < 0 || row >= board.rows) return;
  } while (!board.cells.includes(row * board.columns + column));
  const next = withKey(
    event.currentTarget.parentElement,
    cellPick(row * board.columns + column).id,
  );
  event.currentTarget.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

function cellElement(scene, board, cell, shape, isTabStop) {
  const { game, frame, picking } = scene;
  const tile = board.laid?.get(cell);
  const [column, row] = placeOf(board, cell);
  const [pick, layer, mark] = [cellPick(cell), frame.view.cells[cell], frame.marks.get(cell)];
  const [isLegal, isSelected] = [picking?.isOpen(pick), picking?.isSelected(pick)];
  const { name, owner = null } = board.layers[layer] ?? {};
  const whose = owner === null ? "" : `${game.seats[owner].name}'s `;
  const markers = valuesOf(scene, ({ role }, value) => role === "cell" && value === cell).map(
    (index) => game.names.value[index],
  );
  const counters = countersOn(scene, "cell", cell);
  const piece = tile ? game.names.card[tile.design.face] : name && whose + spaced(name);
  const holds = piece ? [piece] : counters.length ? [] : ["empty"];
  const words = [
    game.names.cell[cell],
    ...holds,
    ...counters.map((each) => each.words),
    ...markers,
  ];
  const label = [...words, MARK_WORDS[mark], isLegal && "legal"].filter(Boolean).join(", ");
  const isDark = board.isChequered && (column + row) % 2 === 0;
  return h(
    "button.cell",
    {
      type: "button",
      class: [
        isLegal && "legal",
        mark,
        isDark && "dark",
        frame.changed.includes(cell) && "changed",
      ],
      vars: shape.at(column, row),
      title: words.join(", "),
      tabindex: isTabStop ? 0 : -1,
      "aria-label": label,
      "aria-pressed": isSelected && "true",
      "data-key": pick.id,
      "data-cell": game.names.cell[cell],
      onclick: () => picking?.usesBoard && scene.pick(() => picking.clickCell(cell)),
      onfocus: () => (focusedCell = cell),
      onkeydown: (event) => moveFocus(event, board, cell),
    },
    tile
      ? laidTileElement(game, frame.view.values, tile, picking?.tray ?? [])
      : name && pieceElement(game, layer),
    counters.length > 0 &&
      h(
        "span.amounts",
        {},
        counters.map((each) => h("span", {}, counters.length > 1 ? each.words : each.brief)),
      ),
    markers.length > 0 && mark !== "last" && h("span.pin", {}, markers.join(", ")),
  );
}

// Each column's letter goes under its lowest cell, and each row's number before its first.
function coordinates(game, board, shape) {
  const isHexagonal = board.shape === "hexagonal";
  const edge = 0.5 + shape.rim / 2;
  const [letters, numbers] = [new Map(), new Map()];
  for (const cell of board.cells) {
    const [column, row] = placeOf(board, cell);
    const [, panel, letter, number] = /^(.* )?(\D+)(\d+)$/.exec(game.names.cell[cell]);
    const left = board.panels.find((each) => `${each.label} ` === panel)?.left ?? shape.left;
    const under = shape.at(column, isHexagonal ? row - 0.95 : shape.bottom - edge);
    const before = shape.at(isHexagonal ? column - 0.77 : left - edge, row);
    if (!letters.has(panel + letter)) letters.set(panel + letter, [letter, under]);
    if (!numbers.has(panel + number)) numbers.set(panel + number, [number, before]);
  }
  const titles = board.panels.map((each) => [
    each.label,
    shape.at(each.left + (each.columns - 1) / 2, each.rows - 1 + edge),
  ]);
  const label = ([text, vars]) => h("span.coordinate", { vars, "aria-hidden": "true" }, text);
  return [...letters.values(), ...numbers.values(), ...titles].map(label);
}

export function boardElement(scene) {
  let { board } = scene.game;
  if (board.tiles) {
    const laid = laidTiles(scene.game, scene.frame.view.values);
    board = { ...board, laid, cells: cellsInUse(board, laid) };
  }
  const shape = geometry(board);
  const legal = board.cells.find((cell) => scene.picking?.isOpen(cellPick(cell)));
  const stop = board.cells.includes(focusedCell) ? focusedCell : (legal ?? board.cells[0]);
  const vars = { width: shape.width, height: shape.height };
  return h(
    ".board-room",
    { vars },
    h(
      `.board.${board.shape}`,
      {
        role: "group",
        "aria-label": spaced(board.name),
        class: [scene.picking?.usesBoard && "live"],
      },
      coordinates(scene.game, board, shape),
      board.cells.map((cell) => cellElement(scene, board, cell, shape, cell === stop)),
    ),
  );
}
