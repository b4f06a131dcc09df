// Stepping through a game that has been played, from any seat's point of view.

import { button, dropdown, h } from "./dom.js";
import { promptBar } from "./prompt.js";
import { verdict } from "./results.js";
import { Sight } from "./sight.js";
import { drawTable } from "./table.js";

export class Review {
  // `host` is the page: see main.js.
  constructor(match, host, viewer) {
    Object.assign(this, { match, host, game: match.game, position: 0 });
    this.sight = new Sight(match, viewer);
    this.bar = this.controls();
  }

  stop() {}

  carryOn() {
    this.host.drawTools();
    this.goTo(this.position);
  }

  goTo(position) {
    const { game, match, sight, bar } = this;
    this.position = Math.max(0, Math.min(match.end, position));
    const frame = sight.frame(this.position);
    const home = sight.viewer < game.players ? sight.viewer : 0;
    const scene = {
      game,
      match,
      sight,
      frame,
      home,
      viewer: sight.viewer,
      position: this.position,
    };
    const where = this.position ? `Move ${this.position} of ${match.end}.` : "The start.";
    const outcome = frame.view.ending ? ` ${verdict(scene)}` : "";
    bar.querySelector(".heading").replaceChildren(h("b", {}, where), outcome);
    bar.querySelector("input").value = this.position;
    this.playOn.disabled = frame.view.toMove < 0 || frame.step.halted;
    drawTable(scene, bar);
  }

  // Made once, so that the slider can be dragged while the table is drawn again.
  controls() {
    const { game, match, host } = this;
    const stepper = (sign, label, where) =>
      button(sign, () => this.goTo(where()), { "aria-label": label, title: label });
    const viewers = [
      [game.narrator, "See everything"],
      ...game.seats.map(({ name }, seat) => [seat, `As ${name}`]),
      [game.onlooker, "As an onlooker"],
    ];
    const look = (viewer) => {
      this.sight = new Sight(match, viewer);
      this.goTo(this.position);
    };
    const slider = h("input", {
      type: "range",
      max: match.end,
      "aria-label": "Move",
      "data-key": "slider",
      oninput: () => this.goTo(Number(slider.value)),
    });
    this.playOn = button("Play from here", () => host.playFrom(match, this.position));
    const buttons = [
      stepper("«", "Start", () => 0),
      stepper("‹", "Back", () => this.position - 1),
      stepper("›", "Forward", () => this.position + 1),
      stepper("»", "End", () => match.end),
      game.hasSecrets &&
        dropdown(viewers, this.sight.viewer, look, {
          "aria-label": "Point of view",
          "data-key": "viewer",
        }),
      this.playOn,
      button("Close", () => host.leaveReview()),
    ];
    return promptBar("", slider, buttons, "reviewing");
  }

  press(key) {
    const { position, match } = this;
    const wanted = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: match.end }[
      key
    ];
    if (wanted !== undefined) this.goTo(wanted);
  }
}
