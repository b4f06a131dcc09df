// Drawing a seat: who sits there, their score, their counters and their cards.

import { seatBadge } from "./badges.js";
import { h } from "./dom.js";
import { valueChips } from "./goods.js";
import { valuesOf } from "./values.js";
import { capital, spaced } from "./words.js";
import { canSee, isOnShow, zoneElement } from "./zones.js";

export const hasSeatZones = (game) => game.zones.some((zone) => zone.per === "player");

function tagsOf(scene, seat) {
  const { game, frame } = scene;
  const { team } = game.seats[seat];
  const isOwn = ({ per, owner }) => owner === { player: seat, team }[per];
  const marks = ({ per, role }, value) => per === "game" && role === "player" && value === seat;
  const supplies = (game.board?.layers ?? []).flatMap(({ name, owner, supply }, layer) => {
    if (owner !== seat || supply === null) return [];
    const left = supply - frame.view.cells.filter((each) => each === layer).length;
    return h("span.chip", {}, `${spaced(name)} supply `, h("b", {}, left));
  });
  const hasTeams = new Set(game.seats.map((each) => each.team)).size < game.players;
  return [
    hasTeams && h("span.chip", {}, "team ", h("b", {}, team + 1)),
    frame.view.winners.includes(seat) && h("span.chip.marker", {}, "★ winner"),
    frame.view.out.includes(seat) && h("span.chip", {}, "out"),
    valuesOf(scene, marks).map((index) =>
      h("span.chip.marker", {}, spaced(game.values[index].name)),
    ),
    valueChips(scene, valuesOf(scene, isOwn)),
    supplies,
  ];
}

function whoSits({ match }, seat) {
  const person = match.people.length === 1 ? "you" : "person";
  return match.seats[seat] === null ? person : "bot";
}

// Under the seat's own name, its name need not be said again.
function lastWords({ game, frame }, seat) {
  const { name } = game.seats[seat];
  const shortened = (said) =>
    [" ", ": "].some((gap) => said.startsWith(name + gap))
      ? capital(said.slice(name.length + 1).trim())
      : said;
  return (frame.said[seat] ?? []).map(shortened).join(" ");
}

// The `isHome` seat is nearest, with its hand laid out large.
export function seatElement(scene, seat, isHome = false) {
  const { game, frame } = scene;
  const { scores, toMove, out, winners } = frame.view;
  const zones = [...game.zones.keys()].filter((index) => {
    const { per, owner } = game.zones[index];
    return per === "player" && owner === seat && isOnShow(scene, index);
  });
  const isHand = (index) => {
    const { isPile, isOpen, isPickedFrom } = game.zones[index];
    return (
      isHome && !isPile && !isOpen && canSee(scene, index) && (isPickedFrom || zones.length === 1)
    );
  };
  const draw = (indexes) => indexes.map((index) => zoneElement(scene, index));
  const [hands, others] = [zones.filter(isHand), zones.filter((index) => !isHand(index))];
  const isToMove = toMove === seat;
  return h(
    "section.seat",
    {
      class: [
        isHome && "home",
        isToMove && "to-move",
        out.includes(seat) && "out",
        winners.includes(seat) && "won",
      ],
      "aria-label": game.seats[seat].name + (isToMove ? ", to move" : ""),
      "data-seat": seat,
    },
    h(
      "header",
      {},
      seatBadge(game, seat),
      h(".who", {}, h("h2", {}, game.seats[seat].name), h("span", {}, whoSits(scene, seat))),
      scores && h(".score", {}, h("b", {}, scores[seat]), h("span", {}, spaced(game.scoreName))),
    ),
    h(
      ".belongings",
      {},
      others.length > 0 && h(".zones.small", {}, draw(others)),
      h(".tags", {}, tagsOf(scene, seat)),
    ),
    hands.length > 0 && h(".zones.hands", {}, draw(hands)),
    !isHome && hasSeatZones(game) && h("p.said", {}, lastWords(scene, seat)),
  );
}
