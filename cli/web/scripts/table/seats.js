// @ts-check
// Drawing the seats: a strip with everyone's score, and what lies in front of each.

import { canSee } from "#frames/transfers.js";
import { belongsTo } from "#frames/view.js";
import { capital, signed } from "#frames/words.js";
import { counters } from "#table/counters.js";
import { h } from "#table/dom.js";
import { seatBadge } from "#table/icons.js";
import { isInPlay, pressable } from "#table/pressing.js";
import { isOnRing } from "#table/ring.js";
import { needsOwnBoard, valuesWhere } from "#table/values.js";
import { isOnShow, zone } from "#table/zones.js";

/** @param {Game} game */
export const hasSeatZones = (game) => game.zones.some(({ per }) => per === "player");

/** @param {Scene} scene @param {number} seat */
function tagsOf(scene, seat) {
  const { game, moment } = scene;
  const isElsewhere = (/** @type {Value} */ value) =>
    value.shape === "sheet" || isOnRing(game, value) || needsOwnBoard(game, value);
  const markers = valuesWhere(
    scene,
    ({ per, role }, value) => per === "game" && role === "player" && value === seat,
  );
  const supplies = (game.board?.layers ?? []).flatMap(({ label, owner, supply }, layer) => {
    if (owner !== seat || supply === null) return [];
    const left = supply - moment.view.cells.filter((each) => each === layer).length;
    return h("span.chip", {}, `${label} supply `, h("b", {}, left));
  });
  const hasTeams =
    game.isContest && new Set(game.seats.map(({ team }) => team)).size < game.players;
  return [
    hasTeams && h("span.chip", {}, "team ", h("b", {}, game.seats[seat].team + 1)),
    markers.map((index) => h("span.chip.marker", {}, game.values[index].label)),
    counters(
      scene,
      valuesWhere(scene, (value) => belongsTo(game, value, seat) && !isElsewhere(value)),
    ),
    supplies,
  ];
}

/** @param {Scene} scene @param {number} seat */
const isToMove = ({ company, moment }, seat) =>
  company?.waiting?.includes(seat) ?? moment.view.toMove === seat;

/** @param {Scene} scene @param {number} seat */
function standing(scene, seat) {
  const [{ people, company }, { winners, out }] = [scene, scene.moment.view];
  const who =
    company?.roles[seat] ?? (!people.includes(seat) ? "bot" : people.length === 1 ? "you" : "");
  const state = winners.includes(seat)
    ? "★ wins"
    : out.includes(seat)
      ? "out"
      : isToMove(scene, seat) && "to move";
  return [who, state].filter(Boolean).join(" · ");
}

/** @param {Scene} scene @param {number} seat */
function looksOf(scene, seat) {
  const { winners, out } = scene.moment.view;
  return [
    isToMove(scene, seat) && "to-move",
    winners.includes(seat) ? "won" : out.includes(seat) && "out",
  ];
}

/** A seat is pressed to choose its player, or else to see where its points came from. @param {Scene} scene @param {() => void} showScores */
export function strip(scene, showScores) {
  const { game, moment, picking } = scene;
  const plates = game.seats.map(({ label }, seat) => {
    const id = `seat ${seat}`;
    const props = isInPlay(picking, id)
      ? pressable(picking, id)
      : {
          class: [],
          disabled: !moment.account,
          onClick: showScores,
          title: moment.account && "Where the points came from",
        };
    const gain = moment.gains.reduce(
      (sum, each) => sum + (each.seat === seat ? each.points : 0),
      0,
    );
    const score = moment.view.scores?.[seat] ?? moment.account?.totals[seat];
    return h(
      "li",
      { key: seat, "data-plate": seat },
      h(
        "button.plate",
        { ...props, class: [...props.class, ...looksOf(scene, seat)] },
        seatBadge(game, seat),
        h("span.who", {}, h("b", {}, label), h("small", {}, standing(scene, seat))),
        score !== undefined &&
          h("span.score", {}, h("b", {}, score), h("small", {}, game.score?.name)),
        gain !== 0 && h("span.gain", { key: moment.told }, signed(gain)),
      ),
      !hasSeatZones(game) && h(".tags", {}, tagsOf(scene, seat)),
    );
  });
  return h("ul.strip", { "aria-label": "Seats" }, plates);
}

/** Under the seat's own name, its name need not be said again. @param {Scene} scene @param {number} seat */
function lastWords({ game, moment }, seat) {
  const { name } = game.seats[seat];
  const shortened = (/** @type {string} */ said) =>
    [" ", ": "].some((gap) => said.startsWith(name + gap))
      ? capital(said.slice(name.length + 1).trim())
      : said;
  return moment.said[seat].map(shortened).join(" ");
}

/** The home seat's hand is laid out large, and so is anything else that it picks from. @param {Scene} scene @param {number} seat */
export function seatArea(scene, seat) {
  const { game, viewer, home, picking } = scene;
  const zones = [...game.zones.keys()].filter(
    (at) => game.zones[at].per === "player" && game.zones[at].owner === seat && isOnShow(scene, at),
  );
  const isHand = (/** @type {number} */ index) => {
    const { isPile, isOpen, isPickedFrom, second } = game.zones[index];
    const isHeld = !isPile && !isOpen && (second || canSee(game, viewer, index));
    return (
      seat === home &&
      (picking?.zones.has(index) || (isHeld && (isPickedFrom || second || zones.length <= 2)))
    );
  };
  const draw = (/** @type {string} */ kind, /** @type {number[]} */ indexes) =>
    indexes.length > 0 &&
    h(
      `.zones.${kind}`,
      {},
      indexes.map((index) => zone(scene, index)),
    );
  const id = `seat ${seat}`;
  const press = isInPlay(picking, id) ? pressable(picking, id) : null;
  return h(
    "section.seat",
    {
      key: seat,
      class: [seat === home && "home", ...looksOf(scene, seat)],
      "aria-label": game.seats[seat].label,
      "data-seat": seat,
    },
    h(
      press ? "button.owner" : ".owner",
      press ?? {},
      seatBadge(game, seat),
      h("b", {}, game.seats[seat].label),
    ),
    h(
      ".belongings",
      {},
      draw(
        "small",
        zones.filter((index) => !isHand(index)),
      ),
      h(".tags", {}, tagsOf(scene, seat)),
    ),
    draw("hands", zones.filter(isHand)),
    seat !== home && h("p.said", {}, lastWords(scene, seat)),
  );
}
