// @ts-check
// Reading one viewer's picture of a position, in the order that interpreter/kernel/view.py gives.

/** @param {Game} game @param {number} mask */
const seatsIn = (game, mask) => [...game.seats.keys()].filter((seat) => (mask >> seat) & 1);

/** @param {Game} game @param {number[]} emitted @returns {View} */
export function readView(game, emitted) {
  let at = 0;
  const next = () => emitted[at++];
  const take = (/** @type {number} */ count) => emitted.slice(at, (at += count));
  const [toMove, ending, winners, round, direction, out, hasScores] = take(7);
  const scores = hasScores ? take(game.players) : null;
  const zones = game.zones.map(({ isPile, isClued }) => {
    const size = next();
    const [stack, known] = [isPile ? take(size) : [], take(next())];
    return { size, stack, known, possible: isClued ? take(next()) : [] };
  });
  const values = game.values.map(() => (next() ? next() : null));
  const begun = game.hasPicks ? next() : 0;
  const picked = game.hasPicks ? take(next()) : [];
  return {
    toMove: ending ? -1 : toMove,
    ending: ending ? game.endings[ending - 1] : null,
    winners: seatsIn(game, winners),
    out: seatsIn(game, out),
    cells: emitted.slice(at),
    round,
    direction,
    scores,
    zones,
    values,
    begun,
    picked,
  };
}

/** @param {ZoneView} zone */
export const facesIn = (zone) => [...zone.stack.filter((face) => face >= 0), ...zone.known];

/** Whether a zone or counter is a seat's, or its team's. @param {Game} game @param {Place} place @param {number} seat */
export const belongsTo = (game, { per, owner }, seat) =>
  (per === "player" && owner === seat) || (per === "team" && owner === game.seats[seat]?.team);

/** The named value, card or cell that a place is for. @param {Place} place */
export const thingOf = (place) => place.second ?? place;
