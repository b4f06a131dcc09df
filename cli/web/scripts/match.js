// One game from its start: the moves so far, and the module brought to any point among them.
//
// No position is kept. Any is reached again by playing from the start, which takes microseconds.

import { movesFrom } from "./moves.js";
import { readView } from "./view.js";
import { eventText, splitEvents } from "./words.js";

const UNTOLD = new Set(["explain", "unspoken"]);

export class Match {
  // `seats` holds null for a person, or a bot's code. `script` is as for `play`.
  constructor(game, { seed, seats, fromExample = false, script = [] }) {
    Object.assign(this, { game, seed, seats, fromExample, machine: game.machine });
    this.steps = []; // The first is the set-up, and each other a move.
    this.add({ seat: -1, move: null, script });
  }

  get end() {
    return this.steps.length - 1;
  }

  get people() {
    return [...this.seats.keys()].filter((seat) => this.seats[seat] === null);
  }

  // The event that says how the rules failed, if they have.
  get failure() {
    const last = this.steps.at(-1);
    return last.halted ? last.events.at(-1) : null;
  }

  get toMove() {
    return this.failure ? -1 : this.register("toMove", this.end);
  }

  // `script` dictates the chance that follows, as driver.py reads it.
  play(move, script = []) {
    this.add({ seat: this.toMove, move, script });
  }

  add(step) {
    if (this.steps.length) this.seek(this.end);
    const { emitted, halted } = this.run(step);
    const events = splitEvents(this.game, emitted).filter((event) => !UNTOLD.has(event.kind));
    this.steps.push({ ...step, events, halted });
    this.machine.holds = this.steps.at(-1);
  }

  run({ move, script, generator }) {
    const { machine, game } = this;
    const room = machine.array("script");
    const words = script.length + 2 <= room.length ? script : [];
    room.set([2, words.length + 2, ...words].map(BigInt));
    let ran = { emitted: [], halted: false };
    if (move) ran = machine.call("advance", move.code);
    else if (!this.fromExample) ran = machine.call("start", this.seed);
    else machine.array("state").set(game.example.block.map(BigInt));
    machine.array("script")[1] = 0n;
    if (generator !== undefined) machine.array("state")[game.registers.random] = generator;
    return ran;
  }

  // Matches share their game's machine, so it is the machine that remembers where it is.
  seek(position) {
    const held = this.steps.lastIndexOf(this.machine.holds, position);
    for (let next = held + 1; next <= position; next++) this.run(this.steps[next]);
    this.machine.holds = this.steps[position];
  }

  rewind(position) {
    this.steps.length = position + 1;
  }

  register(name, position) {
    this.seek(position);
    return Number(this.machine.array("state")[this.game.registers[name]]);
  }

  get generator() {
    this.seek(this.end);
    return BigInt.asUintN(64, this.machine.array("state")[this.game.registers.random]);
  }

  set generator(value) {
    this.steps.at(-1).generator = value;
    this.machine.holds = null;
  }

  view(viewer, position) {
    this.seek(position);
    return readView(this.game, this.machine.call("view", viewer).emitted);
  }

  // Unlike a view's, these include secret scores.
  finalScores() {
    this.seek(this.end);
    const seats = this.game.scoreName ? [...this.seats.keys()] : [];
    return seats.map((seat) => this.machine.call("score", seat).result);
  }

  legalMoves() {
    if (this.toMove < 0) return [];
    const count = this.machine.call("list_moves").result;
    return movesFrom(this.game, Array.from(this.machine.array("moves").subarray(0, count), Number));
  }

  // The actions that are being chosen among, whether or not each has a legal move.
  offered() {
    return this.game.choices[this.register("choice", this.end)];
  }

  // What the seat to move has been asked, if the rules put it in words.
  get asked() {
    const events = this.steps.flatMap((step) => step.events);
    const last = events.findLast(({ kind }) => kind === "question" || kind === "move");
    return last?.kind === "question" ? eventText(this.game, last) : "";
  }

  // Null if the move is legal. `faces` are the cards picked for a combination.
  whyNot(code, faces) {
    this.seek(this.end);
    const picked = this.machine.array("picked").fill(0n);
    for (const face of faces) picked[face] += 1n;
    const { result, emitted, halted } = this.machine.call("why_not", code);
    const event = splitEvents(this.game, emitted).at(-1);
    if (halted) this.machine.holds = null;
    if (!event || halted) return null;
    return { stage: result, sentence: eventText(this.game, event), rule: event.template.rule };
  }

  // The view that a move would lead to, or null if that would give away a secret or a roll.
  preview(move, viewer) {
    if (this.game.hasSecrets) return null;
    this.seek(this.end);
    const { emitted, halted } = this.run({ move, script: [] });
    this.machine.holds = null;
    if (halted || splitEvents(this.game, emitted).some((e) => e.kind === "chance")) return null;
    return readView(this.game, this.machine.call("view", viewer).emitted);
  }

  // For `Thinker.ask`. The same position and effort give the same move as on the command line.
  question(simulations) {
    const seat = this.toMove;
    const decided = this.steps.filter((step) => step.seat === seat).length;
    return { block: this.machine.array("state").slice(), simulations, seed: this.seed, decided };
  }
}
