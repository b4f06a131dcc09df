// A game being played: whose turn it is, who is looking, and what happens next.

import { button, h } from "./dom.js";
import { PAGE } from "./game.js";
import { Picking } from "./picking.js";
import { decisionBar, promptBar } from "./prompt.js";
import { recordText } from "./record.js";
import { endingBar, endsDeal, failureBar, showRoundResult } from "./results.js";
import { Sight } from "./sight.js";
import { currentPace, keepRecord } from "./storage.js";
import { drawTable } from "./table.js";

const HINT_EFFORT = 5; // times a usual bot's, since it is asked for once
// Bots that do not wait are quicker than the drawing, which is then done only this often.
const RUSHING_FRAME = 400;

export class Session {
  // `host` is the page: see main.js.
  constructor(match, host) {
    Object.assign(this, { match, host, game: match.game });
    this.sights = new Map();
    this.holder = null; // Among several people, the one who has said that the screen is theirs.
    this.home = match.people[0] ?? 0;
    this.turn = 0; // Counts interruptions, so that an answer which comes too late is dropped.
  }

  get isShared() {
    return this.match.people.length > 1 && this.game.hasSecrets;
  }

  get viewer() {
    const { people } = this.match;
    if (!people.length) return this.game.narrator;
    return this.isShared ? (this.holder ?? this.game.onlooker) : people[0];
  }

  get scene() {
    const { game, match, viewer, home, picking, hint } = this;
    if (!this.sights.has(viewer)) this.sights.set(viewer, new Sight(match, viewer));
    const sight = this.sights.get(viewer);
    const [position, frame] = [match.end, sight.frame(match.end)];
    const [pick, play] = [(change) => this.pick(change), (move) => this.play(move)];
    return { game, match, viewer, home, sight, position, frame, picking, hint, pick, play };
  }

  stop() {
    this.turn++;
    this.host.thinker.stop();
    this.picking = this.hint = null;
  }

  // Takes up the match wherever it stands.
  carryOn({ hasMoved = false } = {}) {
    const { match } = this;
    this.stop();
    this.isKept = keepRecord(recordText(match));
    const seat = match.toMove;
    const isPerson = match.people.includes(seat);
    if (seat !== this.holder) this.holder = null;
    if (isPerson && this.isShared) this.home = seat;
    const { scene, turn } = this;
    if (hasMoved && match.people.length && endsDeal(scene.frame)) {
      drawTable(scene, promptBar("The round is over.", null, []));
      showRoundResult(scene, () => turn === this.turn && this.carryOn());
      return;
    }
    if (isPerson && (!this.isShared || this.holder === seat)) {
      this.picking = new Picking(match, scene.frame.view);
    }
    const isBotNext = seat >= 0 && !isPerson;
    const wasBot = hasMoved && !match.people.includes(match.steps.at(-1).seat);
    const isRushing = isBotNext && wasBot && !currentPace();
    if (!isRushing || performance.now() - this.drawnAt > RUSHING_FRAME) this.draw();
    if (isBotNext) this.letBotMove(seat);
  }

  play(move) {
    this.match.play(move);
    this.carryOn({ hasMoved: true });
  }

  // `change` alters the picking, and may return a move to make.
  pick(change) {
    const move = change();
    if (move) this.play(move);
    else this.draw();
  }

  // Waiting before a decision that the viewer never hears of would give it away, so the wait is
  // counted from the last thing that they were told.
  async letBotMove(seat) {
    const { match, turn } = this;
    const { frame } = this.scene;
    if (!frame.isSilent) {
      const share = frame.zones.some((zone) => zone.isJustCleared)
        ? 1.8
        : frame.step.seat === seat
          ? 0.5
          : 1;
      this.dueAt = performance.now() + currentPace() * share;
    }
    const code = await this.host.thinker.ask(this.game, match.question(match.seats[seat]));
    await new Promise((resolve) => setTimeout(resolve, this.dueAt - performance.now()));
    if (turn === this.turn) this.play(match.legalMoves().find((move) => move.code === code));
  }

  get canHint() {
    return Boolean(this.picking) && this.hint !== "thinking";
  }

  async giveHint() {
    const { turn } = this;
    this.hint = "thinking";
    this.draw();
    const question = this.match.question(PAGE.adviser ?? PAGE.simulations.usual * HINT_EFFORT);
    const code = await this.host.thinker.ask(this.game, question);
    if (turn !== this.turn) return;
    this.hint = code;
    this.picking.suggest(code);
    this.draw();
  }

  // Where the last move by a person is among the steps.
  get undoAt() {
    return this.match.steps.findLastIndex((step) => this.match.people.includes(step.seat));
  }

  get canUndo() {
    return this.undoAt > 0;
  }

  undo() {
    // The steps of a pick are one move, and are taken back together.
    const made = (position) => this.match.register("decisions", position);
    let position = this.undoAt - 1;
    while (position > 0 && made(position - 1) === made(position)) position--;
    this.match.rewind(position);
    this.carryOn();
  }

  bar(scene) {
    const { match, host, game } = this;
    const download = button("Download record", () => host.download());
    if (match.failure) return failureBar(scene, [download, button("New game", () => host.setUp())]);
    if (match.toMove < 0) {
      const again = button("Play again", () => host.begin(game, match.seats), {
        class: ["primary"],
      });
      return endingBar(scene, [again, button("Step through", () => host.review(match)), download]);
    }
    if (this.picking) return decisionBar(scene);
    const { name } = game.seats[match.toMove];
    if (match.seats[match.toMove] !== null) {
      return promptBar(h("span.waiting", {}, `${name} is thinking`), h("p.note"), []);
    }
    const take = () => {
      this.holder = match.toMove;
      this.carryOn();
    };
    const note = h("p.note", {}, "What is secret stays hidden until they have it.");
    const show = button(`I am ${name}`, take, { class: ["primary"], "data-key": "take" });
    return promptBar(h("b", {}, `Pass the screen to ${name}.`), note, [show], "curtain");
  }

  draw() {
    const { scene } = this;
    this.host.drawTools();
    drawTable(scene, this.bar(scene));
    this.drawnAt = performance.now();
  }

  press(key) {
    if (key === "Escape" && this.picking) this.pick(() => this.picking.select([]));
  }
}
