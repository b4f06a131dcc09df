// @ts-check
// A game being played at any `Table`: who is looking, what they are shown, and what they are asked.

import { Picking } from "#choosing/picking.js";
import { Story } from "#frames/story.js";
import { isDealtAfresh, timeFor } from "#screens/pacing.js";
import { mainButton } from "#table/dialogs.js";
import { button, h } from "#table/dom.js";
import { settle } from "#table/guard.js";
import { decisionPrompt, prompt } from "#table/prompt.js";
import { endingPrompt, failurePrompt, showRoundResult, showScores } from "#table/results.js";
import { drawTable } from "#table/table.js";

// Bots that do not wait are quicker than the drawing, which is then done only this often.
const RUSHING_FRAME = 400;

// Someone who comes back to a tab the next morning has not been thinking all night.
let lookedAt = 0;
document.addEventListener("visibilitychange", () => (lookedAt = performance.now()));

/**
 * @typedef {object} Host
 * @property {import("#table/table.js").Tool[]} tools
 * @property {() => number} pace
 * @property {(isFailure: boolean) => Markup} afterwards The buttons for a game that is over.
 * @property {number} [openRound] The frame whose round's result is being read.
 * @property {(scene: Scene) => Markup} [waiting] The prompt for someone who is not being asked.
 */

export class Session {
  /** @param {Table} table @param {Host} host */
  constructor(table, host) {
    const { game, people } = table;
    this.table = table;
    this.host = host;
    this.game = game;
    /** Whether several people must take turns to look. */
    this.isShared = table.viewer === undefined && people.length > 1 && game.hasPrivacy;
    this.viewer = table.viewer ?? (this.isShared ? game.onlooker : (people[0] ?? game.narrator));
    this.home = people[0] ?? 0;
    /** @type {Map<number, Story>} */
    this.stories = new Map();
    this.watching = new AbortController();
    /** @type {Moment | null} */
    this.moment = null;
    /** Null while a frame is being shown. @type {Update["now"]} */
    this.now = null;
    /** @type {Picking | null} */
    this.picking = null;
    this.frame = 0;
    this.canUndo = this.isHinting = this.isHurried = this.wasWaiting = false;
    this.hurry = () => {};
    this.drawnAt = this.askedAt = 0;
  }

  get story() {
    const story = this.stories.get(this.viewer) ?? new Story(this.game, this.viewer);
    this.stories.set(this.viewer, story);
    return story;
  }

  stop() {
    this.watching.abort();
    this.now = this.picking = null;
    this.isHinting = false;
    this.hurry();
  }

  /** Catches up at once, and then shows each frame as it comes. */
  async carryOn(viewer = this.viewer) {
    this.stop();
    this.viewer = viewer;
    if (this.table.people.includes(viewer)) this.home = viewer;
    const { signal } = (this.watching = new AbortController());
    const updates = this.table.frames(viewer, signal);
    let isLive = false;
    for (let coming = updates.next(); ; ) {
      const { value: update, done } = await coming;
      if (done || signal.aborted) return;
      coming = updates.next(); // A bot thinks while this one is shown.
      const { moments, last } = this.story.add(update.frame);
      const isNews = isLive && update.frame.index > this.frame;
      this.frame = update.frame.index;
      this.now = this.picking = null;
      if (isNews) await this.tell(moments, Boolean(update.now?.decision), signal);
      if (signal.aborted) return;
      this.moment = last;
      if (!update.now) continue;
      await this.arrive(update.now, isNews);
      const unread = !isLive && this.resultIn(this.host.openRound);
      isLive = true;
      if (unread) await this.readResult(unread);
    }
  }

  /** @param {Moment[]} moments @param {boolean} endsInDecision @param {AbortSignal} signal */
  async tell(moments, endsInDecision, signal) {
    const { game, host, table } = this;
    for (const [at, moment] of moments.entries()) {
      if (signal.aborted) return;
      this.moment = moment;
      const later = moments.slice(at + 1);
      const result = table.people.length && isDealtAfresh(later) && moment.result;
      const pace = this.isHurried ? 0 : host.pace();
      if (pace || result) this.draw(true);
      if (result) {
        host.openRound = this.frame;
        await this.readResult(result);
      } else if (pace && (later.length || !endsInDecision)) {
        await new Promise((resolve) => {
          setTimeout(resolve, pace * timeFor(game, moment, this.viewer, moments.length));
          this.hurry = () => resolve((this.isHurried = !this.now && !signal.aborted));
        });
      }
    }
  }

  /** @param {number | undefined} frame */
  resultIn(frame) {
    return this.story.passages[frame ?? -1]?.moments.find(({ result }) => result)?.result;
  }

  /** @param {RoundResult} result */
  async readResult(result) {
    await showRoundResult(this.scene, result);
    this.host.openRound = undefined;
    this.isHurried = false;
  }

