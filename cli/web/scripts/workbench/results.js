// @ts-check
// The tabs that show what has been found: examples and faults, playtests, and files to share.

import { counted } from "#frames/words.js";
import { confirmed, mainButton } from "#table/dialogs.js";
import { button, dropdown, h, saveFile } from "#table/dom.js";
import { QUIET, diagnostic, findingList, withNames } from "#workbench/parts.js";

/** @typedef {import("#workbench/bench.js").Bench} Bench */

/** @type {[string, string][]} */
const BOTS = [
  ["random", "Random"],
  ["search:100", "Quick search"],
  ["expert:50", "Expert (trains first)"],
];

/** @param {Progress | undefined} status @param {string} words */
const pending = (status, words) =>
  status === "failed"
    ? h("p.problem", {}, "This stopped before it was done. The terminal may say why.")
    : h("p.busy", {}, words);

/** @param {Bench} bench */
export function testTab({ state }) {
  const { status, examples, faults } = state.checks;
  const failed = examples?.filter(({ failure }) => failure) ?? [];
  const passed = examples?.filter(({ failure }) => !failure) ?? [];
  return [
    h("h3", {}, "Faults"),
    !faults
      ? pending(status, "Playing trial games at every player count")
      : faults.length
        ? faults.map(diagnostic)
        : h("p.passed", {}, "None was found, at any player count."),
    h("h3", {}, "Examples"),
    !examples && pending(status, "Running them"),
    examples?.length === 0 &&
      h("p", {}, "There are none yet. Under Play, any position can be saved as one."),
    failed.map(({ name, failure }) => [h("p.not-passed", {}, name), diagnostic(failure ?? "")]),
    passed.map(({ name }) => h("p.passed", {}, name)),
  ];
}

/** @param {NonNullable<BenchState["playtest"]["table"]>} table */
const figures = ({ columns, rows, marked }) =>
  h(
    "details",
    {},
    h("summary", {}, "The figures"),
    h(
      ".scrolls",
      {},
      h(
        "table.figures",
        {},
        h(
          "tr",
          {},
          columns.map((column) => h("th", {}, column)),
        ),
        rows.map((row, at) =>
          h(
            "tr",
            { class: [marked.includes(at) && "marked"] },
            row.map((cell) => h("td", {}, withNames(cell))),
          ),
        ),
      ),
    ),
  );

/** @param {Bench} bench @param {string} kind @param {string} label @param {() => unknown} start */
function jobParts(bench, kind, label, start = () => bench.ask("start", { job: kind })) {
  const job = bench.state.jobs[kind];
  const download = async () => {
    const data = atob((await bench.ask("fetch", { job: kind })) ?? "");
    if (data && job?.file)
      saveFile(
        job.file,
        Uint8Array.from(data, (byte) => byte.charCodeAt(0)),
      );
  };
  const buttons =
    job?.status === "running"
      ? [
          job.link
            ? h(
                "a.button",
                { href: job.link, target: "_blank", rel: "noreferrer" },
                "Open the host's page",
              )
            : h("span.busy", {}, "Working"),
          button("Stop", () => bench.ask("stop", { job: kind }), QUIET),
        ]
      : [job?.file && mainButton(`Download ${job.file}`, download), button(label, start)];
  return h(
    ".job",
    { "data-job": kind },
    h(".buttons", {}, buttons),
    job?.isStale &&
      job.status !== "failed" &&
      !job.link &&
      h("p.notice", {}, "The rules have changed since this began."),
    job?.status === "failed" && diagnostic(job.said),
    job &&
      job.status !== "failed" &&
      !job.link &&
      !job.findings?.length &&
      h("p.aside.said-by-job", {}, job.said),
    findingList(job?.findings),
  );
}

/** @param {Bench} bench @param {Project} project */
export function playtestTab(bench, { pinnedAt, playtestBots }) {
  const {
    status,
    isComparison,
    games = 0,
    wanted,
    findings,
    failures,
    table,
  } = bench.state.playtest;
  const when = new Date(pinnedAt * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const choose = (/** @type {string} */ bots) => bench.ask("playtest", { bots });
  const progress = wanted
    ? `${games.toLocaleString()} of ${wanted.toLocaleString()} games so far`
    : "Playing the first games";
  return [
    h("h3", {}, isComparison ? "What your change did" : "How these rules play"),
    h(
      ".row",
      {},
      h(
        "p.aside",
        {},
        isComparison
          ? `Beside the rules that were pinned at ${when}.`
          : "They are pinned, so changes are set beside them.",
      ),
      isComparison && button("Pin these", () => bench.ask("pin")),
    ),
    status === "done"
      ? wanted && h("p.passed", {}, `Finished, with ${counted(games, "game")}.`)
      : pending(status, progress),
    findingList(findings),
    failures?.map(diagnostic),
    table && figures(table),
    h(
      "label.row",
      {},
      "Bots",
      dropdown(BOTS, playtestBots, choose, { "aria-label": "Playtest bots" }),
    ),
    playtestBots !== "expert:50" &&
      h(
        "p.aside",
        {},
        "These bots are quick, and play some games badly. Before you trust a finding, try the expert.",
      ),
    h("h3", {}, "Which cards are too strong?"),
    h(
      "p.aside",
      {},
      "Experts learn the game, and find what each card and action is worth. It takes a few minutes.",
    ),
    jobParts(bench, "balance", "Balance"),
  ];
}

/** @param {Bench} bench @param {Project} project */
export function shareTab(bench, { options }) {
  const invite = async () => {
    const fate =
      "This starts a server that other computers on your network can reach. They can do nothing without an invitation. Its tables are kept in a file beside the game.";
    if (await confirmed("Start the server", fate)) bench.ask("start", { job: "invite" });
  };
  return [
    h("h3", {}, "On paper"),
    h("p.aside", {}, "Cards, boards, tokens and the rulebook, to cut out."),
    jobParts(bench, "print", "Print"),
    h("h3", {}, "As one web page"),
    h("p.aside", {}, "Anyone can open it and play against bots, with no network."),
    jobParts(bench, "export", "Export"),
    h("h3", {}, "Online, with friends"),
    h("p.aside", {}, "Open a table, and send its invitation. Their notes come back to you."),
    Object.keys(options).length > 0 &&
      h(
        "p.notice",
        {},
        "To play your changes online, save them as a variant. The host's page then offers it.",
      ),
    jobParts(bench, "invite", "Invite", invite),
  ];
}
