// @ts-check
// The tab for the game in progress: who sits where, questions about moves, and keeping a position.

import { countField } from "#table/cover.js";
import { mainButton, showDialog } from "#table/dialogs.js";
import { button, dropdown, h, saveFile, typedIn } from "#table/dom.js";
import { paceField } from "#table/settings.js";
import { askForName, withNames } from "#workbench/parts.js";

/** @typedef {import("#workbench/bench.js").Bench} Bench */

let question = "";

/** @param {Explained} explained */
const explanation = ({ who, tried, sentence, lines, sequel }) =>
  h(
    ".diagnostic.explained",
    { class: [sequel && "allowed"], role: "status" },
    h(
      "b",
      {},
      h("code", {}, tried || "That"),
      ` is ${sequel ? "" : "not "}allowed${who && ` for ${who}`}.`,
    ),
    h("p", {}, withNames(sentence)),
    lines.length > 0 && h("pre", {}, lines.join("\n")),
    sequel && h("p", {}, "It would go like this. ", sequel.join(" ")),
  );

/** The example is shown before any file is touched. @param {Bench} bench @param {Project} project */
async function saveExample(bench, { name, isBundled }) {
  const words =
    "An example plays to this position, and tells you if a later change of rules alters it. What does it show?";
  const title = await askForName("Save as an example", words, "Next");
  const text = title !== null && (await bench.ask("example", { title }));
  if (!text) return;
  const save = async () => {
    await bench.ask("example", { title, is_saved: true });
    bench.tab = "Test";
    bench.draw();
  };
  showDialog(
    "Save as an example",
    (close) => [
      h("pre.example", {}, text),
      isBundled
        ? h(
            "p",
            {},
            "This game is bundled. To keep examples in it, copy it first, under Other games.",
          )
        : h(
            ".buttons",
            {},
            button("Cancel", close),
            mainButton(`Add to ${name}`, () => (close(), save())),
          ),
    ],
    { isWide: true },
  );
}

/** @param {Bench} bench @param {Project} project @param {Desk} desk */
export function playTab(bench, project, { bots, offered, seesAll, explained }) {
  const arrange = (/** @type {object} */ changes) =>
    bench.ask("arrange", { bots, sees_all: seesAll, ...changes });
  /** @type {[string, string][]} */
  const sitters = [["", "You"], ...offered];
  const seats = bots.map((bot, seat) => {
    const label = bench.table?.game.seats[seat]?.label;
    const choose = (/** @type {string} */ word) => arrange({ bots: bots.with(seat, word) });
    return h(
      "label.row",
      { key: seat },
      label,
      dropdown(sitters, bot, choose, { "aria-label": label }),
    );
  });
  const isForced = bots.filter((bot) => !bot).length !== 1;
  const onSubmit = (/** @type {Event} */ event) => (
    event.preventDefault(),
    bench.ask("explain", { text: question })
  );
  const download = async () => {
    const file = await bench.ask("download");
    if (file) saveFile(file.name, file.text);
  };
  return [
    h(
      "form.link.typing",
      { onSubmit },
      h("input", {
        "aria-label": "A move to ask about",
        placeholder: "Type a move, and ask why",
        defaultValue: question,
        onInput: (/** @type {Event} */ event) => (question = typedIn(event)),
      }),
      h("button", { type: "submit" }, "Why?"),
    ),
    explained && explanation(explained),
    h(
      ".buttons",
      {},
      button("New game", () => bench.ask("restart")),
      button("Step through", () => bench.stepThrough()),
      button("Save as an example", () => saveExample(bench, project)),
      button("Download record", download),
    ),
    h(
      "label.tick",
      {},
      h("input", {
        type: "checkbox",
        checked: seesAll || isForced,
        disabled: isForced,
        onChange: () => arrange({ sees_all: !seesAll }),
      }),
      "See every hand",
    ),
    countField(bench.state.form.counts ?? [], bots.length, (players) =>
      bench.ask("change", { players, options: project.options }),
    ),
    seats,
    paceField(),
  ];
}
