// @ts-check
// Drawing a map: its places, and its links in the colour of whoever has taken them.

import { cardId } from "#choosing/targets.js";
import { belongsTo, facesIn } from "#frames/view.js";
import { grouped } from "#frames/words.js";
import { h } from "#table/dom.js";
import { factsOf } from "#table/faces.js";
import { isInPlay, pressable } from "#table/pressing.js";

const [WIDTH, HEIGHT, MARGIN] = [1000, 470, 44];
const [CLEARANCE, APART] = [11, 11]; // of a link from its places, and from its twin

/** @param {{ x: number, y: number }} place */
const pointOf = ({ x, y }) => [
  MARGIN + (x * (WIDTH - 2 * MARGIN)) / 100,
  MARGIN * 0.7 + (y * (HEIGHT - 1.2 * MARGIN)) / 100,
];

/** SVG has no buttons of its own. @param {ReturnType<typeof pressable> | null} press @param {boolean} isStop */
const asButton = (press, isStop) =>
  press
    ? {
        ...press,
        role: "button",
        tabindex: isStop ? 0 : -1,
        onKeyDown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          press.onClick();
        },
      }
    : { class: [], role: "img" };

/** @param {Scene} scene @param {GameMap} map */
function links({ game, moment, picking }, map) {
  const points = new Map(map.places.map((place) => [place.value, pointOf(place)]));
  const zones = new Map(
    moment.view.zones.flatMap((zone, at) => facesIn(zone).map((face) => [face, at])),
  );
  const twins = grouped(map.links, ({ ends }) => `${ends.toSorted()}`);
  return [...twins.values()].flatMap((group) =>
    group.map(({ face, ends, length, fill }, n) => {
      const [[ax, ay] = [], [bx, by] = []] = ends.toSorted().map((end) => points.get(end));
      const far = Math.hypot(bx - ax, by - ay) || 1;
      const [dx, dy, aside] = [
        (bx - ax) / far,
        (by - ay) / far,
        APART * (n - (group.length - 1) / 2),
      ];
      const [x, y] = [-dy * aside, dx * aside];
      const d = `M${ax + x + dx * CLEARANCE},${ay + y + dy * CLEARANCE}L${bx + x - dx * CLEARANCE},${by + y - dy * CLEARANCE}`;
      const index = zones.get(face) ?? 0;
      const [zone, id] = [game.zones[index], cardId(index, face)];
      const seat = game.seats.findIndex((_, each) => belongsTo(game, zone, each));
      const props = asButton(
        picking?.zones.has(index) ? pressable(picking, id) : null,
        Boolean(picking?.isOpen(id)),
      );
      const words = `${game.names.card[face]}. ${factsOf(game, face)} ${seat < 0 ? "" : `Taken by ${game.seats[seat].label}.`}`;
      const dashes =
        length > 0 && seat < 0
          ? { pathLength: length * 10 - 1.6, "stroke-dasharray": "8.4 1.6" }
          : {};
      return h(
        "g.link",
        {
          ...props,
          key: face,
          class: [...props.class, seat >= 0 ? "taken" : !zone.isPickedFrom && "closed"],
          vars: { fill: game.seats[seat]?.fill ?? fill, ink: game.seats[seat]?.ink },
        },
        h("title", {}, words),
        h("path.halo", { d }),
        h("path.edge", { d, ...dashes }),
        h("path.paint", { d, ...dashes }),
        seat >= 0 &&
          h(
            "text",
            { x: (ax + bx) / 2 + x, y: (ay + by) / 2 + y },
            game.seats[seat].symbol || seat + 1,
          ),
      );
    }),
  );
}

/** Places that the home seat's own secret cards name are picked out. @param {Scene} scene @param {GameMap} map */
export function gameMap(scene, map) {
  const { game, moment, picking, home } = scene;
  const isHeld = (/** @type {Zone} */ zone) => !zone.isOpen && belongsTo(game, zone, home);
  const held = moment.view.zones.flatMap((zone, at) =>
    isHeld(game.zones[at]) ? facesIn(zone) : [],
  );
  const named = held.map((face) => ` ${game.names.card[face]} `).join("");
  const places = map.places.map((place) => {
    const [[x, y], id] = [pointOf(place), `place ${place.value}`];
    const props = asButton(isInPlay(picking, id) ? pressable(picking, id) : null, true);
    return h(
      "g.place",
      {
        ...props,
        class: [...props.class, named.includes(` ${place.name} `) && "wanted"],
        "aria-label": place.name,
      },
      h("circle", { cx: x, cy: y, r: 8 }),
      h("text", { x, y: y - 13 }, place.name),
    );
  });
  const picture =
    map.picture !== null &&
    h("image", {
      href: game.pictures[map.picture],
      width: WIDTH,
      height: HEIGHT,
      preserveAspectRatio: "none",
    });
  return h(
    ".map-room",
    { key: map.name },
    h(
      "svg.map",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": map.label },
      picture,
      links(scene, map),
      places,
    ),
  );
}
