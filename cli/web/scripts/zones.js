// Drawing zones: as a row of cards, a fan of backs, a stack, or the plays of each seat.

import { seatBadge } from "./badges.js";
import { cardBack, cardElement, cardRow, inOrder } from "./cards.js";
import { clueWords } from "./clues.js";
import { h, showDialog } from "./dom.js";
import { facesIn } from "./view.js";
import { capital, counted, isToldTo, nameOf, spaced } from "./words.js";

const MOST_BACKS = 5;
const MOST_KNOWN = 5; // Any more known cards of a hidden zone are one click away.
const MOST_SPREAD = 20;
const MOST_PLAYED = { wide: 8, narrow: 5 }; // Plays before the last this many cards are stacked.

export const canSee = ({ game, viewer }, index) =>
  viewer === game.narrator || isToldTo(game.zones[index], viewer);

const isShared = ({ per }) => per !== "player" && per !== "team";

export function isOnShow(scene, index) {
  const { role, per, isPile, isOpen } = scene.game.zones[index];
  if (role === "box" || role === "laid") return false;
  if (scene.frame.view.zones[index].size) return true;
  const keepsPlace = role === "plays" || (scene.frame.zones[index].wasUsed && (isOpen || isPile));
  return per === "game" && keepsPlace;
}

function showContents(scene, index) {
  const { game, frame } = scene;
  const { size, stack, known } = frame.view.zones[index];
  const placed = stack.some((face) => face >= 0) ? stack : [];
  const spread = (faces) => cardRow({ ...scene, picking: null }, index, faces);
  const unseen = canSee(scene, index) ? "" : "Known to be among them:";
  showDialog(
    `${capital(game.names.zone[index])}: ${counted(size, "card")}`,
    () => [
      placed.length > 0 && [h("p", {}, "From the top:"), spread(placed)],
      known.length > 0 && [unseen && h("p", {}, unseen), spread(inOrder(game, known))],
    ],
    { isWide: true },
  );
}

// A face-down pile may be drawn from. Anything else with known cards opens, to show them.
function bundle(scene, index, kind, cards, size = scene.frame.view.zones[index].size) {
  const { game, frame, picking } = scene;
  const label = `${capital(game.names.zone[index])}: ${counted(size, "card")}`;
  const content = [cards, h("span.count", {}, size)];
  const attributes = { class: [kind, size > 1 && "deep"], "data-key": `zone ${index}` };
  const drawing = picking?.drawing(index);
  if (drawing) {
    attributes.class.push(picking.moves.some((move) => move.code === drawing) && "legal");
    const onclick = () => scene.pick(() => picking.clickPile(index));
    const title = `${label}. ${capital(spaced(game.actions[drawing].name))}`;
    return h(
      "button",
      { ...attributes, type: "button", onclick, title, "aria-label": title },
      content,
    );
  }
  if (!facesIn(frame.view.zones[index]).length) {
    return h("span", { ...attributes, role: "img", "aria-label": label }, content);
  }
  const title = `${label}. Look through`;
  const onclick = () => showContents(scene, index);
  return h(
    "button",
    { ...attributes, type: "button", onclick, title, "aria-label": title },
    content,
  );
}

function stackOf(scene, index) {
  const [zone, seen] = [scene.frame.view.zones[index], scene.frame.zones[index]];
  const isPile = scene.game.zones[index].isPile;
  const top = isPile ? zone.stack[0] : canSee(scene, index) ? seen.groups.at(-1).faces.at(-1) : -1;
  const looks = {
    class: [seen.arrived.includes(top) && "fresh", !canSee(scene, index) && "recalled"],
  };
  return bundle(scene, index, "stack", top < 0 ? cardBack() : cardElement(scene, top, looks));
}

