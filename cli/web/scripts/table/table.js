// @ts-check
// Drawing a whole scene: the tools, the scores, the table, the log and the prompt.

import { render } from "preact";

import { button, find, h } from "#table/dom.js";
import { mayDrag } from "#table/drag.js";
import { fit } from "#table/fit.js";
import { caption, log } from "#table/log.js";
import { middle } from "#table/middle.js";
import { beforeMoving } from "#table/motion.js";
import { hasSeatZones, seatArea, strip } from "#table/seats.js";

/**
 * A tool's key is its first letter. It has no `act` while it cannot be used.
 * @typedef {{ label: string, act: (() => unknown) | null }} Tool
 * @typedef {{ tools: Tool[], prompt: Markup, showScores: () => void, hurry?: () => void, isMoving?: boolean }} Surround
 */

/** @type {Scene | null} */
let drawn = null;
/** @type {Action | null | undefined} */
let meant = null;
let size = "";
let usesKeyboard = false;

addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);

/** @param {Markup} markup */
export const drawPage = (markup) => render(markup, find("#page") ?? document.body);

/** On a narrow screen the log takes the table's place. */
export const toggleLog = () => document.body.classList.toggle("reading-log");

/** @param {Scene} scene @param {Tool[]} tools */
function header({ game, moment: { view } }, tools) {
  const facts = [view.round > 0 && `Round ${view.round}`, view.direction < 0 && "Order reversed"];
  const tool = (/** @type {Tool} */ { label, act }) =>
    button(label, () => act?.(), {
      disabled: !act,
      "aria-keyshortcuts": label[0],
      "data-tool": label,
    });
  return h(
    "header",
    { id: "top" },
    h("h1", {}, game.rulebook.title),
    h("span", { id: "round" }, facts.filter(Boolean).join(" · ")),
    h("nav", { id: "tools", "aria-label": "Game" }, tools.map(tool)),
  );
}

/** Brings what can be pressed into view, and with it the keyboard's focus if that has been lost. @param {Scene} scene @param {HTMLElement} table */
function attend({ picking, moment }, table) {
  if (picking && (picking !== drawn?.picking || picking.meant !== meant)) {
    find(".home", table)?.scrollIntoView({ block: "nearest" });
    const legal = find(".hands .legal", table) ?? find(".legal", table);
    const group =
      legal?.closest(".zone, .rolled, .goods") ?? (legal?.closest(".tiled, .map") ? null : legal);
    group?.scrollIntoView({ block: "nearest" });
  }
  meant = picking?.meant;
  if (drawn?.moment.marks !== moment.marks)
    find(".tiled .last", table)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (picking?.isHinted) {
    find("[aria-pressed=true]", table)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    find(".prompt .primary")?.focus();
  } else if (usesKeyboard && document.activeElement === document.body) {
    const wanted = [".prompt .primary", "#table button.legal", ".prompt .move", ".legal"];
    wanted
      .map((selector) => find(selector))
      .find(Boolean)
      ?.focus({ preventScroll: true });
  }
}

/** While a move is being picked the prompt changes, and that must not shift what is to be pressed. */
function holdStill(/** @type {boolean} */ isHeld) {
  for (const part of [find(".middle-table"), find(".prompt")]) {
    if (part) part.style.minHeight = isHeld ? `${part.offsetHeight}px` : "";
  }
}

/** @param {Scene} scene @param {Surround} surround */
export function drawTable(scene, { tools, prompt, showScores, hurry, isMoving }) {
  const { game, moment, home, picking } = scene;
  const seats = hasSeatZones(game)
    ? game.seats.map((_, n) => seatArea(scene, (home + n) % game.players))
    : [];
  const isResized = size !== `${innerWidth} ${innerHeight}`;
  const isNew = moment !== drawn?.moment;
  const move = isNew && isMoving ? beforeMoving(game, moment) : null;
  const onPointerDown = (/** @type {PointerEvent} */ event) => (hurry?.(), mayDrag(event, picking));
  drawPage(
    h(
      ".playing",
      {},
      header(scene, tools),
      strip(scene, showScores),
      h(
        "main",
        { id: "table", onPointerDown },
        seats.length > 1 && h(".seats", {}, seats.slice(1)),
        middle(scene),
        seats[0],
      ),
      caption(scene),
      log(scene),
      prompt,
      h(".unseen", { role: "status" }, moment.lines.map(({ text }) => text).join(" ")),
    ),
  );
  const table = find("#table");
  if (!table) return;
  if (isNew || isResized || picking !== drawn?.picking) {
    const isAfresh =
      isResized ||
      !drawn ||
      moment.told < drawn.moment.told ||
      moment.view.round !== drawn.moment.view.round;
    holdStill(false);
    fit(table, { isAfresh, mayGrow: Boolean(picking) });
    holdStill(Boolean(picking));
    size = `${innerWidth} ${innerHeight}`;
  }
  attend(scene, table);
  move?.();
  drawn = scene;
}
