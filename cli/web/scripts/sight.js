// A match as one viewer has seen it: a frame for each step, with what has just changed.
//
// A frame is made only of that viewer's views and of the events told to them.

import { facesIn } from "./view.js";
import { eventText, isToldTo, transferIn, without } from "./words.js";

const MOST_RECENT = 8; // lines

export class Sight {
  constructor(match, viewer) {
    this.match = match;
    this.viewer = viewer;
    this.frames = [];
  }

  frame(position) {
    const { frames, match } = this;
    while (frames.length && frames.at(-1).step !== match.steps[frames.length - 1]) frames.pop();
    while (frames.length <= position) frames.push(this.follow(frames.at(-1), frames.length));
    return frames[position];
  }

  follow(before, position) {
    const { match, viewer } = this;
    const { game } = match;
    const step = match.steps[position];
    const told = step.events.filter((e) => isToldTo(e, viewer) && e.kind !== "failure");
    const lines = told
      .filter((event) => event.kind !== "note" && event.kind !== "question")
      .map((event) => ({ kind: event.kind, text: eventText(game, event) }));
    // Rules that have failed may have stopped halfway through a change.
    const view = step.halted && before ? before.view : match.view(viewer, position);
    if (before && !told.length) return { ...before, step, view, lines, isSilent: true };

    const isNewRound = Boolean(before) && view.round !== before.view.round;
    const said = before && !isNewRound ? [...before.said] : [];
    const move = lines.find((line) => line.kind === "move");
    if (move && !isNewRound) {
      // Several decisions in a row are told together, and then declining is no news.
      const earlier = before.mover === step.seat ? (said[step.seat] ?? []) : [];
      const isNews = step.move.index > 0 || !earlier.length;
      said[step.seat] = isNews ? [...new Set([...earlier, move.text])] : earlier;
    }
    const transfers = told.map(transferIn).filter(Boolean);
    const zones = view.zones.map((zone, index) =>
      followZone(game.zones[index], before?.zones[index], zone, {
        mover: step.seat,
        outgoing: transfers.findLast((transfer) => transfer.from === index),
        incoming: transfers.findLast((transfer) => transfer.to === index),
        isNewRound,
        isStale: position - before?.zones[index].gone?.position >= game.players,
        position,
      }),
    );
    return {
      step,
      view,
      lines,
      said,
      zones,
      isNewRound,
      isSilent: false,
      mover: step.seat,
      recent: [...(before?.recent ?? []), ...lines].slice(-MOST_RECENT),
      news: lines.filter((line) => ["move", "say"].includes(line.kind)),
      scoresBefore: before?.view.scores,
      ...followBoard(game, before, view, told),
    };
  }
}

// `groups` are the known cards by when they came and who played them. When a zone is cleared,
// `gone` keeps them on show, or nobody would ever see the card that ends a trick.
function followZone(
  declared,
  before,
  zone,
  { mover, outgoing, incoming, isNewRound, isStale, position },
) {
  const faces = facesIn(zone);
  const earlier = isNewRound ? [] : (before?.groups ?? []);
  const by = declared.role === "plays" && !isNewRound && mover >= 0 ? mover : null;
  let arrived = faces;
  const groups = [];
  for (const group of earlier) {
    const kept = without(group.faces, without(group.faces, arrived));
    arrived = without(arrived, kept);
    if (kept.length) groups.push({ ...group, faces: kept });
  }
  if (arrived.length) groups.push({ faces: arrived, by });

  let gone = zone.size || isNewRound || isStale ? null : before?.gone;
  const isCleared = !zone.size && outgoing && !isNewRound && declared.isOpen && !declared.isPile;
  if (isCleared && declared.per === "game" && declared.role !== "heap") {
    const last = without(
      outgoing.faces,
      earlier.flatMap((group) => group.faces),
    );
    const all = last.length ? [...earlier, { faces: last, by }] : earlier;
    gone = all.length ? { groups: all, to: outgoing.to, position } : null;
  }
  return {
    groups,
    gone,
    isJustCleared: Boolean(gone) && gone !== before?.gone,
    arrived: before && !isNewRound ? arrived : [],
    cameFrom: incoming?.from,
    wasUsed: Boolean(zone.size || gone || before?.wasUsed),
  };
}

// A move that leaves the board alone, such as a pass, leaves the last one marked.
function followBoard(game, before, view, told) {
  const cells = before ? [...view.cells.keys()] : [];
  const changed = cells.filter((cell) => view.cells[cell] !== before.view.cells[cell]);
  if (!changed.length) {
    const isCounted = ({ per, is_listed: isListed }, index) =>
      isListed && per === "cell" && view.values[index] !== before?.view.values[index];
    const slots = told.find((event) => event.kind === "move")?.slots ?? [];
    const named = slots.flatMap((slot) => (slot.names === "cell" ? slot.values : []));
    const marks = new Map([
      ...(before ? game.values.filter(isCounted) : []).map(({ owner }) => [owner, "turned"]),
      ...named.map((cell) => [cell, "last"]),
    ]);
    return { changed, marks: marks.size || !before ? marks : before.marks, slid: null };
  }
  const emptied = changed.filter((cell) => view.cells[cell] < 0);
  const filled = changed.filter((cell) => view.cells[cell] >= 0);
  const placed = filled.filter((cell) => before.view.cells[cell] < 0);
  const marks = new Map([
    ...emptied.map((cell) => [cell, "left"]),
    ...filled.map((cell) => [cell, "turned"]),
    ...(placed.length ? placed : filled).map((cell) => [cell, "last"]),
  ]);
  const start = emptied.find((cell) => before.view.cells[cell] === view.cells[filled[0]]);
  return { changed, marks, slid: filled.length === 1 && start !== undefined ? start : null };
}
