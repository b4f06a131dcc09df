// @ts-check
// How long each moment stays on the table, as a multiple of the pace.

const DETAIL = 0.45;
const MOST_ON_DETAILS = 4; // for one frame, however many it has
const LETTERS = 60; // that can be read in one pace

/** @param {Game} game @param {Moment} moment @param {number} viewer @param {number} moments In its frame. */
export function timeFor(game, { lines, flights, gains }, viewer, moments) {
  const isTurnedUp = flights.some(
    ({ to, faces }) =>
      game.zones[to].per === "game" && faces.length === 1 && game.faces[faces[0]]?.text,
  );
  const [first] = lines;
  if (first?.kind === "move" && first.seat === viewer) return DETAIL;
  if (isTurnedUp) return 2;
  if (!first) return 0;
  if (first.kind === "detail" && !gains.length) return Math.min(DETAIL, MOST_ON_DETAILS / moments);
  return Math.min(2.5, Math.max(1, first.text.length / LETTERS));
}

/** A new deal wipes the table, so play stops to say how the last one ended. @param {Moment[]} later */
export const isDealtAfresh = (later) =>
  later.some(({ flights }) => flights.length > 0) && !later.at(-1)?.view.ending;
