// The screen on which a game is set up: how many play, and who sits where.

import { seatBadge } from "./badges.js";
import { cardBack, cardElement } from "./cards.js";
import { button, dropdown, h, redraw } from "./dom.js";
import { PAGE, PLAYER_COUNTS, gameFor } from "./game.js";
import { LARGEST_SEED } from "./record.js";
import { showSheet } from "./sheet.js";
import { PACES, currentPace, setPace } from "./storage.js";

const SHOWN_CARDS = 5;
const SITTERS = [
  [null, "Person"],
  [0, "Random bot"],
  [PAGE.simulations.usual / 20, "Easy bot"],
  [PAGE.simulations.usual, "Good bot"],
  [PAGE.simulations.usual * 10, "Strong bot"],
  ...PAGE.bots.map((bot) => [bot.code, bot.label]),
];

export const paceField = () =>
  h("label.row", {}, "Bots' pace", dropdown(PACES, currentPace(), setPace, { "data-key": "pace" }));

// A few of the game's own cards or pieces.
function emblem(game) {
  const different = [
    ...new Map(game.faces.map((_, face) => [game.names.card[face], face])).values(),
  ];
  const count = Math.min(SHOWN_CARDS, different.length);
  const spread = (n) =>
    different[Math.round((n * (different.length - 1)) / Math.max(1, count - 1))];
  const things = count
    ? [cardBack(), ...Array.from({ length: count }, (_, n) => cardElement({ game }, spread(n)))]
    : game.seats.map((_, seat) => seatBadge(game, seat));
  things.forEach((thing, n) => thing.style.setProperty("--turn", n - (things.length - 1) / 2));
  return h(".showcase", { "aria-hidden": "true" }, things);
}

export class Setup {
  // `host` is the page: see main.js. `seats` are the last game's, if there was one.
  constructor(host, seats) {
    this.host = host;
    this.players = seats?.length ?? PAGE.players;
    this.seats = [...(seats ?? [null])];
    this.seed = "";
  }

  stop() {}

  press() {}

  async carryOn() {
    const game = await gameFor(this.players);
    if (this.host.screen !== this || game.players !== this.players) return;
    while (this.seats.length < this.players) this.seats.push(PAGE.simulations.usual);
    document.getElementById("round").textContent = "";
    redraw(document.getElementById("table"), this.form(game));
    this.host.drawTools();
  }

  countField() {
    const choose = (count) => () => {
      this.players = count;
      this.carryOn();
    };
    const buttons = PLAYER_COUNTS.map((count) =>
      button(String(count), choose(count), { "aria-pressed": String(count === this.players) }),
    );
    return h(
      ".row",
      { role: "group", "aria-label": "Players" },
      "Players",
      h(".counts", {}, buttons),
    );
  }

  seatField(game, seat) {
    const now = this.seats[seat];
    const isListed = SITTERS.some(([sitter]) => sitter === now);
    const choices = isListed ? SITTERS : [...SITTERS, [now, `Bot, ${now} simulations`]];
    const { name } = game.seats[seat];
    const list = dropdown(choices, now, (sitter) => (this.seats[seat] = sitter), {
      "aria-label": name,
    });
    return h("label.row", {}, h("span.sitter", {}, seatBadge(game, seat), name), list);
  }

  seedField() {
    const oninput = ({ target }) => {
      this.seed = target.value.trim();
      const fits = /^\d*$/.test(this.seed) && BigInt(this.seed) <= LARGEST_SEED;
      target.setCustomValidity(fits ? "" : `A seed is a whole number from 0 to ${LARGEST_SEED}.`);
    };
    const input = h("input", {
      inputmode: "numeric",
      placeholder: "any",
      value: this.seed,
      oninput,
    });
    oninput({ target: input });
    return h(
      "label.row",
      { title: "The same seed gives the same shuffles and rolls." },
      "Seed",
      input,
    );
  }

  form(game) {
    const { host } = this;
    const onsubmit = (event) => {
      event.preventDefault();
      host.begin(
        game,
        this.seats.slice(0, this.players),
        this.seed ? BigInt(this.seed) : undefined,
      );
    };
    const quiet = { class: ["quiet"] };
    return h(
      "form.setup",
      { onsubmit },
      emblem(game),
      h("h2", {}, PAGE.title),
      h(
        ".panel",
        {},
        PLAYER_COUNTS.length > 1 && this.countField(),
        game.seats.map((_, seat) => this.seatField(game, seat)),
        h("hr"),
        paceField(),
        this.seedField(),
        h("button.primary", { "data-key": "start" }, "Start"),
      ),
      h(
        ".buttons",
        {},
        host.session && button("Back to the game", () => host.show(host.session), quiet),
        button("Read the rules", showSheet, quiet),
        button("Open a record", () => host.chooseRecord(), quiet),
      ),
      PAGE.sheet.notice && h("p.notice", {}, PAGE.sheet.notice),
    );
  }
}
