// @ts-check
// The screen on which a game is set up: how many play, and who sits where.

import { counted } from "#frames/words.js";
import { PAGE, PLAYER_COUNTS, gameFor } from "#local/game.js";
import { LARGEST_SEED } from "#local/record.js";
import { forget } from "#local/storage.js";
import { gamesKeptHere } from "#screens/kept.js";
import { countField, cover } from "#table/cover.js";
import { confirmed } from "#table/dialogs.js";
import { button, dropdown, h } from "#table/dom.js";
import { seatBadge } from "#table/icons.js";
import { paceField } from "#table/settings.js";
import { drawPage } from "#table/table.js";

const QUIET = { class: ["quiet"] };
/** @type {[Sitter, string][]} */
const SITTERS = [
  [null, "Person"],
  [0, "Random bot"],
  [PAGE.simulations.usual / 20, "Easy bot"],
  [PAGE.simulations.usual, "Good bot"],
  [PAGE.simulations.usual * 10, "Strong bot"],
  ...PAGE.bots.map((bot) => /** @type {[Sitter, string]} */ ([bot.code, bot.label])),
];

export class Setup {
  /** @param {import("#screens/page.js").Page} host @param {Sitter[]} seats The last game's, if there was one. */
  constructor(host, seats = []) {
    this.host = host;
    this.players = seats.length || PAGE.players;
    this.seats = seats.length ? [...seats] : [null];
    this.seed = "";
  }

  async carryOn() {
    const [game, kept] = await Promise.all([gameFor(this.players), gamesKeptHere()]);
    if (this.host.screen !== this || game.players !== this.players) return;
    while (this.seats.length < this.players) this.seats.push(PAGE.simulations.usual);
    drawPage(h("main.setting-up", {}, this.form(game, kept)));
  }

  /** @param {Game} game @param {number} seat */
  seatField(game, seat) {
    const [now, { label }] = [this.seats[seat], game.seats[seat]];
    const choices = [...SITTERS];
    if (!SITTERS.some(([sitter]) => sitter === now)) choices.push([now, `Bot, ${now} simulations`]);
    const list = dropdown(choices, now, (sitter) => (this.seats[seat] = sitter), {
      "aria-label": label,
    });
    return h("label.row", {}, h("span.sitter", {}, seatBadge(game, seat), label), list);
  }

  seedField() {
    const onInput = (/** @type {Event & { target: HTMLInputElement }} */ { target }) => {
      this.seed = target.value.trim();
      const fits = /^\d*$/.test(this.seed) && BigInt(this.seed) <= LARGEST_SEED;
      target.setCustomValidity(fits ? "" : `A seed is a whole number from 0 to ${LARGEST_SEED}.`);
    };
    const input = h("input", { inputmode: "numeric", placeholder: "any", onInput });
    return h(
      "label.row",
      { title: "The same seed gives the same shuffles and rolls." },
      "Seed",
      input,
    );
  }

  /** @param {import("#screens/kept.js").Listed} kept */
  keptRow(kept) {
    const when = kept.date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const facts = [
      counted(kept.players, "player"),
      counted(kept.moves, "move"),
      kept.isOver && "finished",
      !kept.isOwn && "from another edition",
    ];
    const remove = async () => {
      if (await confirmed("Delete this game", "It cannot be brought back.")) forget(kept.key);
      this.carryOn();
    };
    return h(
      ".row.kept",
      { key: kept.key },
      h("span", {}, when, h("small", {}, facts.filter(Boolean).join(", "))),
      button("Open", () => this.host.resume(kept)),
      button("Delete", remove, QUIET),
    );
  }

  /** @param {LocalGame} game @param {import("#screens/kept.js").Listed[]} kept */
  form(game, kept) {
    const { host } = this;
    const onSubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      host.begin(
        game,
        this.seats.slice(0, this.players),
        this.seed ? BigInt(this.seed) : undefined,
      );
    };
    return h(
      "form.setup",
      { onSubmit },
      cover(game),
      h(
        ".panel",
        {},
        countField(
          PLAYER_COUNTS,
          this.players,
          (count) => ((this.players = count), this.carryOn()),
        ),
        game.seats.map((_, seat) => this.seatField(game, seat)),
        h("hr"),
        paceField(),
        this.seedField(),
        h("button.primary", { type: "submit" }, "Start"),
      ),
      h(
        ".buttons",
        {},
        host.played && button("Back to the game", () => host.leaveReview(), QUIET),
        button("Open a record", () => host.chooseRecord(), QUIET),
      ),
      kept.length > 0 &&
        h(
          "section.panel",
          { "aria-label": "Kept games" },
          h("h2", {}, "Kept games"),
          kept.map((each) => this.keptRow(each)),
        ),
    );
  }
}
