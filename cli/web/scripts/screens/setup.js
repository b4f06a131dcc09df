// @ts-check
// The screen on which a game is set up: how many play, and who sits where.

import { counted } from "#frames/words.js";
import { PAGE, PLAYER_COUNTS, gameFor } from "#local/game.js";
import { LARGEST_SEED } from "#local/record.js";
import { PACES, currentPace, forget, setSetting } from "#local/storage.js";
import { gamesKeptHere } from "#screens/kept.js";
import { confirmed } from "#table/dialogs.js";
import { button, dropdown, h } from "#table/dom.js";
import { card, cardBack } from "#table/faces.js";
import { seatBadge, withIcons } from "#table/icons.js";
import { showRulebook } from "#table/rulebook.js";
import { drawPage } from "#table/table.js";

const SHOWN_CARDS = 5;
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

export const paceField = () =>
  h(
    "label.row",
    {},
    "Bots' pace",
    dropdown(PACES, currentPace(), (wait) => setSetting("pace", wait)),
  );

/** A few of the game's own cards or pieces. @param {Game} game */
function showcase(game) {
  const isCard = (/** @type {number} */ face) =>
    !game.board?.tiles?.fills[face] && game.faces[face].kind !== game.map?.name;
  const different = [
    ...new Map(
      [...game.faces.keys()].filter(isCard).map((face) => [game.names.card[face], face]),
    ).values(),
  ];
  const count = Math.min(SHOWN_CARDS, different.length);
  const spread = (/** @type {number} */ n) =>
    different[Math.round((n * (different.length - 1)) / Math.max(1, count - 1))];
  const things = count
    ? [cardBack(), ...Array.from({ length: count }, (_, n) => card(game, spread(n)))]
    : game.seats.map((_, seat) => seatBadge(game, seat));
  return h(
    ".showcase",
    { "aria-hidden": true },
    things.map((thing, n) => h("span", { vars: { turn: n - (things.length - 1) / 2 } }, thing)),
  );
}

export class Setup {
  /** @param {import("#screens/page.js").Page} host @param {Sitter[]} seats The last game's, if there was one. */
  constructor(host, seats = []) {
    this.host = host;
    this.players = seats.length || PAGE.players;
    this.seats = seats.length ? [...seats] : [null];
    this.seed = "";
    /** @type {import("#table/table.js").Tool[]} */
    this.tools = [];
  }

  stop() {}

  press() {}

  async carryOn() {
    const [game, kept] = await Promise.all([gameFor(this.players), gamesKeptHere()]);
    if (this.host.screen !== this || game.players !== this.players) return;
    while (this.seats.length < this.players) this.seats.push(PAGE.simulations.usual);
    drawPage(h("main.setting-up", {}, this.form(game, kept)));
  }

  countField() {
    const choose = (/** @type {number} */ count) => () => ((this.players = count), this.carryOn());
    const buttons = PLAYER_COUNTS.map((count) =>
      button(String(count), choose(count), { "aria-pressed": count === this.players }),
    );
    return h(
      ".row",
      { role: "group", "aria-label": "Players" },
      "Players",
      h(".counts", {}, buttons),
    );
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
      showcase(game),
      h("h1", {}, PAGE.title),
      h(
        "p.aim",
        {},
        withIcons(
          game,
          game.rulebook.chapters.find(({ heading }) => heading === "Aim")?.paragraphs[0] ?? "",
        ),
      ),
      button("Read the rules", () => showRulebook(game)),
      h(
        ".panel",
        {},
        PLAYER_COUNTS.length > 1 && this.countField(),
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
