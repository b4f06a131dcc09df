// @ts-check
// Showing the players' rulebook, as cli/looks/rulebook.py has written it.

import { showDialog } from "#table/dialogs.js";
import { button, find, h } from "#table/dom.js";
import { card } from "#table/faces.js";
import { withIcons } from "#table/icons.js";

/** @param {Game} game @param {Chapter} chapter @param {number} at */
function chapter(game, { heading, paragraphs, entries }, at) {
  const paragraph = (/** @type {string} */ text) =>
    text.startsWith("- ")
      ? h("ul", {}, h("li", {}, withIcons(game, text.slice(2))))
      : h("p", {}, withIcons(game, text));
  const entry = (/** @type {Chapter["entries"][0]} */ { name, text, face }) =>
    h(
      ".entry",
      {},
      face !== null && card(game, face),
      h("p", {}, h("b", {}, text ? `${name}. ` : name), withIcons(game, text)),
    );
  const hasCards = entries.some(({ face }) => face !== null);
  return h(
    "section",
    { "data-chapter": at },
    h("h3", {}, heading),
    paragraphs.map(paragraph),
    h(hasCards ? ".gallery" : "", {}, entries.map(entry)),
  );
}

/** @param {Game} game */
export function showRulebook(game) {
  const { title, players, chapters } = game.rulebook;
  const links = chapters.map(({ heading }, at) =>
    button(heading, () => find(`[data-chapter="${at}"]`)?.scrollIntoView(), {
      key: at,
      class: ["quiet"],
    }),
  );
  const count = players.startsWith(`${game.players} player`)
    ? ""
    : ` The figures here are for ${game.players}.`;
  const content = () =>
    h(
      ".rulebook",
      {},
      h("p.aside", {}, `For ${players.replace(/, \d+ by default/, "")}.${count}`),
      h("nav", { "aria-label": "Chapters" }, links),
      chapters.map((each, at) => chapter(game, each, at)),
    );
  return showDialog(title, content, { isWide: true });
}
