// @ts-check
// Stepping through a game that has been played, from one viewer's frames.

import { Story } from "#frames/story.js";
import { Frames } from "#local/frames.js";
import { button, dropdown, h, typedIn } from "#table/dom.js";
import { prompt } from "#table/prompt.js";
import { showScores, verdict } from "#table/results.js";
import { drawTable } from "#table/table.js";

export class Review {
  /**
   * @param {import("#local/match.js").Match} match @param {import("#screens/page.js").Page} host
   * @param {{ viewers: number[], viewer: number, position?: number, record?: string }} options
   *   `viewers` are those that may be chosen, and `record` is the text that it was opened from.
   */
  constructor(match, host, { viewers, viewer, position = 0, record }) {
    this.match = match;
    this.host = host;
    this.game = match.game;
    this.viewers = viewers;
    this.record = record;
    /** Among the match's steps, of which a viewer may not have a frame for every one. */
    this.position = position;
    this.made = new Frames(match, viewer).all();
    this.story = new Story(match.game, viewer);
  }

  get tools() {
    return this.host.tools;
  }

  get index() {
    return this.made.findLastIndex(({ position }) => position <= this.position);
  }

  stop() {}

  carryOn() {
    this.draw();
  }

  /** @param {number} viewer */
  lookAs(viewer) {
    this.made = new Frames(this.match, viewer).all();
    this.story = new Story(this.game, viewer);
    this.draw();
  }

  /** @param {number} index */
  goTo(index) {
    const [before, last] = [this.index, this.made.length - 1];
    this.position = index >= last ? this.match.end : this.made[Math.max(0, index)].position;
    this.draw(this.index === before + 1);
  }

  draw(isMoving = false) {
    const { game, story, index, match, tools } = this;
    for (const { frame } of this.made.slice(story.passages.length, index + 1)) story.add(frame);
    const { viewer, passages, log } = story;
    const home = viewer < game.players ? viewer : (match.people[0] ?? 0);
    const scene = {
      game,
      viewer,
      home,
      log,
      people: match.people,
      moment: passages[index].last,
      opening: passages[0].last.view,
      picking: null,
    };
    this.host.noteReview(this);
    drawTable(scene, {
      tools,
      isMoving,
      prompt: this.controls(scene),
      showScores: () => showScores(scene, story.resultsTo(index)),
    });
  }

  /** @param {Scene} scene */
  controls(scene) {
    const { game, match, host, index } = this;
    const [{ view, failure }, last] = [scene.moment, this.made.length - 1];
    /** @param {string} sign @param {string} label @param {number} to */
    const stepper = (sign, label, to) =>
      button(sign, () => this.goTo(to), { "aria-label": label, title: label });
    const nameOf = (/** @type {number} */ viewer) =>
      viewer === game.narrator
        ? "See everything"
        : `As ${game.seats[viewer]?.label ?? "an onlooker"}`;
    const onInput = (/** @type {Event} */ event) => this.goTo(Number(typedIn(event)));
    const points = dropdown(
      this.viewers.map((each) => [each, nameOf(each)]),
      scene.viewer,
      (viewer) => this.lookAs(viewer),
      { "aria-label": "Point of view" },
    );
    const heading = [
      h("b", {}, index ? `Move ${index} of ${last}. ` : "The start. "),
      view.ending && verdict(scene),
    ];
    return prompt(
      "reviewing",
      heading,
      h("input", { type: "range", max: last, value: index, "aria-label": "Move", onInput }),
      [
        stepper("«", "Start", 0),
        stepper("‹", "Back", index - 1),
        stepper("›", "Forward", index + 1),
        stepper("»", "End", last),
        points,
        button("Play from here", () => host.playFrom(match, this.position, scene.viewer), {
          disabled: view.toMove < 0 || Boolean(failure),
        }),
        button("Close", () => host.leaveReview()),
      ],
    );
  }

  /** Left and right always step, even while the list of seats has the focus. @param {KeyboardEvent} event */
  press(event) {
    const wanted = {
      ArrowLeft: this.index - 1,
      ArrowRight: this.index + 1,
      Home: 0,
      End: Infinity,
    }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    this.goTo(wanted);
  }
}
