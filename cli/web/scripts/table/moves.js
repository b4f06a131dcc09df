// @ts-check
// The buttons with which a decision is made, or narrowed down.

import { TRAY, cardId, kindOf, numbersOf } from "#choosing/targets.js";
import { takesCombination, turnsTile } from "#frames/moves.js";
import { capital, grouped, nameOf, several, spaced } from "#frames/words.js";
import { featureNumber } from "#table/board.js";
import { showDialog } from "#table/dialogs.js";
import { button, dropdown, h, typedIn } from "#table/dom.js";
import { settle } from "#table/guard.js";
import { icon } from "#table/icons.js";
import { pressable } from "#table/pressing.js";

/**
 * @typedef {import("#choosing/picking.js").Picking} Picking
 * @typedef {import("#choosing/picking.js").Choice} Choice
 */

const BARRED = { class: ["barred"], title: "Not allowed now. Press to see why." };
const MOST_BUTTONS = 8; // for one action. More are chosen from lists.
const MOST_NAMED = 3; // things of a pick, on its button

/** @param {Game} game @param {Parameter} parameter @param {number} value */
const argumentText = (game, { kind, names }, value) =>
  nameOf(game, kind === "combination" ? names.replace("move:", "shape:") : names, value);

/** A number that follows from the cards goes without saying. @param {Game} game @param {Choice} choice */
export function labelOf(game, { move: { action, args }, things }, isAlone = false) {
  const { parameters } = action;
  const words = parameters.flatMap((parameter, i) => {
    const text = argumentText(game, parameter, args[i]);
    if (parameter.kind !== "number" || parameters.length === 1) return text;
    return isAlone && parameters.some(({ kind }) => kind === "card")
      ? []
      : `${spaced(parameter.name)} ${text}`;
  });
  if (things) {
    const { names } = game.actions[action.steps].parameters[0];
    words.push(
      things.length > MOST_NAMED ? `these ${things.length}` : several(game, names, things),
    );
  }
  if (turnsTile(action)) return `${capital(action.label)} it here`;
  return `${capital(action.label)}${things?.length ? ":" : ""} ${words.join(", ")}`.trim();
}

/** @param {Move} move @returns {Choice} */
const whole = (move) => ({ move, codes: [move.code], things: null });

/** By action, the move that its lists stand at. @type {WeakMap<Picking, Map<Action, Choice>>} */
const listedChoices = new WeakMap();

/** One list for each argument, each narrowed by those before it. A last number has a slider too. @param {Picking} picking @param {Choice[]} choices */
function form(picking, choices) {
  const [{ game, favoured }, { action }] = [picking, choices[0].move];
  const standing = listedChoices.get(picking) ?? new Map();
  listedChoices.set(picking, standing);
  const wanted = (picking.isHinted ? favoured : standing.get(action))?.move.code;
  const chosen = choices.find(({ move }) => move.code === wanted) ?? choices[0];
  const fields = action.parameters.map((parameter, i) => {
    const left = choices.filter(({ move }) =>
      move.args.slice(0, i).every((x, n) => x === chosen.move.args[n]),
    );
    const values = [...new Set(left.map(({ move }) => move.args[i]))];
    const choose = (/** @type {number} */ value) => {
      standing.set(
        action,
        left.find(({ move }) => move.args[i] === value),
      );
      picking.perform(async () => void (picking.isHinted = false));
    };
    const onInput = (/** @type {Event} */ event) => choose(values[Number(typedIn(event))]);
    const slider = {
      type: "range",
      max: values.length - 1,
      value: values.indexOf(chosen.move.args[i]),
      tabindex: -1,
      "aria-hidden": true,
      onInput,
    };
    const list = dropdown(
      values.map((x) => [x, argumentText(game, parameter, x)]),
      chosen.move.args[i],
      choose,
    );
    return [
      h("label", {}, spaced(parameter.name), list),
      parameter.kind === "number" && i === action.parameters.length - 1 && h("input", slider),
    ];
  });
  const make = button(capital(action.label), () => picking.choose(chosen), {
    class: ["move", (!favoured || favoured.move.action === action) && "primary"],
  });
  return h(".form", { key: action.name, "data-action": action.name }, fields, make);
}

