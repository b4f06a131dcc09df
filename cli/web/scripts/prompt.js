// The bar under the table while a person decides: what they may do, and buttons to do it with.

import { button, dropdown, h, showDialog } from "./dom.js";
import { TRAY, takesCards } from "./picking.js";
import { capital, listed, nameOf, spaced } from "./words.js";

const MOST_BUTTONS = 8; // for one action. More are chosen from lists.

export const promptBar = (heading, note, buttons, kind = "") =>
  h(
    "section.prompt",
    { class: [kind], "aria-label": "What to do" },
    h(".words", {}, h("p.heading", {}, heading), note),
    h(".buttons", {}, buttons),
  );

const argumentText = (game, { kind, names }, value) =>
  nameOf(game, kind === "combination" ? names.replace("move:", "shape:") : names, value);

// A number that follows from the cards, as most cards' values do, goes without saying.
function moveLabel(game, { action, args }, isAlone = false) {
  const { parameters } = action;
  const words = parameters.flatMap((parameter, i) => {
    const text = argumentText(game, parameter, args[i]);
    if (parameter.kind !== "number" || parameters.length === 1) return text;
    return isAlone && parameters.some(takesCards) ? [] : `${spaced(parameter.name)} ${text}`;
  });
  return `${capital(spaced(action.name))} ${words.join(", ")}`.trim();
}

export function fullLabel(game, move) {
  const words = move.action.parameters.map(({ names }, i) =>
    nameOf(game, names.replace("move:", "cards:"), move.args[i]),
  );
  return `${capital(spaced(move.action.name))} ${words.join(", ")}`.trim();
}

function instruction({ game, picking }, action, moves) {
  const verb = spaced(action.name);
  const [first] = moves[0].picks;
  if (!first) {
    const names = action.parameters.map((parameter) => spaced(parameter.name));
    return names.length && moves.length > MOST_BUTTONS
      ? `pick the ${listed(names)} to ${verb}`
      : verb;
  }
  if (picking.byColumn === action.index) return `pick a column to ${verb}`;
  if ("cell" in first) {
    return `pick a ${picking.view.cells[first.cell] < 0 ? "space" : "piece"} to ${verb}`;
  }
  const { name, per } = game.zones[first.zone];
  const { source, kind } = action.parameters.find(takesCards);
  const whose = per === "game" ? "the" : source?.whose === "mover" ? "your" : "anyone's";
  const where = first.zone === TRAY ? "" : ` from ${whose} ${spaced(name)}`;
  return `pick ${kind === "card" ? "a card" : "cards"}${where} to ${verb}`;
}

// One list for each argument, each narrowed by those before it. A last number has a slider too.
function moveForm(scene, moves) {
  const { game, picking } = scene;
  const { action } = moves[0];
  const chosen = [...(moves.includes(picking.suggested) ? picking.suggested : moves[0]).args];
  const form = h("span.form", { "data-action": action.name });
  let left;
  const fill = () => {
    left = moves;
    const fields = action.parameters.map((parameter, i) => {
      const all = left;
      const values = [...new Set(all.map((move) => move.args[i]))];
      const choose = (value) => {
        chosen[i] = value;
        left = all.filter((move) => move.args[i] === value);
      };
      choose(values.includes(chosen[i]) ? chosen[i] : values[0]);
      const isLast = i === action.parameters.length - 1;
      const changed = (value) => {
        choose(value);
        if (slider) slider.value = values.indexOf(value);
        if (isLast) return;
        fill();
        form.querySelectorAll("select")[i].focus();
      };
      const choices = values.map((value) => [value, argumentText(game, parameter, value)]);
      const list = dropdown(choices, chosen[i], changed);
      const slider =
        isLast &&
        parameter.kind === "number" &&
        h("input", {
          type: "range",
          max: values.length - 1,
          value: values.indexOf(chosen[i]),
          tabindex: -1,
          "aria-hidden": "true",
          oninput: () => choose(values[(list.selectedIndex = slider.value)]),
        });
      return h("span.field", {}, h("label", {}, spaced(parameter.name), list), slider);
    });
    const play = () => scene.play(left[0]);
    form.replaceChildren(
      ...fields,
      button(capital(spaced(action.name)), play, { class: ["primary", "move"] }),
    );
  };
  fill();
  return form;
}