function hiddenHand(scene, index) {
  const { size, known } = scene.frame.view.zones[index];
  const shown =
    known.length <= MOST_KNOWN || known.length === size ? inOrder(scene.game, known) : [];
  const unseen = size - shown.length;
  const backs = Array.from({ length: Math.min(unseen, MOST_BACKS) }, cardBack);
  const fresh = scene.frame.zones[index].arrived;
  return [
    unseen > 0 && bundle(scene, index, "fan", backs, unseen),
    shown.length > 0 && cardRow(scene, index, shown, { fresh, isRecalled: true }),
  ];
}

function plays(scene, index, groups, fresh) {
  const { game } = scene;
  // One card from each seat is a trick, and is seen whole.
  const areSingle =
    groups.length <= game.players && groups.every((group) => group.faces.length === 1);
  const shown = [];
  let room = MOST_PLAYED[matchMedia("(max-width: 600px)").matches ? "narrow" : "wide"];
  for (const group of [...groups].reverse()) {
    room -= group.faces.length;
    if (room >= 0 || !shown.length || areSingle) shown.unshift(group);
  }
  const earlier = groups.slice(0, -shown.length).flatMap((group) => group.faces);
  const drawn = shown.map(({ faces, by }, at) => {
    const isLatest = at === shown.length - 1;
    return h(
      ".play",
      { class: [isLatest ? "latest" : !areSingle && "earlier"] },
      cardRow({ ...scene, picking: null }, index, inOrder(game, faces), {
        fresh: isLatest ? fresh : [],
      }),
      by !== null && h("span.by", {}, seatBadge(game, by), h("span", {}, game.seats[by].name)),
    );
  });
  const canOpen = earlier.length > 0 && scene.frame.view.zones[index].size > 0;
  const top = canOpen && cardElement(scene, earlier.at(-1));
  return [
    canOpen && h(".play.earlier", {}, bundle(scene, index, "stack", top, earlier.length)),
    drawn,
  ];
}

function contents(scene, index) {
  const { game, frame, picking } = scene;
  const [declared, zone, seen] = [game.zones[index], frame.view.zones[index], frame.zones[index]];
  const row = (faces) => cardRow(scene, index, faces, { fresh: seen.arrived });
  if (seen.gone) {
    const last = seen.isJustCleared && seen.gone.groups.at(-1).by === frame.step.seat;
    return plays(scene, index, seen.gone.groups, last ? seen.gone.groups.at(-1).faces : []);
  }
  if (!zone.size) return h("span.card.space", { role: "img", "aria-label": "empty" });
  if (picking?.zones.has(index) && facesIn(zone).length) {
    return row([...zone.stack, ...inOrder(game, zone.known)]);
  }
  if (declared.isPile || declared.role === "heap" || !declared.audience)
    return stackOf(scene, index);
  if (!canSee(scene, index)) {
    return isShared(declared) ? stackOf(scene, index) : hiddenHand(scene, index);
  }
  if (declared.role === "plays") return plays(scene, index, seen.groups, seen.arrived);
  const isHand = !isShared(declared) && !declared.isOpen;
  return zone.size > MOST_SPREAD && !isHand
    ? stackOf(scene, index)
    : row(inOrder(game, zone.known));
}

export function zoneElement(scene, index) {
  const { game, frame, picking } = scene;
  const { name, per, owner, role } = game.zones[index];
  const { gone } = frame.zones[index];
  const clues = clueWords(game.clueColumns, frame.view.zones[index].possible);
  const things = [game.zones[index].second, game.zones[index]].filter((each) => each?.owner_names);
  const ofThings = things.map((each) => ` of ${nameOf(game, each.owner_names, each.owner)}`);
  const label = (per === "team" ? `Team ${owner + 1}'s ` : "") + spaced(name) + ofThings.join("");
  return h(
    ".zone",
    {
      class: [role, gone && "gone", picking?.zones.has(index) && "live"],
      role: "group",
      "aria-label": capital(game.names.zone[index]),
      "data-zone": index,
    },
    h(".held", {}, contents(scene, index)),
    h("span.label", {}, label, gone && ` → ${game.names.zone[gone.to]}`),
    clues && h("span.label.clues", {}, clues),
  );
}
