// @ts-check
// The tab on which options and the numbers on cards are changed, with no file touched.

import { capital, counted, spaced } from "#frames/words.js";
import { numberField, settingField } from "#online/fields.js";
import { mainButton, showDialog } from "#table/dialogs.js";
import { button, h } from "#table/dom.js";
import { QUIET, askForName } from "#workbench/parts.js";

/** @typedef {import("#workbench/bench.js").Bench} Bench */

/** Those that have been sent, and are still to be answered. @type {Record<string, string> | null} */
let sent = null;

/** @param {Bench} bench */
async function saveVariant(bench) {
  const words =
    "Your changes go in a new file beside the game, which stays as it is. What is the variant called?";
  const title = await askForName("Save as a variant", words, "Save");
  const name = title !== null && (await bench.ask("variant", { title }));
  if (!name) return;
  showDialog("Saved", (close) => [
    h("p", {}, `The variant is in ${name}.`),
    h(
      ".buttons",
      {},
      button("Stay here", close),
      mainButton("Open it", () => (close(), bench.visit("visit", { name }))),
    ),
  ]);
}

/** @param {Bench} bench @param {Project} project */
export function changeTab(bench, { players, options }) {
  const { settings = [], cards = [] } = bench.state.form;
  const send = async (/** @type {Record<string, string>} */ wanted) => {
    sent = wanted;
    await bench.ask("change", { players, options: wanted });
    if (sent === wanted) sent = null;
  };
  /** A value that is emptied, or put back as the file has it, is no change. @param {string} name @param {string} usual */
  const setter = (name, usual) => (/** @type {string} */ value) => {
    const others = Object.entries(sent ?? options).filter(([other]) => other !== name);
    send(Object.fromEntries(value && value !== usual ? [...others, [name, value]] : others));
  };
  const fields = (/** @type {boolean} */ areRulings) =>
    settings
      .filter(({ isRuling }) => isRuling === areRulings)
      .map((each) =>
        settingField(
          { ...each, value: options[each.name] ?? each.value },
          setter(each.name, each.value),
          each.name in options,
        ),
      );
  /** @param {string} row @param {string} column @param {string | undefined} usual */
  const cell = (row, column, usual) => {
    const name = `${row}.${column}`;
    const props = { "aria-label": `${spaced(row)}: ${spaced(column)}` };
    const field = usual && numberField(options[name] ?? usual, setter(name, usual), props);
    return h("td", { class: [name in options && "changed"] }, field);
  };
  const table = (/** @type {CardNumbers} */ { table, columns, rows }) => [
    h("h3", {}, `Cards: ${spaced(table)}`),
    h(
      ".scrolls",
      {},
      h(
        "table.numbers",
        {},
        h(
          "tr",
          {},
          h("td"),
          columns.map((column) => h("th", { scope: "col" }, capital(spaced(column)))),
        ),
        rows.map(([row, cells]) =>
          h(
            "tr",
            { key: row },
            h("th", { scope: "row" }, spaced(row)),
            columns.map((column) => cell(row, column, cells[column])),
          ),
        ),
      ),
    ),
  ];
  const changes = Object.keys(options).length;
  const group = (/** @type {string} */ heading, /** @type {Markup[]} */ all) =>
    all.length > 0 && [h("h3", {}, heading), all];
  return [
    changes
      ? h(
          ".buttons.unsaved",
          {},
          h("span", {}, counted(changes, "change")),
          mainButton("Save as a variant", () => saveVariant(bench)),
          button("Discard", () => send({}), QUIET),
        )
      : h(
          "p.aside.unsaved",
          {},
          "A change here is played and playtested at once. Your files stay as they are.",
        ),
    group("Options", fields(false)),
    cards.map(table),
    group("Rulings", fields(true)),
    !settings.length &&
      !cards.length &&
      h("p", {}, "This game has no options, and no numbers on cards."),
  ];
}
