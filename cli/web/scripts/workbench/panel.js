// @ts-check
// The panel beside the table: how the rules stand, and its tabs.

import { counted, grouped, spaced } from "#frames/words.js";
import { showDialog } from "#table/dialogs.js";
import { button, h } from "#table/dom.js";
import { card, factsOf, inOrder } from "#table/faces.js";
import { withIcons } from "#table/icons.js";
import { showRulebook } from "#table/rulebook.js";
import { changeTab } from "#workbench/change.js";
import { QUIET, diagnostic, withNames } from "#workbench/parts.js";
import { playTab } from "#workbench/play.js";
import { playtestTab, shareTab, testTab } from "#workbench/results.js";

/** @typedef {import("#workbench/bench.js").Bench} Bench */

/** @type {Record<string, (bench: Bench, project: Project, desk: Desk) => Markup>} */
const TABS = {
  Play: playTab,
  Change: changeTab,
  Test: testTab,
  Playtest: playtestTab,
  Share: shareTab,
};

/** @param {Game} game */
function showCards(game) {
  const faces = [...game.faces.keys()].filter(
    (face) => !game.board?.tiles?.fills[face] && !game.faces[face].owner,
  );
  const entry = (/** @type {number} */ face) =>
    h(
      ".entry",
      {},
      card(game, face),
      h("p", {}, h("b", {}, `${game.names.card[face]}. `), withIcons(game, factsOf(game, face))),
    );
  const kinds = [...grouped(inOrder(game, faces), (face) => game.faces[face].kind)].map(
    ([kind, own]) => [h("h3", {}, spaced(kind)), h(".gallery", {}, own.map(entry))],
  );
  showDialog("Cards", () => h(".rulebook", {}, kinds), { isWide: true });
}

/** What a tab has to say before it is opened. @param {BenchState} state */
function badges({ project, checks, playtest }) {
  const failed = checks.examples?.filter(({ failure }) => failure).length ?? 0;
  const notable = playtest.findings?.filter(({ tone }) => tone !== "plain").length ?? 0;
  const changes = Object.keys(project?.options ?? {}).length;
  return { Change: changes, Test: failed + (checks.faults?.length ?? 0), Playtest: notable };
}

/** @param {Bench} bench @param {Project} project */
export function panel(bench, project) {
  const { state, table } = bench;
  const { name, mistakes, isLoading, options } = project;
  const { desk } = state;
  const status = isLoading
    ? "Reading"
    : mistakes.length
      ? counted(mistakes.length, "mistake")
      : "Up to date";
  /** @type {Record<string, number>} */
  const counts = badges(state);
  const tab = (/** @type {string} */ label) =>
    h(
      "button",
      {
        role: "tab",
        "aria-selected": label === bench.tab,
        "data-tab": label,
        onClick: () => ((bench.tab = label), bench.draw()),
      },
      label,
      counts[label] > 0 && h("span.count", {}, counts[label]),
    );
  const discard = () => bench.ask("change", { players: project.players, options: {} });
  return [
    h(
      "header",
      {},
      h("h2", {}, name),
      h(
        "span.status",
        { role: "status", class: [isLoading ? "busy" : mistakes.length ? "bad" : "good"] },
        status,
      ),
    ),
    h(
      "nav",
      {},
      desk && table && button("Rulebook", () => showRulebook(table.game), QUIET),
      desk &&
        table &&
        table.game.faces.length > 0 &&
        button("Cards", () => showCards(table.game), QUIET),
      button("Other games", () => bench.chooseGame(), QUIET),
    ),
    mistakes.length > 0 &&
      h(
        "section.mistakes",
        { role: "alert" },
        mistakes.map(diagnostic),
        desk && h("p.aside", {}, "The table keeps the last good rules until this is mended."),
        Object.keys(options).length > 0 && button("Discard the changes made here", discard),
      ),
    desk?.notices.map((words) => h("p.notice", { role: "status" }, withNames(words))),
    desk && h(".tabs", { role: "tablist" }, Object.keys(TABS).map(tab)),
    desk &&
      h("section.tab", { key: bench.tab, role: "tabpanel" }, TABS[bench.tab](bench, project, desk)),
  ];
}
