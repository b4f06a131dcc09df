// @ts-check
// Drawing the middle of the table, in the layout's rows. What that leaves out goes below them.

import { TRAY } from "#choosing/targets.js";
import { thingOf } from "#frames/view.js";
import { grouped, without } from "#frames/words.js";
import { boards, featureNumber } from "#table/board.js";
import { cardRow } from "#table/cards.js";
import { counters } from "#table/counters.js";
import { h } from "#table/dom.js";
import { inOrder } from "#table/faces.js";
import { gameMap } from "#table/map.js";
import { pits, pitsIn } from "#table/pits.js";
import { isOnRing, ring } from "#table/ring.js";
import { sheet } from "#table/sheet.js";
import { valuesWhere } from "#table/values.js";
import { isOnShow, isShared, zone } from "#table/zones.js";

/**
 * `line` is the named value that a zone is for. Zones for the same one lie together.
 * @typedef {{ names: string[], drawn: Markup, isLarge?: boolean, isLast?: boolean, line?: string }} Thing
 */

/** @param {Scene} scene @returns {Thing[]} */
function thingsOn(scene) {
  const { game } = scene;
  const { board, map, values } = game;
  const byName = (/** @type {number[]} */ indexes) => [
    ...grouped(indexes, (at) => values[at].name),
  ];
  // A marker on a player or a cell is drawn there, and so is a counter on a card or a cell.
  const loose = valuesWhere(scene, (declared, value) => {
    const { per, role, second, shape } = declared;
    if (!isShared(declared) || shape === "sheet" || isOnRing(game, declared)) return false;
    if (role === "cell" && !second) return value === null;
    return per === "value" || second || (per === "game" && (value === null || role !== "player"));
  });
  const rings = byName(valuesWhere(scene, (value) => isOnRing(game, value)));
  const sheets = grouped(
    valuesWhere(scene, ({ shape }) => shape === "sheet"),
    (at) => thingOf(values[at]).owner_names,
  );
  const zones = [...game.zones.keys()].filter(
    (at) => game.zones[at].per !== "player" && isOnShow(scene, at),
  );
  const lineOf = (/** @type {Zone} */ { per, owner_names: names, owner }) =>
    per === "value" ? `${names} ${owner}` : "";
  return [
    ...(board
      ? [
          {
            names: [board.name, board.tiles?.kind ?? ""],
            drawn: boards(scene, board),
            isLarge: true,
          },
        ]
      : []),
    ...(map ? [{ names: [map.name], drawn: gameMap(scene, map), isLarge: true }] : []),
    ...rings.map(([name, own]) => ({ names: [name], drawn: ring(scene, own), isLarge: true })),
    ...[...sheets.values()].map((own) => ({
      names: own.map((at) => values[at].name),
      drawn: sheet(scene, own),
      isLast: true,
      isLarge: true,
    })),
    ...zones.map((at) => ({
      names: [game.zones[at].name],
      drawn: zone(scene, at),
      line: lineOf(game.zones[at]),
    })),
    ...byName(loose).map(([name, own]) => ({ names: [name], drawn: counters(scene, own) })),
  ];
}

/** Several zones that are each for the same named values make a line for each value. @param {Thing[]} row */
function drawRow(row) {
  const lined = row.filter(({ line }) => line);
  const lines = [...grouped(lined, ({ line }) => line).values()].reverse();
  const isBlock = lines.length > 1 && lines.every((own) => own.length > 1);
  const block = h(
    ".lines",
    {},
    lines.map((own) =>
      h(
        ".zones",
        {},
        own.map(({ drawn }) => drawn),
      ),
    ),
  );
  const things = row.map((thing) =>
    isBlock && thing.line ? thing === lined[0] && block : thing.drawn,
  );
  return h(".table-row", { class: [row.some(({ isLarge }) => isLarge) && "large"] }, things);
}

/** @param {Scene} scene */
export function middle(scene) {
  const { game, picking } = scene;
  const things = thingsOn(scene);
  const placed = game.rows.map((names) =>
    names.flatMap((name) => things.filter((thing) => thing.names.includes(name))),
  );
  const rest = without(things, placed.flat());
  const rows = [
    ...rest.filter(({ isLarge, isLast }) => isLarge && !isLast).map((thing) => [thing]),
    ...placed,
    rest.filter(({ isLarge }) => !isLarge),
    ...rest.filter(({ isLast }) => isLast).map((thing) => [thing]),
  ].filter((row) => row.length);
  const fixed = pitsIn(scene);
  const tray = without(picking?.tray ?? [], fixed).filter((face) => !featureNumber(scene, face));
  const isWordy = game.faces.some(({ text, marks }) => text || marks.length > 2);
  return h(
    "section.middle-table",
    { "aria-label": "Table", class: [isWordy && "roomy"] },
    pits(scene, fixed),
    rows.map(drawRow),
    tray.length > 0 && h(".zone.tray.live", {}, cardRow(scene, TRAY, inOrder(game, tray))),
  );
}
