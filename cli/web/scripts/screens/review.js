// @ts-check
// Stepping through a game that has been played, from one viewer's frames.

import { Story } from "#frames/story.js";
import { button, dropdown, h, typedIn } from "#table/dom.js";
import { prompt } from "#table/prompt.js";
import { showScores, verdict } from "#table/results.js";
import { drawTable } from "#table/table.js";

/** @typedef {{ frame: Frame, position: number }[]} Sight A position is a number of moves. */

/** @param {Game} game */
export const everyViewer = (game) => [game.narrator, ...game.seats.keys(), game.onlooker];

/** A subclass says where the frames come from, and adds its own controls. */
export class Review {
  /**
   * @param {Game} game
   * @param {{ people: number[], viewers: number[], viewer: number, position?: number }} options
   *   `viewers` are those that may be chosen.
   */
  constructor(game, { people, viewers, viewer, position = 0 }) {
    this.game = game;
    this.people = people;
    this.viewers = viewers;
    /** A viewer may not have a frame for every one. */
    this.position = position;
    /** @type {Sight} */
    this.made = [];
    this.story = new Story(game, viewer);
    /** @type {Company | undefined} */
    this.company = undefined;
    this.isShown = false;
  }

  /** @type {(viewer: number) => Promise<Sight>} */
  async sightOf() {
    return [];
  }

  /** @type {(scene: Scene) => Markup} */
  buttons() {
    return null;
  }

  /** @returns {Markup} */
  notes() {
    return null;
  }

  /** @returns {import("#table/table.js").Tool[]} */
  get tools() {
    return [];
  }

  get end() {
    return this.made.at(-1)?.position ?? 0;
  }

  get index() {
    return this.made.findLastIndex(({ position }) => position <= this.position);
  }

  stop() {
    this.isShown = false;
  }

  carryOn() {
    this.isShown = true;
    return this.lookAs(this.story.viewer);
  }

  /** @param {number} viewer */
  async lookAs(viewer) {
    this.made = await this.sightOf(viewer);
    this.story = new Story(this.game, viewer);
    this.draw();
  }

  /** @param {number} index */
  goTo(index) {
    const [before, last] = [this.index, this.made.length - 1];
    this.position = index >= last ? this.end : this.made[Math.max(0, index)].position;
    this.draw(this.index === before + 1);
  }

  draw(isMoving = false) {
    const { game, story, index, people, company, tools } = this;
    if (!this.isShown || index < 0) return;
    for (const { frame } of this.made.slice(story.passages.length, index + 1)) story.add(frame);
    const { viewer, passages, log } = story;
    const home = viewer < game.players ? viewer : (people[0] ?? 0);
    const scene = {
      game,
      viewer,
      home,
      log,
      people,
      company,
      moment: passages[index].last,
      opening: passages[0].last.view,
      picking: null,
    };
    drawTable(scene, {
      tools,
      isMoving,
      prompt: this.controls(scene),
      showScores: () => showScores(scene, story.resultsTo(index)),
    });
  }

  /** @param {Scene} scene */
  controls(scene) {
    const { game, index } = this;
    const [{ view }, last] = [scene.moment, this.made.length - 1];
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
      [
        h("input", { type: "range", max: last, value: index, "aria-label": "Move", onInput }),
        this.notes(),
      ],
      [
        stepper("«", "Start", 0),
        stepper("‹", "Back", index - 1),
        stepper("›", "Forward", index + 1),
        stepper("»", "End", last),
        this.viewers.length > 1 && points,
        this.buttons(scene),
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
