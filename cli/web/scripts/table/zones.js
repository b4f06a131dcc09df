// @ts-check
// Drawing zones: as a row of cards, a fan of backs, stacks, or the plays of each seat.

import { canSee } from "#frames/transfers.js";
import { facesIn } from "#frames/view.js";
import { capital, counted, nameOf } from "#frames/words.js";
import { cardRow, countBadge, showCards, stackedRow } from "#table/cards.js";
import { clueWords } from "#table/clues.js";
import { h, isNarrow } from "#table/dom.js";
import { card, cardBack, inOrder } from "#table/faces.js";
import { seatBadge } from "#table/icons.js";
import { isInPlay, pressable } from "#table/pressing.js";

const MOST_BACKS = 5;
const MOST_KNOWN = 4; // Any more known cards of a hidden zone are one press away.
const MOST_SPREAD = 20;
const MOST_UNSTACKED = 8;
const MOST_PLAYED = { wide: 8, narrow: 5 }; // Plays before the last this many cards are stacked.

/** @param {Place} place */
export const isShared = ({ per }) => per !== "player" && per !== "team";

/** @param {Scene} scene @param {number} index */
export function isOnShow({ game, moment, picking }, index) {
  const zone = game.zones[index];
  const { role, shape, isPile, isOpen } = zone;
  if (["box", "laid", "links"].includes(role)) return false;
  if (shape === "unlisted") return Boolean(picking?.zones.has(index));
  if (moment.view.zones[index].size || isInPlay(picking, `zone ${index}`)) return true;
  const isInRow = game.rows.flat().includes(zone.name) && zone.per === "value";
  return (
    isShared(zone) &&
    (isInRow || role === "plays" || (moment.zones[index].wasUsed && (isOpen || isPile)))
  );
}

/** A stack or a fan. If any of its cards are known, it opens to show them. @param {Scene} scene @param {number} index @param {string} kind @param {Markup} cards */
function bundle(scene, index, kind, cards, size = scene.moment.view.zones[index].size) {
  const { game, viewer, moment, picking } = scene;
  const { stack, known } = moment.view.zones[index];
  const label = `${capital(game.names.zone[index])}: ${counted(size, "card")}`;
  const content = [cards, size > 1 && countBadge(size)];
  const props = { class: [kind, size > 1 && "deep"], "aria-label": label };
  if (!facesIn(moment.view.zones[index]).length || isInPlay(picking, `zone ${index}`)) {
    return h("span", { ...props, role: "img" }, content);
  }
  const onClick = () =>
    showCards(scene, index, [
      ["From the top:", stack.some((face) => face >= 0) ? stack : []],
      [canSee(game, viewer, index) ? "" : "Known to be among them:", inOrder(game, known)],
    ]);
  return h("button", { ...props, onClick, title: `${label}. Look through` }, content);
}

/** @param {Scene} scene @param {number} index */
function heap(scene, index) {
  const { game, viewer, moment } = scene;
  const isSeen = canSee(game, viewer, index);
  const latest = isSeen ? moment.zones[index].plays.at(-1)?.faces.at(-1) : -1;
  const top = (game.zones[index].isPile ? moment.view.zones[index].stack[0] : latest) ?? -1;
  return bundle(
    scene,
    index,
    "stack",
    top < 0 ? cardBack() : card(game, top, { class: [!isSeen && "recalled"] }),
  );
}

/** @param {Scene} scene @param {number} index */
function hiddenHand(scene, index) {
  const { size, known } = scene.moment.view.zones[index];
  const shown =
    known.reduce((room, face) => room + (scene.game.faces[face].index ? 1 : 2), 0) <= MOST_KNOWN
      ? inOrder(scene.game, known)
      : [];
  const unseen = size - shown.length;
  return [
    unseen > 0 &&
      bundle(
        scene,
        index,
        "fan",
        Array.from({ length: Math.min(unseen, MOST_BACKS) }, cardBack),
        unseen,
      ),
    shown.length > 0 && cardRow(scene, index, shown, { isRecalled: true }),
  ];
}

/** The seat that has just taken all that was in a zone, if one has. @param {Scene} scene @param {number} index */
function takerOf({ game, moment }, index) {
  const place = game.zones[moment.zones[index].gone?.to ?? 0];
  return place.per === "player" ? place.owner : null;
}