/** @param {Picking} picking @param {Choice[]} choices Of one action. */
function choiceButtons(picking, choices) {
  const { game, favoured } = picking;
  const { action } = choices[0].move;
  const isTurned = turnsTile(action) && favoured;
  if (choices.length > MOST_BUTTONS) return form(picking, choices);
  const made = (isTurned ? [favoured] : choices).map((choice) => {
    const label = labelOf(game, choice, choices.length === 1);
    const props = {
      key: `${choice.codes}`,
      class: ["move", `${choice.codes}` === `${favoured?.codes}` && "primary"],
      "data-move": choice.move.text,
      title: action.help || undefined,
      onClick: () => picking.choose(choice),
    };
    const icons = action.parameters.map(
      (p, i) => p.kind === "name" && icon(game, argumentText(game, p, choice.move.args[i])),
    );
    return h("button", { ...props, "aria-label": label }, icons, label);
  });
  const turn = () => picking.press(picking.selection[picking.selection.length - 1], true);
  return [isTurned && choices.length > 1 && button("Turn it ↻", turn), made];
}

/** Before anything is selected. @param {Picking} picking @param {Action} action */
function openingButtons(picking, action) {
  const { options, actions, meant } = picking;
  const label = capital(action.label);
  const mean = () => (settle("prompt"), picking.mean(meant === action ? null : action));
  if (!actions.includes(action)) {
    return !action.parameters.length && !action.steps && button(label, mean, BARRED);
  }
  const isPlain = (/** @type {(typeof options)[0]} */ option) =>
    option.action === action && (action.pile || !option.ways[0].length);
  const plain = [
    ...picking.singles.filter(isPlain).map(whole),
    ...picking.complete.filter(({ move }) => move.action === action),
  ];
  const needsTable = options.some(
    (option) => option.action === action && (action.steps || !isPlain(option)),
  );
  const isAmongOthers = actions.filter(({ index }) => index).length > 1;
  return [
    needsTable && isAmongOthers && button(`${label}…`, mean, { "aria-pressed": meant === action }),
    plain.length > 0 && choiceButtons(picking, plain),
  ];
}

/** Things to pick that are nowhere on the table, or too small on it. @param {Scene} scene @param {Picking} picking */
function thingButtons(scene, picking) {
  const { game } = picking;
  const ids = [...new Set([...picking.first, ...picking.next, ...picking.selection])];
  const options = ids
    .filter((id) => kindOf(id) === "option")
    .map((id) => {
      const [step, thing] = numbersOf(id);
      const times = picking.count(id) > 1 ? ` ×${picking.count(id)}` : "";
      return h(
        "button",
        { key: id, ...pressable(picking, id) },
        argumentText(game, game.actions[step].parameters[0], thing),
        times,
      );
    });
  const features = picking.tray
    .filter((face) => featureNumber(scene, face))
    .map((face) => {
      const label = `${featureNumber(scene, face)}: ${game.names.card[face]}`;
      return h("button", { key: face, ...pressable(picking, cardId(TRAY, face)) }, label);
    });
  return [options, features];
}

/** @param {Picking} picking */
function showMoves(picking) {
  const { game, options } = picking;
  const inFull = (/** @type {Move} */ { action, args }) =>
    `${capital(action.label)} ${action.parameters.map(({ names }, i) => nameOf(game, names.replace("move:", "cards:"), args[i])).join(", ")}`;
  showDialog("Your moves", (close) =>
    h(
      ".menu",
      {},
      options.map((move) =>
        button(inFull(move), () => (close(), picking.suggest([move.code])), { key: move.code }),
      ),
    ),
  );
}

/** @param {Scene} scene @param {Picking} picking */
export function decisionButtons(scene, picking) {
  const { selection, complete, offered, view } = picking;
  const quiet = { class: ["quiet"] };
  if (!selection.length && !view.begun) {
    const hasList = picking.options.some(
      ({ action, ways }) =>
        !action.steps && ways[0].filter((id) => kindOf(id) === "card").length > 1,
    );
    const actions = offered
      .filter(({ isStep }) => !isStep)
      .sort((a, b) => Number(!a.index) - Number(!b.index));
    return [
      thingButtons(scene, picking),
      actions.map((action) => openingButtons(picking, action)),
      hasList && button("List moves", () => showMoves(picking), quiet),
    ];
  }
  const ready = [...grouped(complete, ({ move }) => move.action).values()].map((own) =>
    choiceButtons(picking, own),
  );
  const combined = offered.find(takesCombination);
  const clear = () => (settle("prompt"), picking.mean(null));
  return [
    thingButtons(scene, picking),
    ready,
    picking.refusing.map((action) =>
      button(capital(action.label), () => picking.askAbout(action), BARRED),
    ),
    !ready.length &&
      combined &&
      button(capital(combined.label), () => picking.insist(), { class: ["barred"] }),
    selection.length > 0 && button("Clear", clear, quiet),
  ];
}