  /** The latest frame has been shown. @param {NonNullable<Update["now"]>} now @param {boolean} isNews */
  async arrive(now, isNews) {
    const { table, viewer, game } = this;
    const { moment, log } = this.scene;
    const { toMove, ending } = moment.view;
    const isFixed = table.viewer !== undefined;
    const isForPerson = isFixed
      ? Boolean(now.decision)
      : table.people.includes(toMove) && !moment.failure;
    if (isForPerson && toMove !== viewer && !isFixed) {
      if (!this.isShared) return void this.carryOn(toMove);
      // Whoever has the screen keeps it only if there is something for them to see first.
      const latest = log[moment.told - 1];
      const hasNews = isNews && !(latest?.kind === "move" && latest.seat === viewer);
      if (viewer !== game.onlooker && !hasNews) return void this.carryOn(game.onlooker);
    }
    this.now = now;
    this.canUndo = now.canUndo;
    if (now.decision) {
      const play = (/** @type {number[]} */ codes) => this.play(picking, codes);
      if (isFixed) this.home = toMove;
      this.askedAt = performance.now();
      const picking = new Picking(table, moment.view, now.decision, {
        redraw: () => this.picking === picking && this.draw(),
        play,
      });
      this.picking = picking;
      await picking.queue;
    }
    const isWaiting = !isForPerson && toMove >= 0 && !moment.failure;
    if (!isWaiting) {
      this.isHurried = false;
      settle();
    }
    if (this.now !== now) return;
    const rest = this.drawnAt + RUSHING_FRAME - performance.now();
    const isRushing = isWaiting && this.wasWaiting && rest > 0 && !this.host.pace();
    this.wasWaiting = isWaiting;
    if (isRushing) return void setTimeout(() => this.now === now && this.draw(), rest);
    this.draw(isNews);
    if (ending && isNews) this.showScores();
  }

  /** @param {Picking} picking @param {number[]} codes */
  play(picking, codes) {
    if (this.picking !== picking) return;
    const seconds = (performance.now() - Math.max(this.askedAt, lookedAt)) / 1000;
    const answering = { ticket: this.now?.ticket, seconds };
    this.now = this.picking = null;
    this.isHinting = false;
    settle();
    this.table.play(codes, answering);
  }

  async giveHint() {
    const { picking } = this;
    this.isHinting = true;
    this.draw();
    const codes = await this.table.hint();
    if (this.picking !== picking) return;
    this.isHinting = false;
    await picking?.suggest(codes);
  }

  async undo() {
    this.stop();
    await this.table.undo();
    this.carryOn(this.isShared ? this.game.onlooker : this.viewer);
  }

  /** @returns {Scene} */
  get scene() {
    const { game, viewer, home, picking, story } = this;
    const { last } = story.passages[0];
    return {
      game,
      viewer,
      home,
      picking,
      people: this.table.people,
      company: this.table.company?.(Boolean(this.now)),
      moment: this.moment ?? last,
      opening: last.view,
      log: story.log,
    };
  }

  showScores() {
    showScores(this.scene, this.story.resultsTo(this.frame));
  }

  /** @param {Scene} scene */
  prompt(scene) {
    const { game, picking, now, host } = this;
    const { view, failure, account } = scene.moment;
    if (picking) return decisionPrompt(scene, picking, this.isHinting);
    if (!now) return prompt("waiting", "", h("p.note", {}, "Tap the table to skip ahead."));
    if (failure) return failurePrompt(game, failure, host.afterwards(true));
    if (view.toMove < 0)
      return endingPrompt(scene, [
        host.afterwards(false),
        account && button("Scores", () => this.showScores()),
      ]);
    if (host.waiting) return host.waiting(scene);
    const { label } = game.seats[view.toMove];
    if (!scene.people.includes(view.toMove))
      return prompt("waiting", h("span.busy", {}, `${label} is thinking`));
    if (this.viewer !== game.onlooker) {
      const hide = mainButton("Hide my cards", () => this.carryOn(game.onlooker));
      return prompt(
        "curtain",
        h("b", {}, `${label} is next.`),
        h("p.note", {}, "Have a last look, and then hide what is yours."),
        hide,
      );
    }
    const show = mainButton(`I am ${label}`, () => this.carryOn(view.toMove));
    return prompt(
      "curtain",
      h("b", {}, `Pass the screen to ${label}.`),
      h("p.note", {}, "What is secret stays hidden until they have it."),
      show,
    );
  }

  get tools() {
    return [
      { label: "Undo", act: this.canUndo ? () => this.undo() : null },
      { label: "Hint", act: this.picking && !this.isHinting ? () => this.giveHint() : null },
      ...this.host.tools,
    ];
  }

  draw(isMoving = false) {
    if (!this.story.passages.length || this.watching.signal.aborted) return;
    const { scene, tools } = this;
    drawTable(scene, {
      tools,
      isMoving,
      prompt: this.prompt(scene),
      showScores: () => this.showScores(),
      hurry: () => this.hurry(),
    });
    this.drawnAt = performance.now();
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    if (key === "Escape") this.picking?.mean(null);
    if (key === "Escape" || key === " ") this.hurry();
  }
}
