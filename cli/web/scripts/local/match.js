// @ts-check
// One game from its start: the moves so far, and the module brought to any point among them.
//
// No position is kept. Any is reached again by playing from the start, which takes microseconds.

import { movesFrom } from "#frames/moves.js";
import { readView } from "#frames/view.js";
import { splitEvents } from "#frames/words.js";

/**
 * `script` dictates the chance that follows, as driver.py reads it.
 * @typedef {{ seat: number, move: Move | null, script: number[], generator?: bigint }} Turn
 * @typedef {Turn & { events: GameEvent[], halted: boolean }} Step
 */

export class Match {
  /**
   * @param {LocalGame} game
   * @param {{ seed: bigint, seats: Sitter[], fromExample?: boolean, script?: number[] }} start
   */
  constructor(game, { seed, seats, fromExample = false, script = [] }) {
    this.game = game;
    this.seed = seed;
    this.seats = seats;
    this.fromExample = fromExample;
    this.machine = game.machine;
    /** The first is the set-up, and each other a move. @type {Step[]} */
    this.steps = [];
    this.add({ seat: -1, move: null, script });
  }

  get end() {
    return this.steps.length - 1;
  }

  get people() {
    return [...this.seats.keys()].filter((seat) => this.seats[seat] === null);
  }

  get failure() {
    return this.steps[this.end].halted;
  }

  get toMove() {
    return this.failure ? -1 : this.register("toMove", this.end);
  }

  /** The same game as far as a step, to be played on differently. @param {number} position @param {Sitter[]} seats */
  branch(position, seats) {
    const twin = new Match(this.game, { ...this, seats, script: this.steps[0].script });
    twin.steps = this.steps.slice(0, position + 1);
    return twin;
  }

  /** @param {Move} move @param {number[]} script */
  play(move, script = []) {
    this.add({ seat: this.toMove, move, script });
  }

  /** @param {Turn} turn */
  add(turn) {
    if (this.steps.length) this.seek(this.end);
    const { emitted, halted } = this.run(turn);
    this.steps.push({ ...turn, events: splitEvents(this.game, emitted), halted });
    this.machine.holds = this.steps[this.end];
  }

  /** @param {Turn} turn @returns {{ emitted: number[], halted: boolean }} */
  run({ move, script, generator }) {
    const { machine, game } = this;
    const room = machine.array("script");
    const words = script.length + 2 <= room.length ? script : [];
    room.set([2, words.length + 2, ...words].map(BigInt));
    let ran = { emitted: /** @type {number[]} */ ([]), halted: false };
    if (move) ran = machine.call("advance", move.code);
    else if (game.example && this.fromExample)
      machine.array("state").set(game.example.block.map(BigInt));
    else ran = machine.call("start", this.seed);
    machine.array("script")[1] = 0n;
    if (generator !== undefined) machine.array("state")[game.registers.random] = generator;
    return ran;
  }

  /** Matches share their game's machine, so it is the machine that remembers where it is. @param {number} position */
  seek(position) {
    const held = this.steps.findLastIndex(
      (step, at) => at <= position && step === this.machine.holds,
    );
    for (let next = held + 1; next <= position; next++) this.run(this.steps[next]);
    this.machine.holds = this.steps[position];
  }

  /**
   * Lets the machine be used for anything, from the last position, and then puts that back.
   * @template T @param {(machine: import("#local/machine.js").Machine) => T} experiment
   */
  trying(experiment) {
    const { machine } = this;
    this.seek(this.end);
    const block = machine.array("state").slice();
    try {
      return experiment(machine);
    } finally {
      machine.array("state").set(block);
    }
  }

  /** @param {number} position */
  rewind(position) {
    this.steps.length = position + 1;
  }

  /** @param {string} name @param {number} position */
  register(name, position) {
    this.seek(position);
    return Number(this.machine.array("state")[this.game.registers[name]]);
  }

  get generator() {
    this.seek(this.end);
    return BigInt.asUintN(64, this.machine.array("state")[this.game.registers.random]);
  }

  set generator(value) {
    this.steps[this.end].generator = value;
    this.machine.holds = null;
  }

  /** @param {number} viewer @param {number} position */
  view(viewer, position) {
    this.seek(position);
    return readView(this.game, this.machine.call("view", viewer).emitted);
  }

  /** Unlike a view's, these include secret scores. */
  finalScores() {
    this.seek(this.end);
    const seats = this.game.score ? [...this.seats.keys()] : [];
    return seats.map((seat) => this.machine.call("score", seat).result);
  }

  /** Of whatever position the machine holds. */
  listedCodes() {
    const count = this.machine.call("list_moves").result;
    return Array.from(this.machine.array("moves").subarray(0, count), Number);
  }

  legalMoves() {
    return this.toMove < 0 ? [] : movesFrom(this.game, this.listedCodes());
  }

  /**
   * For `Thinker.ask`. The same position and effort give the same move as on the command line.
   * @param {number} simulations
   */
  question(simulations) {
    const seat = this.toMove;
    const decided = this.steps.filter((step) => step.seat === seat).length;
    return { block: this.machine.array("state").slice(), simulations, seed: this.seed, decided };
  }
}
