// Reading one viewer's picture of a position, in the order that interpreter/kernel/view.py gives.

const seatsIn = (game, mask) => [...game.seats.keys()].filter((seat) => (mask >> seat) & 1);

export function readView(game, emitted) {
  let at = 0;
  const next = () => emitted[at++];
  const take = (count) => emitted.slice(at, (at += count));
  const [toMove, ending, winners, round, direction, out, hasScores] = take(7);
  const scores = hasScores ? take(game.players) : null;
  const zones = game.zones.map(({ isPile, isClued }) => {
    const size = next();
    // `stack` is a pile from the top, with -1 where unknown. `known` are the other known cards.
    const [stack, known] = [isPile ? take(size) : [], take(next())];
    return { size, stack, known, possible: isClued ? take(next()) : [] };
  });
  const values = game.values.map(() => (next() ? next() : null));
  // The move whose things are being picked, or 0, and their indexes. Only the mover is told.
  const [begun, picked] = game.hasPicks ? [next(), take(next())] : [0, []];
  return {
    toMove: ending ? -1 : toMove,
    ending: ending ? game.endings[ending - 1] : null,
    winners: seatsIn(game, winners),
    out: seatsIn(game, out),
    cells: emitted.slice(at), // each one's layer, or -1
    round,
    direction,
    scores,
    zones,
    values,
    begun,
    picked,
  };
}

export const facesIn = (zone) => [...zone.stack.filter((face) => face >= 0), ...zone.known];
