// @ts-check
// Drawing cards side by side or in stacks, and showing them close up.

import { TRAY, cardId } from "#choosing/targets.js";
import { capital, counted, grouped } from "#frames/words.js";
import { showDialog } from "#table/dialogs.js";
import { around, find, h } from "#table/dom.js";
import { card, cardBack, factsOf, inOrder } from "#table/faces.js";
import { withIcons } from "#table/icons.js";
import { pressable, pressableCopy } from "#table/pressing.js";
import { countersOn } from "#table/values.js";

/** A finger cannot hover, and a small card has no room for its words. @param {Game} game @param {number} face */
export const showCard = (game, face) =>
  showDialog(game.names.card[face], () => [
    h(".close-up", {}, card(game, face)),
    h("p", {}, withIcons(game, factsOf(game, face))),
  ]);

/** @param {Scene} scene @param {number} zone @param {[heading: string, faces: number[]][]} parts */
export function showCards(scene, zone, parts) {
  const { game, moment } = scene;
  const title = `${capital(game.names.zone[zone])}: ${counted(moment.view.zones[zone].size, "card")}`;
  const spread = parts
    .filter(([, faces]) => faces.length)
    .map(([heading, faces]) => [
      heading && h("p", {}, heading),
      cardRow({ ...scene, picking: null }, zone, faces),
    ]);
  return showDialog(title, () => spread, { isWide: true });
}

/** @param {Scene} scene @param {number} zone */
const pickingFrom = ({ picking }, zone) =>
  zone === TRAY || picking?.zones.has(zone) ? picking : null;

/** @param {Scene} scene @param {number} face */
const wordsOn = (scene, face) => countersOn(scene, "card", face).map(({ words }) => words);

/**
 * `fresh` cards have just come. Cards that are recalled lie face down, but the viewer knows them.
 * @param {Scene} scene @param {number} zone @param {number[]} faces
 * @param {{ fresh?: number[], countAs?: string[], isRecalled?: boolean }} news
 */
export function cardRow(scene, zone, faces, { fresh = [], countAs = [], isRecalled = false } = {}) {
  const [{ game }, picking] = [scene, pickingFrom(scene, zone)];
  const cards = faces.map((face, at) => {
    if (face < 0) return cardBack();
    const countIn = (/** @type {number[]} */ some) => some.filter((each) => each === face).length;
    const [copy, copies] = [countIn(faces.slice(0, at)), countIn(faces)];
    const isFresh = copy >= copies - countIn(fresh) && fresh.length < faces.length;
    const own = picking
      ? { tag: "button", ...pressableCopy(picking, cardId(zone, face), copy, copies) }
      : { class: [], onClick: () => showCard(game, face) };
    const props = {
      ...own,
      key: `${face} ${copy}`,
      class: [...own.class, isFresh && "fresh", isRecalled && "recalled"],
    };
    return card(game, face, props, [
      ...(countAs[at] ? [`as ${countAs[at]}`] : []),
      ...wordsOn(scene, face),
    ]);
  });
  return h(".cards", { vars: { count: faces.length }, onKeyDown: walkRow }, cards);
}

/** @param {number} size */
export const countBadge = (size) => h("span.count", {}, size);

/**
 * Cards that are alike, on top of each other. Those that nobody picks from go by their column.
 * @param {Scene} scene @param {number} zone @param {number[]} faces
 */
export function stackedRow(scene, zone, faces) {
  const [{ game, moment }, picking] = [scene, pickingFrom(scene, zone)];
  const { order, isPickedFrom } = game.zones[zone];
  const keyOf = (/** @type {number} */ face) =>
    order.length && !isPickedFrom ? order[face] : face;
  const stacks = [...grouped(inOrder(game, faces, order), keyOf)].map(([key, own]) => {
    const [top, id] = [own[own.length - 1], cardId(zone, own[0])];
    const look = () => (own[0] === top ? showCard(game, top) : showCards(scene, zone, [["", own]]));
    const props = picking
      ? { tag: "button", ...pressable(picking, id) }
      : { class: [], onClick: look };
    const isFresh =
      moment.zones[zone].fresh.includes(top) && moment.zones[zone].fresh.length < faces.length;
    const taken = (picking?.count(id) ?? 0) > 1 ? [`×${picking?.count(id)}`] : [];
    return h(
      "span.stack",
      { key, class: [own.length > 1 && "deep"] },
      card(game, top, { ...props, class: [...props.class, isFresh && "fresh"] }, [
        ...taken,
        ...wordsOn(scene, top),
      ]),
      (own.length > 1 || game.zones[zone].per === "game") && countBadge(own.length),
    );
  });
  return h(
    ".cards.stacks",
    {
      class: [order.length && !isPickedFrom && "by-column"],
      vars: { count: stacks.length },
      onKeyDown: walkRow,
    },
    stacks,
  );
}

/** Left and right go along the cards, and down to the button that plays them. @param {KeyboardEvent} event */
function walkRow(event) {
  const all = [...(around(".cards", event.target)?.querySelectorAll("button") ?? [])];
  const at = all.findIndex((each) => each === event.target);
  const below = find(".prompt .primary") ?? find(".prompt button:enabled");
  const next = { ArrowLeft: all[at - 1], ArrowRight: all[at + 1], ArrowDown: below }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
