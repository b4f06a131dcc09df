// @ts-check
// The prompt: what is asked, how to answer it, and what each answer does.

import { TRAY, kindOf, numbersOf } from "#choosing/targets.js";
import { questionOf } from "#frames/questions.js";
import { capital, listed, nameOf } from "#frames/words.js";
import { h, isNarrow } from "#table/dom.js";
import { factsOf } from "#table/faces.js";
import { withIcons } from "#table/icons.js";
import { decisionButtons, labelOf } from "#table/moves.js";

/** @typedef {import("#choosing/picking.js").Picking} Picking */

const SHORT_HELP = 110; // letters that a phone has room for

/** @param {string} kind @param {Markup} heading @param {Markup} note @param {Markup} buttons */
export const prompt = (kind, heading, note = null, buttons = null) =>
  h(
    `section.prompt.${kind}`,
    { "aria-label": "What to do" },
    h("p.heading", { "aria-live": kind === "waiting" ? "off" : "polite" }, heading),
    h(".notes", {}, note),
    h(".buttons", { key: kind }, buttons),
  );

/** Such as `a card in your hand`. @param {Picking} picking @param {string} id */
function describe({ game, view, byColumn }, id) {
  const [kind, [index, face]] = [kindOf(id), numbersOf(id)];
  const whose = (/** @type {Place} */ { per, owner }) =>
    per !== "player" ? "the" : owner === view.toMove ? "your" : "a player's";
  if (kind === "cell")
    return byColumn
      ? "a column"
      : view.cells[index] < 0 || game.board?.tiles
        ? "a space"
        : "a piece";
  if (kind === "zone")
    return game.zones[index].second
      ? `a place in ${whose(game.zones[index])} ${game.zones[index].label}`
      : `${game.zones[index].per === "value" ? "a" : "the"} ${game.zones[index].label}`;
  if (kind === "value")
    return game.values[index].shape === "ring"
      ? "a space"
      : `from ${whose(game.values[index])} ${game.values[index].label}`;
  if (kind !== "card") return { seat: "a player", place: "a place" }[kind] ?? "from these";
  if (game.faces[face].kind === game.map?.name) return "a link on the map";
  return index === TRAY
    ? "one of those that are marked"
    : `from ${whose(game.zones[index])} ${game.zones[index].label}`;
}

/** @param {Picking} picking */
function instruction(picking) {
  const { next, selection, complete, view, game } = picking;
  if (view.picked.length) {
    const [{ names, low }] = picking.offered[0].parameters;
    return `Picked so far: ${listed(view.picked.map((index) => nameOf(game, names, low + index)))}.`;
  }
  const things = listed([...new Set([...next].map((id) => describe(picking, id)))], "or");
  if (!things) return "";
  return `${!selection.length ? "Pick" : complete.length ? "You may also pick" : "Now pick"} ${things}.`;
}

/** @param {Picking} picking */
function noteFor(picking) {
  const { game, refusal, favoured, selection } = picking;
  if (refusal)
    return h("p.note.refusal", { key: "refusal", role: "alert" }, withIcons(game, refusal));
  if (picking.isHinted && favoured) return h("p.note.hint", {}, `Hint: ${labelOf(game, favoured)}`);
  const [, face] = numbersOf(selection.findLast((id) => kindOf(id) === "card") ?? "");
  const isRead = face !== undefined && (game.faces[face].text || game.faces[face].notes.length > 0);
  return [
    isRead &&
      h(
        "p.note.reading",
        {},
        h("b", {}, `${game.names.card[face]}. `),
        withIcons(game, factsOf(game, face)),
      ),
    h("p.note", {}, instruction(picking)),
  ];
}

/** What the rulebook says of the actions on offer. @param {Picking} picking */
function helpFor({ game, actions, meant, selection, complete }) {
  const ready = new Set(complete.map(({ move }) => move.action));
  const helped = (meant ? [meant] : actions).filter(
    (action) => action.help && (!selection.length || ready.has(action)),
  );
  const open = !isNarrow() || helped.map(({ help }) => help).join("").length < SHORT_HELP;
  const lines = helped.map(({ label, help }) =>
    h("p", {}, h("b", {}, `${capital(label)}. `), withIcons(game, help)),
  );
  if (!lines.length) return null;
  return open
    ? h(".help", {}, lines)
    : h("details.help", {}, h("summary", {}, "What do these do?"), lines);
}

/** @param {Scene} scene @param {Picking} picking */
export function decisionPrompt(scene, picking, isThinking = false) {
  const { game, people, moment } = scene;
  const whose = people.length === 1 ? "Your" : `${game.seats[moment.view.toMove].label}'s`;
  const heading = [
    h("b", {}, `${whose} turn. `),
    withIcons(game, questionOf(moment, picking.options)),
  ];
  const note = isThinking ? h("p.note.busy", {}, "Thinking of a hint") : noteFor(picking);
  return prompt("deciding", heading, [note, helpFor(picking)], decisionButtons(scene, picking));
}
