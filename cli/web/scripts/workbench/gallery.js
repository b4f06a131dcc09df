// @ts-check
// Choosing a game to work on: one's own, a new one, or a bundled one to try or copy.

import { button, h } from "#table/dom.js";
import { drawPage } from "#table/table.js";
import { QUIET } from "#workbench/parts.js";

/**
 * @param {Gallery} gallery @param {(ask: string, fields: object) => Promise<void>} open
 * @param {(() => void) | null} back
 */
export function drawGallery({ folder, own, sheets, bundled }, open, back) {
  /** @param {string} label @param {string} what @param {string} ask @param {object} fields */
  const opener = (label, what, ask, fields) => {
    const act = () => {
      drawPage(h("main.setting-up", {}, h(".setup", {}, h("p.busy", {}, `Opening ${what}`))));
      open(ask, fields);
    };
    return button(label, act, { "aria-label": `${label} ${what}` });
  };
  /** @param {string} title @param {string} aside @param {Markup[]} buttons */
  const row = (title, aside, ...buttons) =>
    h(".row.kept", {}, h("span", {}, title, h("small", {}, aside)), buttons);
  const start = (
    /** @type {string} */ what,
    /** @type {string} */ source,
    /** @type {string} */ name,
  ) => opener("Start", what, "create", { source, name });
  const yours = [
    own.length > 0 &&
      h(
        "section.panel",
        {},
        h("h2", {}, "Your games"),
        own.map(([name, title]) => row(title, name, opener("Open", title, "visit", { name }))),
      ),
    h(
      "section.panel",
      {},
      h("h2", {}, "A new game"),
      sheets.map((name) => row("From your cards", name, start(`from ${name}`, "from", name))),
      row(
        "A card game",
        "A few lines, to change as you like",
        start("a card game", "template", "cards"),
      ),
      row("A game on a grid", "Likewise", start("a game on a grid", "template", "grid")),
      h(
        "p.aside",
        {},
        `New games and copies go in ${folder}. Put a spreadsheet of cards there to start from that.`,
      ),
    ),
  ];
  const theirs = bundled.map(([name, title]) =>
    row(
      title,
      name,
      opener("Try", title, "visit", { name }),
      opener("Copy", title, "create", { source: "copy", name }),
    ),
  );
  drawPage(
    h(
      "main.hosting",
      {},
      h("h1", {}, "Choose a game ", back && button("Back to the table", back, QUIET)),
      h(".hosted-tables", {}, yours),
      h("section.panel", {}, h("h2", {}, "Bundled games"), theirs),
    ),
  );
}
