// @ts-check
// The screen on which a guest gives a name and takes a seat.

import { counted } from "#frames/words.js";
import { isOpen } from "#online/names.js";
import { linkField } from "#online/notices.js";
import { cover } from "#table/cover.js";
import { button, find, h, typedIn } from "#table/dom.js";
import { seatBadge } from "#table/icons.js";
import { setSetting, setting } from "#table/settings.js";
import { drawPage } from "#table/table.js";

const NAME_LETTERS = 24;

export class Lobby {
  /** @param {import("#online/guest.js").Guest} guest */
  constructor(guest) {
    this.guest = guest;
    this.name = setting("name") ?? "";
    this.problem = "";
  }

  carryOn() {
    this.draw();
  }

  /** @param {number} seat */
  async sit(seat) {
    this.problem = "";
    try {
      await this.guest.link.ask("sit", { seat, name: this.name });
      setSetting("name", this.name.trim());
    } catch (refusal) {
      this.problem = /** @type {Error} */ (refusal).message;
      find("#name")?.focus();
    }
    if (this.guest.screen === this) this.draw();
  }

  /** @param {Occupant} sitter @param {number} seat */
  seatRow(sitter, seat) {
    const { table, roster } = this.guest;
    const { label } = table.game.seats[seat];
    const words = seat === roster.seat ? "you" : sitter.bot || (sitter.isHere ? "here" : "away");
    const state = !isOpen(sitter)
      ? h("span.aside", {}, words)
      : roster.seat === null
        ? button("Sit here", () => this.sit(seat), { "aria-label": `Sit as ${label}` })
        : h("span.aside", {}, "open");
    return h(
      ".row.place",
      { key: seat },
      h("span.sitter", {}, seatBadge(table.game, seat), label),
      state,
    );
  }

  draw() {
    const { guest, problem } = this;
    const { table, roster } = guest;
    const open = roster.sitters.filter(isOpen).length;
    const onSubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (roster.seat === null) this.sit(roster.sitters.findIndex(isOpen));
    };
    const name = h("input", {
      id: "name",
      value: this.name,
      maxlength: NAME_LETTERS,
      autocomplete: "nickname",
      onInput: (/** @type {Event} */ event) => (this.name = typedIn(event)),
    });
    const isStarted = roster.status !== "waiting";
    const panel = h(
      ".panel",
      {},
      roster.seat === null && h("label.row", {}, "Your name", name),
      problem && h("p.note.refusal", { role: "alert" }, problem),
      roster.sitters.map((sitter, seat) => this.seatRow(sitter, seat)),
      h("hr"),
      isStarted
        ? h("p.aside", {}, "This game has begun. You can take over a seat that is open.")
        : h(
            "p.aside",
            {},
            `The game begins when every seat is taken: ${counted(open, "seat")} to go.`,
          ),
      linkField("Invitation", guest.invitation),
    );
    const QUIET = { class: ["quiet"] };
    drawPage(
      h(
        "main.setting-up",
        {},
        h(
          "form.setup.lobby",
          { onSubmit },
          cover(table.game),
          h("button", { type: "submit", hidden: true }), // Enter takes the first open seat.
          panel,
          roster.seat !== null &&
            button("Give up my seat", () => table.ask("stand", {}, null), QUIET),
          isStarted && button("Just watch", () => guest.watch(true), QUIET),
          !isStarted &&
            roster.seat === null &&
            h("p.aside", {}, "To watch, just stay on this page."),
        ),
      ),
    );
  }
}
