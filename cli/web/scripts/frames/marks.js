// @ts-check
// The cells to point out: those that a move has changed, and those that have won the game.

/**
 * A move that leaves the board alone, such as a pass, leaves the last one marked.
 * @param {Game} game @param {Moment} before @param {View} view @param {GameEvent[]} events
 * @returns {Map<number, string>}
 */
export function marksAfter(game, before, view, events) {
  const old = before.view;
  const changed = [...view.cells.keys()].filter((cell) => view.cells[cell] !== old.cells[cell]);
  const filled = changed.filter((cell) => view.cells[cell] >= 0);
  const placed = filled.filter((cell) => old.cells[cell] < 0);
  const counted = game.values.filter(
    (value, at) => value.is_listed && value.per === "cell" && view.values[at] !== old.values[at],
  );
  const named = events
    .filter(({ kind, template }) => kind === "move" || template.topic === "laid")
    .flatMap((event) => event.slots.flatMap((slot) => (slot.names === "cell" ? slot.values : [])));
  const marks = new Map();
  for (const { owner } of counted) marks.set(owner, "turned");
  for (const cell of changed) marks.set(cell, view.cells[cell] < 0 ? "left" : "turned");
  for (const cell of placed.length ? placed : changed.length ? filled : named)
    marks.set(cell, "last");
  for (const event of events.filter(({ kind }) => kind === "highlight")) {
    const [
      { values: cells },
      {
        values: [length],
      },
    ] = event.slots;
    for (const cell of length && game.board ? inLines(game.board, cells, length) : cells) {
      marks.set(cell, "winning");
    }
  }
  return marks.size ? marks : before.marks;
}

/** @param {Board} board @param {number[]} cells @param {number} length */
function inLines({ columns, directions }, cells, length) {
  return cells.flatMap((start) =>
    Object.values(directions).flatMap(([east, north]) => {
      const lastColumn = (start % columns) + east * (length - 1);
      const line = Array.from({ length }, (_, n) => start + n * (east + north * columns));
      const isInside = lastColumn >= 0 && lastColumn < columns;
      return isInside && line.every((cell) => cells.includes(cell)) ? line : [];
    }),
  );
}
