// @ts-check
// The workbench: the table on one side, and on the other a panel for all that is done to the rules.

import { render } from "preact";

import { listed } from "#frames/words.js";
import { gameFrom } from "#online/names.js";
import { markTab, showRefusal } from "#online/notices.js";
import { RemoteReview, sightFrom } from "#online/replay.js";
import { RemoteTable } from "#online/table.js";
import { everyViewer } from "#screens/review.js";
import { Session } from "#screens/session.js";
import { mainButton } from "#table/dialogs.js";
import { button, h } from "#table/dom.js";
import { prompt } from "#table/prompt.js";
import { showRulebook } from "#table/rulebook.js";
import { currentPace } from "#table/settings.js";
import { drawPage, toggleLog } from "#table/table.js";
import { drawGallery } from "#workbench/gallery.js";
import { panel } from "#workbench/panel.js";

export class Bench {
  /** @type {BenchState} */
  state = { project: null, desk: null, form: {}, checks: {}, playtest: {}, jobs: {} };
  /** @type {PageScreen | null} */
  screen = null;
  /** @type {RemoteTable | null} */
  table = null;
  pace = currentPace;
  tab = "Play";
  laidFor = "";
  isChoosing = false;
  aside = document.body.appendChild(document.createElement("aside"));

  /** @param {import("#online/link.js").Link} link */
  constructor(link) {
    this.link = link;
    this.aside.id = "bench";
  }

  /** The table is laid anew when this changes. */
  get seating() {
    const { project, desk } = this.state;
    return JSON.stringify([project?.name, desk?.viewer, desk?.bots, this.link.edition]);
  }

  /** @param {News & Partial<BenchState>} news */
  hear({ game, frames, now, ...changes }) {
    this.state = { ...this.state, ...changes };
    if (game) {
      this.table ??= new RemoteTable(this.link, gameFrom(game));
      this.table.game = gameFrom(game);
    }
    this.table?.hear({ frames, now });
    if (this.seating !== this.laidFor && !this.isChoosing) this.showTable();
    else if (changes.desk) this.screen?.draw?.();
    this.draw();
  }

  /** Null, once the reason has been shown, if it is refused. @param {string} ask */
  ask(ask, fields = {}) {
    return this.link.ask(ask, fields, false).catch((refusal) => (showRefusal(refusal), null));
  }

  /** @param {PageScreen | null} screen */
  show(screen) {
    this.screen?.stop?.();
    this.screen = screen;
    screen?.carryOn();
  }

  close() {
    this.show(null);
    this.state.project = null;
    this.draw();
  }

  showTable() {
    const { table, state } = this;
    this.laidFor = this.seating;
    if (!state.project) return void this.chooseGame();
    this.isChoosing = false;
    this.draw();
    if (!table || !state.desk) {
      this.show(null);
      const words = "The table will be laid here as soon as the rules have no mistakes.";
      return drawPage(h("main.setting-up", {}, h(".setup", {}, h("p.aim", {}, words))));
    }
    const { bots, viewer } = state.desk;
    table.viewer = viewer;
    table.people = [...bots.keys()].filter((seat) => !bots[seat]);
    table.company = (isLatest) => ({
      roles: bots.map((bot) => (bot ? "bot" : "you")),
      waiting: isLatest ? this.state.desk?.waiting : undefined,
    });
    this.show(new Session(table, this));
  }

  async chooseGame() {
    this.isChoosing = true;
    this.show(null);
    const gallery = await this.ask("games");
    if (!gallery || !this.isChoosing) return;
    this.draw();
    drawGallery(
      gallery,
      (ask, fields) => this.visit(ask, fields),
      this.state.project && (() => this.showTable()),
    );
  }

  /** @param {string} ask @param {object} fields */
  async visit(ask, fields) {
    await this.ask(ask, fields);
    this.showTable();
  }

  async stepThrough() {
    const { table } = this;
    if (!table) return;
    const { game, people, viewer } = table;
    const none = { frames: [], positions: [] };
    const sightOf = async (/** @type {number} */ viewer) =>
      sightFrom(await table.ask("replay", { viewer }, none));
    const options = { people, viewers: everyViewer(game), viewer, position: Infinity };
    const close = () => this.showTable();
    const review = new RemoteReview(game, options, { sightOf, tools: () => this.tools, close });
    const playOn = async () => {
      await this.ask("rewind", { position: review.made[review.index].position });
      close();
    };
    review.buttons = () => [button("Play from here", playOn), button("Close", close)];
    this.show(review);
  }

  /** @param {Scene} scene */
  waiting({ game }) {
    const names = listed((this.state.desk?.waiting ?? []).map((seat) => game.seats[seat].label));
    return prompt("waiting", h("span.busy", {}, `Waiting for ${names}`));
  }

  afterwards() {
    return [
      mainButton("New game", () => this.ask("restart")),
      button("Step through", () => this.stepThrough()),
    ];
  }

  /** @returns {import("#table/table.js").Tool[]} */
  get tools() {
    return [
      { label: "Rules", act: () => this.table && showRulebook(this.table.game) },
      { label: "Log", act: toggleLog },
    ];
  }

  draw() {
    const { project } = this.state;
    const isShown = project && !this.isChoosing;
    document.body.classList.toggle("workbench", Boolean(isShown));
    markTab(project?.name ?? "nightdsl", project?.mistakes.length ? "Mistake" : "");
    render(isShown ? panel(this, project) : null, this.aside);
  }
}
