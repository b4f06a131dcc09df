// @ts-check
// The host's page: a form for a new table, and every table so far.

import { counted, listed } from "#frames/words.js";
import { Debrief } from "#online/debrief.js";
import { isLive, isOpen } from "#online/names.js";
import { linkField, markTab, showRefusal } from "#online/notices.js";
import { Opening } from "#online/opening.js";
import { confirmed } from "#table/dialogs.js";
import { button, find, h, saveFile } from "#table/dom.js";
import { drawPage } from "#table/table.js";

const REFRESH = 2000; // milliseconds
const QUIET = { class: ["quiet"] };

/** @param {TableSummary} table */
function standing({ status, sitters, waiting, winners }) {
  const names = (/** @type {number[]} */ seats) =>
    listed(seats.map((seat) => sitters[seat].name || `seat ${seat + 1}`));
  return {
    waiting: `${counted(sitters.filter(isOpen).length, "seat")} to fill`,
    playing: `waiting for ${names(waiting)}`,
    finished: winners.length ? `won by ${names(winners)}` : "over, with no winner",
    failed: "the rules failed",
    closed: "stopped",
  }[status];
}

export class Host {
  /** @param {import("#online/link.js").Link} link @param {NonNullable<News["hosting"]>} hosting */
  constructor(link, hosting) {
    this.link = link;
    this.hosting = hosting;
    /** @type {TableSummary[]} */
    this.tables = [];
    /** @type {Debrief | null} */
    this.screen = null;
    this.opening = new Opening(
      link,
      () => this.draw(),
      async ({ id }) => {
        await this.refresh();
        find(`[data-table="${id}"] .link input`)?.focus();
      },
    );
    markTab("Your tables");
    this.opening.change({});
    this.keepFresh();
  }

  /** @param {News} news */
  hear({ hosting = this.hosting }) {
    this.hosting = hosting;
    this.draw();
  }

  async keepFresh() {
    if (!document.hidden && !this.screen) await this.refresh();
    setTimeout(() => this.keepFresh(), REFRESH);
  }

  async refresh() {
    this.tables = await this.link.ask("tables").catch(() => this.tables);
    this.draw();
  }

  /** @param {string} ask @param {object} fields */
  async change(ask, fields) {
    await this.link.ask(ask, fields, false).catch(showRefusal);
    await this.refresh();
  }

  /** @param {TableSummary} table */
  async replay(table) {
    const asked = { table: table.id, viewer: table.sitters.length + 1 };
    const sent = await this.link.ask("replay", asked).catch((error) => void showRefusal(error));
    if (!sent) return;
    const close = () => (this.screen?.stop(), (this.screen = null), this.draw());
    this.screen = new Debrief(this.link, table, sent, close);
    this.screen.carryOn();
  }

  /** @param {TableSummary} table */
  download({ id }) {
    this.link
      .ask("download", { table: id })
      .then(({ name, text }) => saveFile(name, text), showRefusal);
  }

  /** @param {TableSummary} table @param {Occupant} sitter @param {number} seat */
  seatRow(table, { name, bot, isHere }, seat) {
    const reseat = (/** @type {string} */ bot) =>
      this.change("reseat", { table: table.id, seat, bot });
    const reopen = async () => {
      const fate = `${name} loses the seat. Anyone with the invitation can then take it, and see its cards.`;
      if (!name || (await confirmed("Open this seat", fate))) reseat("");
    };
    const state =
      name && bot ? "a bot stands in" : name ? (isHere ? "here" : "away") : bot ? "" : "open";
    return h(
      "li.row",
      { key: seat },
      h("span", {}, `${seat + 1}. `, h("b", {}, name || bot), " ", h("span.aside", {}, state)),
      h(
        "span",
        {},
        !bot && button("Seat a bot", () => reseat(this.hosting.usualBot), QUIET),
        (name || bot) && button("Open the seat", reopen, QUIET),
      ),
    );
  }

  /** @param {TableSummary} table */
  liveParts(table) {
    const stop = async () => {
      const fate =
        "Nobody can play on. Everyone can then see every card, and you can read the notes.";
      if (await confirmed("Stop this game", fate)) this.change("close", { table: table.id });
    };
    return [
      h("p.aside", {}, "Send this invitation. With it, people take an open seat, or watch."),
      linkField("Invitation", `${this.hosting.address}#${table.invitation}`),
      /\/\/(127\.|localhost|\[::1)/.test(this.hosting.address) &&
        h(
          "p.aside",
          {},
          "It works only on this computer. To let others in, serve with --host 0.0.0.0.",
        ),
      h(
        "ul.sitters",
        {},
        table.sitters.map((sitter, seat) => this.seatRow(table, sitter, seat)),
      ),
      h(
        ".buttons",
        {},
        h("a.button", { href: `#${table.invitation}`, target: "_blank" }, "Go to the table"),
        button("Stop the game", stop, QUIET),
      ),
    ];
  }

  /** @param {TableSummary} table */
  overParts(table) {
    const { id, sitters, ratings, notes } = table;
    const remove = async () => {
      if (await confirmed("Delete this table", "Its record and notes cannot be brought back."))
        this.change("delete", { table: id });
    };
    const facts = [
      listed(sitters.flatMap(({ name }) => name || [])),
      counted(notes, "note"),
      ratings.length > 0 && `rated ${listed(ratings.map(String))} of 5`,
    ];
    return [
      h("p", {}, facts.filter(Boolean).join(" · ")),
      h(
        ".buttons",
        {},
        button("Replay, with notes", () => this.replay(table)),
        button("Download record", () => this.download(table)),
        button("Delete", remove, QUIET),
      ),
    ];
  }

  /** @param {TableSummary} table */
  card(table) {
    const when = new Date(table.opened * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return h(
      "section.panel.hosted",
      { key: table.id, "data-table": table.id, "data-status": table.status },
      h("h2", {}, table.title),
      h("p.aside", {}, `Table ${table.id}, ${when}: ${standing(table)}.`),
      isLive(table.status) ? this.liveParts(table) : this.overParts(table),
    );
  }

  draw() {
    if (this.screen || this.link.isOver) return;
    const none = h("p.aside", {}, "Open a table, and its invitation will be here.");
    drawPage(
      h(
        "main.hosting",
        {},
        h("h1", {}, "Your tables"),
        this.opening.form(this.hosting.games),
        h(".hosted-tables", {}, this.tables.length ? this.tables.map((x) => this.card(x)) : none),
      ),
    );
  }
}
