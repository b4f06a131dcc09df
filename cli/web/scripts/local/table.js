// @ts-check
// A `Table` whose game is run in this page, with its bots. See types.d.ts for what each part does.

import { movesFrom } from "#frames/moves.js";
import { unsent } from "#frames/updates.js";
import { splitEvents } from "#frames/words.js";
import { Frames, heardBy, packed } from "#local/frames.js";
import { PAGE } from "#local/game.js";
import { Thinker } from "#local/thinker.js";

const HINT_EFFORT = 5; // times a usual bot's, since it is asked for once
const MOST_PREVIEWS = 300;
const PREVIEW_EVENTS = 8;
const PRETENCE_TESTS = 1000;

export const thinker = new Thinker();

/** @implements {Table} */
export class LocalTable {
  /** @param {import("#local/match.js").Match} match @param {() => void} onChange */
  constructor(match, onChange) {
    this.match = match;
    this.game = match.game;
    this.people = match.people;
    this.onChange = onChange;
    /** @type {Map<number, Frames>} */
    this.sights = new Map();
    /** Counts changes, so that an answer which comes too late is dropped. */
    this.version = 0;
    this.wake = () => {};
  }

  changed() {
    this.version++;
    thinker.stop();
    this.wake();
    this.onChange();
  }

  /**
   * Bots move only while someone is waiting for a frame.
   * @param {number} viewer @param {AbortSignal} signal @returns {AsyncGenerator<Update>}
   */
  async *frames(viewer, signal) {
    const { match } = this;
    const sight = this.sights.get(viewer) ?? new Frames(match, viewer);
    this.sights.set(viewer, sight);
    signal.addEventListener("abort", () => thinker.stop());
    /** @type {Frame[]} */
    let sent = [];
    while (!signal.aborted) {
      const [{ version }, all] = [this, sight.all().map(({ frame }) => frame)];
      const fresh = unsent(all, sent);
      sent = all;
      for (const frame of fresh) {
        yield { frame, now: frame === all.at(-1) ? this.now(viewer) : null };
      }
      if (version !== this.version || signal.aborted) continue;
      const bot = match.seats[match.toMove];
      await new Promise((resolve) => {
        this.wake = () => resolve(null);
        if (typeof bot === "number") this.letBotMove(bot);
      });
    }
  }

  /** @param {number} bot */
  async letBotMove(bot) {
    const { version } = this;
    const code = await thinker.ask(this.game, this.match.question(bot));
    if (version === this.version) await this.play([code]);
  }

  /** @param {number} viewer */
  now(viewer) {
    const { match, game } = this;
    const canUndo = match.steps.some((step) => this.people.includes(step.seat));
    if (match.toMove !== viewer || !this.people.includes(viewer))
      return { decision: null, canUndo };
    const moves = match.listedCodes();
    const offered = game.choices[match.register("choice", match.end)];
    return { decision: { offered, moves, previews: this.previews(moves, viewer) }, canUndo };
  }

  /**
   * With secrets, moves are tried in a made-up world, and so tell nothing of the real one.
   * @param {number[]} codes @param {number} viewer
   */
  previews(codes, viewer) {
    const { game, match } = this;
    const canPretend = "resample" in match.machine.functions;
    if (!game.hasPreviews || codes.length > MOST_PREVIEWS) return [];
    return match.trying((machine) => {
      if (canPretend && machine.call("resample", viewer, 0, PRETENCE_TESTS).halted) return [];
      const [world, legal] = [machine.array("state").slice(), match.listedCodes()];
      return codes.map((code) => {
        if (!legal.includes(code)) return [];
        const events = splitEvents(game, machine.call("advance", code).emitted);
        machine.array("state").set(world);
        const chance = events.findIndex(({ kind }) => kind === "chance");
        const certain = chance < 0 ? events : events.slice(0, chance);
        return packed(heardBy(certain, viewer).slice(0, PREVIEW_EVENTS));
      });
    });
  }

  /** @param {number[]} codes */
  async play(codes) {
    for (const code of codes) {
      const move = this.match.legalMoves().find((each) => each.code === code);
      if (!move) break;
      this.match.play(move);
    }
    this.changed();
  }

  /**
   * Makes the steps of a pick in the machine, without their becoming part of the match.
   * @param {number[]} codes @returns {Outlook}
   */
  step(codes) {
    const { match, game } = this;
    const made = () => match.machine.array("state")[game.registers.decisions];
    const before = made();
    let isWhole = false;
    for (const code of codes) {
      if (isWhole) return { isWhole: false, next: [], refusal: null };
      if (!match.listedCodes().includes(code)) {
        return { isWhole, next: [], refusal: this.refusal(code, []).emitted };
      }
      isWhole = match.machine.call("advance", code).halted || made() !== before;
    }
    return { isWhole, next: isWhole ? [] : match.listedCodes(), refusal: null };
  }

  /** @param {number[][]} ways */
  async explore(ways) {
    return ways.map((codes) => this.match.trying(() => this.step(codes)));
  }

  /** @param {number} code @param {number[]} faces */
  refusal(code, faces) {
    const { machine } = this.match;
    const picked = machine.array("picked").fill(0n);
    for (const face of faces) picked[face] += 1n;
    const { result, emitted, halted } = machine.call("why_not", code);
    const events = halted ? [] : splitEvents(this.game, emitted).slice(-1);
    return { stage: halted ? 0 : result, emitted: packed(events) };
  }

  /** @param {{ code: number, faces: number[] }[]} attempts */
  async whyNot(attempts) {
    const all = this.match.trying(() =>
      attempts.map(({ code, faces }) => this.refusal(code, faces)),
    );
    return all.toSorted((a, b) => b.stage - a.stage)[0]?.emitted ?? [];
  }

  async hint() {
    const { match, game } = this;
    const asked = match.question(PAGE.adviser ?? PAGE.simulations.usual * HINT_EFFORT);
    const codes = [await thinker.ask(game, asked)];
    const isPick = movesFrom(game, codes).some(({ action }) => action.steps || action.isStep);
    while (isPick) {
      const block = match.trying((machine) =>
        this.step(codes).next.length ? machine.array("state").slice() : null,
      );
      if (!block) break;
      codes.push(
        await thinker.ask(game, { ...asked, block, decided: asked.decided + codes.length }),
      );
    }
    return codes;
  }

  async undo() {
    const { match } = this;
    // The steps of a pick are one move, and are taken back together.
    const made = (/** @type {number} */ position) => match.register("decisions", position);
    let position = match.steps.findLastIndex((step) => this.people.includes(step.seat)) - 1;
    if (position < 0) return;
    while (position > 0 && made(position - 1) === made(position)) position--;
    match.rewind(position);
    this.changed();
  }
}
