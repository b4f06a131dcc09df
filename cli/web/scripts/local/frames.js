// @ts-check
// A match's steps as one viewer's frames. This is all that stands between a secret and the table.

import { isToldTo } from "#frames/words.js";

const UNSENT = ["explain", "chance"];

/**
 * As integers again. Who else was told is left out, since that can be a secret too.
 * @param {GameEvent[]} events
 */
export const packed = (events) =>
  events.flatMap(({ number, slots }) => [
    number,
    0,
    ...slots.flatMap(({ kind, values }) => (kind === "list" ? [values.length, ...values] : values)),
  ]);

/** @param {GameEvent[]} events @param {number} viewer */
export const heardBy = (events, viewer) =>
  events.filter((event) => isToldTo(event, viewer) && !UNSENT.includes(event.kind));

export class Frames {
  /** @param {import("#local/match.js").Match} match @param {number} viewer */
  constructor(match, viewer) {
    this.match = match;
    this.viewer = viewer;
    /** The steps that have been gone through. @type {object[]} */
    this.steps = [];
    /** Each frame, with the position of its step. @type {{ frame: Frame, position: number }[]} */
    this.made = [];
  }

  /** Those of the match as it now stands. A frame stays the same object while it stays true. */
  all() {
    const { match, steps, made } = this;
    while (steps.length && steps.at(-1) !== match.steps[steps.length - 1]) steps.pop();
    while ((made.at(-1)?.position ?? -1) >= steps.length) made.pop();
    for (let position = steps.length; position <= match.end; position++) {
      const frame = this.frameAt(position);
      if (frame) made.push({ frame, position });
      steps.push(match.steps[position]);
    }
    return made;
  }

  /** Null if the viewer could not tell that the step was taken. @param {number} position */
  frameAt(position) {
    const { match, viewer, made } = this;
    const { game, machine } = match;
    const { events, halted, seat } = match.steps[position];
    // Everyone at this screen is shown a failure, though its words may hold a secret.
    const failure = halted ? events.slice(-1) : [];
    const told = packed([...heardBy(halted ? events.slice(0, -1) : events, viewer), ...failure]);
    match.seek(position);
    const looked = machine.call("view", viewer);
    const before = made.at(-1)?.frame;
    // Rules that have failed may have stopped halfway through a change.
    const view = (halted || looked.halted) && before ? before.view : looked.emitted;
    if (before && !told.length && seat !== viewer && `${view}` === `${before.view}`) return null;
    const isKnown = game.score && !halted && (game.score.isPublic || view[1] > 0);
    const seats = isKnown ? [...game.seats.keys()] : [];
    const scoreParts = seats.flatMap((each) => machine.call("score_parts", each).emitted);
    return { index: made.length, view, events: told, scoreParts };
  }
}