/** @param {Scene} scene @param {number} index @param {Play[]} all */
function plays(scene, index, all) {
  const { game, moment } = scene;
  // One card from each seat is a trick, and is seen whole.
  const isTrick = all.length <= game.players && all.every(({ faces }) => faces.length === 1);
  const room = MOST_PLAYED[isNarrow() ? "narrow" : "wide"];
  const fits = (/** @type {number} */ at) =>
    all.slice(at).flatMap(({ faces }) => faces).length <= room;
  const shown = all.filter((_, at) => isTrick || at === all.length - 1 || fits(at));
  const earlier = all.slice(0, -shown.length).flatMap(({ faces }) => faces);
  const taker = takerOf(scene, index);
  const drawn = shown.map(({ faces, by, countAs }, at) => {
    const isOld = !isTrick && at < shown.length - 1;
    return h(
      ".play",
      { class: [isOld && "earlier", by !== null && by === taker && "taker"] },
      cardRow({ ...scene, picking: null }, index, faces, { countAs }),
      by !== null && h("span.by", {}, seatBadge(game, by), h("span", {}, game.seats[by].label)),
    );
  });
  const canOpen = earlier.length > 0 && moment.view.zones[index].size > 0;
  const under =
    canOpen &&
    bundle(scene, index, "stack", card(game, earlier[earlier.length - 1]), earlier.length);
  return [under && h(".play.earlier", {}, under), drawn];
}

/** @param {Scene} scene @param {number} index */
function contents(scene, index) {
  const { game, viewer, moment, picking } = scene;
  const [declared, zone, news] = [game.zones[index], moment.view.zones[index], moment.zones[index]];
  const { shape, role, order, isPile, isOpen, isPickedFrom } = declared;
  if (news.gone?.plays.length) return plays(scene, index, news.gone.plays);
  if (!zone.size) return h("span.card.space", { role: "img", "aria-label": "empty" });
  const faces = [...zone.stack, ...inOrder(game, zone.known, order)];
  const isRepetitive =
    isOpen && !isPile && zone.size > MOST_UNSTACKED && new Set(faces).size <= zone.size / 2;
  const isStacked = shape === "stacked" || (!shape && isRepetitive);
  const laidOut = () =>
    isStacked
      ? stackedRow(scene, index, facesIn(zone))
      : cardRow(scene, index, faces, { fresh: isOpen ? [] : news.fresh });
  if (picking?.zones.has(index) && facesIn(zone).length) return laidOut();
  const isSeen = canSee(game, viewer, index);
  if (isSeen && (shape === "spread" || shape === "stacked")) return laidOut();
  if (isPile || shape === "heap" || role === "heap" || !declared.audience)
    return heap(scene, index);
  if (!isSeen) return isShared(declared) ? heap(scene, index) : hiddenHand(scene, index);
  if (role === "plays") return plays(scene, index, news.plays);
  const isHand = !isShared(declared) && !isOpen;
  return zone.size > MOST_SPREAD && !isHand && !(isStacked && isPickedFrom)
    ? heap(scene, index)
    : laidOut();
}

/** @param {Scene} scene @param {number} index */
function captionOf(scene, index) {
  const { game, moment } = scene;
  const zone = game.zones[index];
  const [{ gone }, taker] = [moment.zones[index], takerOf(scene, index)];
  if (gone)
    return taker === null
      ? `went to ${game.names.zone[gone.to]}`
      : `taken by ${game.seats[taker].label}`;
  const things = [zone, zone.second].flatMap((each) =>
    each?.owner_names ? nameOf(game, each.owner_names, each.owner) : [],
  );
  const label = zone.per === "team" ? `team ${zone.owner + 1}'s ${zone.label}` : zone.label;
  return (/^\d/.test(things[0]) ? [label, ...things] : [...things, label]).join(" ");
}

/** @param {Scene} scene @param {number} index */
export function zone(scene, index) {
  const { game, moment, picking } = scene;
  const id = `zone ${index}`;
  const clues = clueWords(game.clueColumns, moment.view.zones[index].possible);
  const name = capital(game.names.zone[index]);
  const press = isInPlay(picking, id) ? pressable(picking, id) : null;
  return h(
    ".zone",
    {
      key: id,
      class: [
        game.zones[index].role === "plays" && "plays",
        moment.zones[index].gone && "gone",
        picking?.zones.has(index) && "live",
      ],
      role: "group",
      "aria-label": name,
      "data-zone": index,
    },
    h(
      press ? "button.held" : ".held",
      press ? { ...press, "aria-label": `${name}. ${clues}` } : {},
      contents(scene, index),
    ),
    h("span.label", {}, captionOf(scene, index)),
    clues && h("span.label.clues", {}, clues),
  );
}
