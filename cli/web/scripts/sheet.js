// The rules sheet, as grammar/loading/rules_listing.py gives it.

import { button, h, showDialog } from "./dom.js";
import { PAGE } from "./game.js";

function sheetTable([header, ...rows]) {
  const row = (tag) => (cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(".scrolls", {}, h("table", {}, row("th")(header), rows.map(row("td"))));
}

function sheetEntry({ name, text, stand_in: isStandIn, notes, table, steps }) {
  return h(
    ".rule-entry",
    {},
    h("p", {}, h("b", {}, name), isStandIn && h("span.chip", {}, "stand-in"), text && ` ${text}`),
    table.length > 0 && sheetTable(table),
    notes.length > 0 &&
      h(
        "ul",
        {},
        notes.map((note) => h("li", {}, note)),
      ),
    steps.length > 0 && h("pre.scrolls", {}, steps.join("\n")),
  );
}

export function showSheet() {
  const { title, players, notice, sections } = PAGE.sheet;
  const headings = sections.map(({ heading }) => h("h3", {}, heading));
  const jump = (heading) =>
    button(heading.textContent, () => heading.scrollIntoView(), { class: ["quiet"] });
  const content = () =>
    h(
      ".sheet",
      {},
      h("p", {}, `${players}.`),
      notice && h("p.notice", {}, notice),
      h("nav", { "aria-label": "Sections" }, headings.map(jump)),
      sections.map(({ entries }, n) => [headings[n], entries.map(sheetEntry)]),
    );
  showDialog(`Rules of ${title}`, content, { isWide: true });
}