function actionButtons(scene, action) {
  const { game, picking } = scene;
  const isOurs = (move) => move.index === action.index;
  const plain = picking.moves.filter((move) => isOurs(move) && !move.picks.length);
  const ready = picking.selection.length ? picking.complete.filter(isOurs) : [];
  const moves = [...ready, ...plain];
  if (moves.length > MOST_BUTTONS) return moveForm(scene, moves);
  const isAllPlain = picking.moves.every((move) => !move.picks.length);
  const buttons = moves.map((move) => {
    const isPrimary = picking.suggested
      ? move === picking.suggested
      : isAllPlain || ready.includes(move);
    const attributes = { class: ["move", isPrimary && "primary"], "data-move": move.text };
    return button(moveLabel(game, move, moves.length === 1), () => scene.play(move), attributes);
  });
  if (!moves.length && !action.parameters.length) {
    const attributes = { class: ["barred"], title: "Not allowed now. Press to see why." };
    return button(
      capital(spaced(action.name)),
      () => scene.pick(() => picking.attempt(action.index)),
      attributes,
    );
  }
  if (moves.length || action.isStep || !action.parameters.some(takesCards)) return buttons;
  // A combination can be tried even when none is legal, since the refusal says why not.
  const isCombined = action.parameters.some(({ kind }) => kind === "combination");
  if (!isCombined && !picking.moves.some(isOurs)) return [];
  const disabled = !isCombined || !picking.selection.some((pick) => "face" in pick);
  return button(capital(spaced(action.name)), () => scene.pick(() => picking.insist()), {
    disabled,
  });
}

function showMoves(scene) {
  const { game, picking } = scene;
  const choose = (move, close) => () => {
    close();
    scene.pick(() => picking.suggest(move.code));
  };
  showDialog("Your moves", (close) =>
    h(
      ".menu",
      {},
      picking.moves.map((move) => button(fullLabel(game, move), choose(move, close))),
    ),
  );
}

function noteFor({ game, picking, hint }) {
  const { refusal, suggested, offered, seat } = picking;
  if (refusal) {
    const rule = refusal.rule && h("span.rule", {}, ` Rule: ${spaced(refusal.rule)}`);
    return h("p.note.refusal", { role: "alert" }, h("span.sentence", {}, refusal.sentence), rule);
  }
  if (hint === "thinking") return h("p.note.waiting", {}, "Thinking of a hint");
  if (suggested && hint === suggested.code)
    return h("p.note.hint", {}, `Hint: ${fullLabel(game, suggested)}`);
  if (picking.view.picked.length) {
    const [{ names, low }] = offered[0].parameters;
    const picked = picking.view.picked.map((index) => nameOf(game, names, low + index));
    return h("p.note", {}, `Picked so far: ${listed(picked)}.`);
  }
  const cardText = game.faces[picking.selection.at(-1)?.face]?.text;
  if (cardText) return h("p.note", {}, cardText);
  // An action's name may be one bare word, and its sentence says more.
  const only = offered.filter((action) => action.index);
  const words =
    only.length === 1 ? only[0].sentence.map((part) => part ?? game.seats[seat].name) : [];
  const saysMore = words.join("").replace(game.seats[seat].name, "").split(" ").length > 4;
  return h(
    "p.note",
    {},
    saysMore && !picking.usesBoard && `“${words.join("").replace("….", "…")}”`,
  );
}

export function decisionBar(scene) {
  const { game, match, picking } = scene;
  const ways = picking.offered.flatMap((action) => {
    const moves = picking.moves.filter((move) => move.index === action.index);
    return moves.length ? instruction(scene, action, moves) : [];
  });
  const isMidway =
    picking.selection.length > 0 && [...picking.next].some((id) => id.startsWith("cell"));
  const isWordy = ways.some((way) => way.startsWith("pick "));
  let todo = isWordy ? ways.join(", or ") : listed(ways, "or");
  if (isMidway) todo = "now pick a space";
  else if (!isWordy && picking.moves.length === 1) todo = `you can only ${todo}`;
  const whose = match.people.length === 1 ? "Your" : `${game.seats[picking.seat].name}'s`;
  const clear = () => scene.pick(() => picking.select([]));
  const hasList = picking.moves.some(
    ({ picks }) => picks.filter((pick) => "face" in pick).length > 1,
  );
  const buttons = [
    picking.offered.map((action) => actionButtons(scene, action)),
    picking.selection.length > 0
      ? button("Clear", clear, { class: ["quiet"] })
      : hasList && button("List moves", () => showMoves(scene), { class: ["quiet"] }),
  ];
  const heading = [h("b", {}, `${whose} turn.`), ` ${match.asked || `${capital(todo)}.`}`];
  return promptBar(heading, noteFor(scene), buttons, "deciding");
}
