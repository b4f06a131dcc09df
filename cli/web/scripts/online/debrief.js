// @ts-check
// The host's replay of a game, with what its players wrote, tried and took long over.

import { counted, grouped } from "#frames/words.js";
import { gameFrom } from "#online/names.js";
import { RemoteReview, sightFrom } from "#online/replay.js";
import { everyViewer } from "#screens/review.js";
import { showDialog } from "#table/dialogs.js";
import { button, h } from "#table/dom.js";
import { showRulebook } from "#table/rulebook.js";
import { toggleLog } from "#table/table.js";

const LONGEST_SHOWN = 5;

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** @param {Remark} remark */
function wordsOf({ kind, name, text, tried }) {
  const words = {
    note: [": ", h("q", {}, text)],
    refusal: ` tried ${tried || "something"}. ${text}`,
    undo: ` took back ${text}.`,
    rating: ` gave ${text} of 5.`,
  };
  return [h("b", {}, name), words[kind]];
}

export class Debrief extends RemoteReview {
  /**
   * @param {import("#online/link.js").Link} link @param {TableSummary} table
   * @param {HostReplay} sent As the narrator saw it. @param {() => void} close
   */
  constructor(link, table, sent, close) {
    const game = gameFrom(
      sent.game,
      table.sitters.map(({ name }) => name),
    );
    const sightOf = async (/** @type {number} */ viewer) =>
      sightFrom(
        viewer === game.narrator ? sent : await link.ask("replay", { table: table.id, viewer }),
      );
    const tools = () => [
      { label: "Notes", act: () => this.showSummary() },
      { label: "Rules", act: () => showRulebook(game) },
      { label: "Log", act: toggleLog },
    ];
    super(
      game,
      { people: [], viewers: everyViewer(game), viewer: game.narrator },
      { sightOf, tools, close },
    );
    this.company = { roles: table.sitters.map(({ name }) => (name ? "" : "bot")) };
    this.sent = sent;
  }

  async carryOn() {
    await super.carryOn();
    this.showSummary();
  }

  /** Those that were made while the table looked like this. */
  notes() {
    const { made, index, sent, game } = this;
    const [from, to] = [made[index].position, made[index + 1]?.position ?? Infinity];
    const remarks = sent.remarks.filter(({ move }) => from <= move && move < to);
    const times = sent.seconds.flatMap((seconds, move) =>
      seconds !== null && from <= move && move < to
        ? `${game.seats[sent.movers[move]].label} thought here for ${duration(seconds)}.`
        : [],
    );
    return h(
      ".remarks",
      {},
      times.map((words) => h("p.note", {}, words)),
      remarks.map((remark) => h(`p.remark.${remark.kind}-made`, {}, wordsOf(remark))),
    );
  }

  showSummary() {
    const { game, sent } = this;
    const of = (/** @type {string} */ wanted) => sent.remarks.filter(({ kind }) => kind === wanted);
    const timed = sent.seconds.flatMap((seconds, move) =>
      seconds === null ? [] : { seconds, move, name: game.seats[sent.movers[move]].label },
    );
    const slowest = timed.toSorted((a, b) => b.seconds - a.seconds);
    const byRule = [...grouped(of("refusal"), ({ rule, text }) => rule || text).values()];
    showDialog(
      "What the players said and tried",
      (close) => {
        const line = (/** @type {number} */ move, /** @type {Markup} */ words) => {
          const go = () => (close(), (this.position = move), this.draw());
          return h(
            "li",
            {},
            button(move ? `Move ${move}` : "Start", go, { class: ["quiet"] }),
            h("span", {}, words),
          );
        };
        const lines = (/** @type {Remark[]} */ remarks) =>
          h(
            "ul",
            {},
            remarks.map((x) => line(x.move, wordsOf(x))),
          );
        const section = (
          /** @type {string} */ heading,
          /** @type {unknown[]} */ items,
          /** @type {Markup} */ content,
        ) =>
          h(
            "section",
            {},
            h("h3", {}, heading),
            items.length ? content : h("p.aside", {}, "None."),
          );
        const refusals = byRule
          .toSorted((a, b) => b.length - a.length)
          .map((all) =>
            h(
              "details",
              {},
              h(
                "summary",
                {},
                h("b", {}, counted(all.length, "time")),
                `: ${all[0].text} `,
                h("code", {}, all[0].rule),
              ),
              lines(all),
            ),
          );
        const middles = [...grouped(slowest, ({ name }) => name)].map(
          ([name, own]) => `${name} ${duration(own[own.length >> 1].seconds)}`,
        );
        return h(
          ".summary",
          {},
          section(
            "Ratings",
            of("rating"),
            of("rating").map((x) => h("p", {}, wordsOf(x))),
          ),
          section("Notes", of("note"), lines(of("note"))),
          section("Moves that the rules refused", refusals, refusals),
          section("Moves that were taken back", of("undo"), lines(of("undo"))),
          section("Thinking time", timed, [
            h("p", {}, `For a typical move: ${middles.join(", ")}. The longest:`),
            h(
              "ul",
              {},
              slowest
                .slice(0, LONGEST_SHOWN)
                .map((x) => line(x.move, `${x.name}, ${duration(x.seconds)}`)),
            ),
          ]),
        );
      },
      { isWide: true },
    );
  }
}
