// @ts-check
// The form with which the host opens a table.

import { settingField } from "#online/fields.js";
import { countField } from "#table/cover.js";
import { dropdown, h } from "#table/dom.js";

/** @typedef {{ game: number, variants: string[], players: number | null, options: Record<string, string> }} Wanted */

export class Opening {
  /** @param {import("#online/link.js").Link} link @param {() => void} redraw @param {(table: TableSummary) => void} onOpened */
  constructor(link, redraw, onOpened) {
    this.link = link;
    this.redraw = redraw;
    this.onOpened = onOpened;
    /** @type {Wanted} */
    this.wanted = { game: 0, variants: [], players: null, options: {} };
    /** @type {Offer | null} */
    this.offer = null;
    /** By seat. A person's is empty. @type {string[]} */
    this.bots = [];
    this.problem = "";
    this.isOpening = false;
  }

  /** The server checks the rules after each change, so a mistake shows beside its cause. @param {Partial<Wanted>} changes */
  async change(changes) {
    const wanted = (this.wanted = { ...this.wanted, ...changes });
    this.redraw();
    try {
      const offer = await this.link.ask("offer", wanted);
      if (wanted === this.wanted) Object.assign(this, { offer, problem: "" });
    } catch (refusal) {
      if (wanted === this.wanted) this.problem = /** @type {Error} */ (refusal).message;
    }
    this.redraw();
  }

  /** @param {Offer} offer */
  seated({ seats, bots }) {
    return seats.map((_, seat) =>
      bots.some(([x]) => x === this.bots[seat]) ? this.bots[seat] : "",
    );
  }

  /** @param {Offer} offer */
  async open(offer) {
    this.isOpening = true;
    this.redraw();
    try {
      this.onOpened(
        await this.link.ask("open", { ...this.wanted, bots: this.seated(offer) }, false),
      );
      this.problem = "";
    } catch (refusal) {
      this.problem = /** @type {Error} */ (refusal).message;
    }
    this.isOpening = false;
    this.redraw();
  }

  /** @param {Offer} offer */
  seatFields(offer) {
    /** @type {[string, string][]} */
    const sitters = [["", "Person"], ...offer.bots];
    return this.seated(offer).map((bot, seat) => {
      const choose = (/** @type {string} */ word) => ((this.bots[seat] = word), this.redraw());
      const label = offer.seats[seat];
      return h(
        "label.row",
        { key: seat },
        label,
        dropdown(sitters, bot, choose, { "aria-label": label }),
      );
    });
  }

  /** @param {Offer} offer */
  variantFields({ variants }) {
    const chosen = this.wanted.variants;
    return variants.map(([name, title]) => {
      const checked = chosen.includes(name);
      const others = chosen.filter((each) => each !== name);
      const onChange = () => this.change({ variants: checked ? others : [...others, name] });
      return h(
        "label.tick",
        { key: name },
        h("input", { type: "checkbox", checked, onChange }),
        title,
      );
    });
  }

  /** @param {Offer} offer */
  optionFields({ settings }) {
    const { options } = this.wanted;
    return settings.map((setting) => {
      const { name } = setting;
      const change = (/** @type {string} */ value) =>
        this.change({ options: { ...options, [name]: value } });
      return settingField(
        { ...setting, value: options[name] ?? setting.value },
        change,
        name in options,
      );
    });
  }

  /** @param {string[]} games */
  form(games) {
    const { offer, wanted, problem, isOpening } = this;
    const chooseGame = (/** @type {number} */ game) => {
      this.offer = null;
      this.change({ game, variants: [], players: null, options: {} });
    };
    const titles = games.map((title, at) => /** @type {[number, string]} */ ([at, title]));
    const onSubmit = (/** @type {Event} */ event) => (
      event.preventDefault(),
      offer && this.open(offer)
    );
    const folded = (/** @type {string} */ title, /** @type {Markup[]} */ fields) =>
      fields.length > 0 && h("details", { key: title }, h("summary", {}, title), fields);
    return h(
      "form.panel.opening",
      { onSubmit, "aria-label": "New table" },
      h("h2", {}, games.length > 1 ? "New table" : `New table: ${games[0]}`),
      games.length > 1 &&
        h(
          "label.row",
          {},
          "Game",
          dropdown(titles, wanted.game, chooseGame, { "aria-label": "Game" }),
        ),
      offer && [
        countField(offer.counts, offer.seats.length, (players) => this.change({ players })),
        this.seatFields(offer),
        this.seated(offer).includes("expert") &&
          h("p.aside", {}, "The expert first learns these rules, which takes about a minute."),
        folded("Variants", this.variantFields(offer)),
        folded("Options", this.optionFields(offer)),
      ],
      problem && h("pre.problem", { role: "alert" }, problem),
      h(
        "button.primary",
        { type: "submit", disabled: !offer || isOpening },
        isOpening ? "Opening…" : "Open the table",
      ),
    );
  }
}
