// @ts-check
// Drawing icons, pieces, and the badge that stands for a seat. Each has a sign as well as a colour.

import { spaced } from "#frames/words.js";
import { h } from "#table/dom.js";

const EMBLEMS = ["ring", "diamond", "triangle", "cross", "bar", "star"];
const SQUARE_PIECES = /(cube|block|tile|brick|box|wall)s?$/i;

/** @param {Game} game @param {number | null} picture */
export const pictureOf = (game, picture) =>
  picture !== null && h("img", { src: game.pictures[picture], alt: "", draggable: false });

/** @param {Game} game @param {string} name */
export const lookOf = (game, name) =>
  Object.hasOwn(game.icons, spaced(name)) ? game.icons[spaced(name)] : null;

/** Null if the name has none. `amount` is written on it. @param {Game} game @param {string} name */
export function icon(game, name, amount = "") {
  const look = lookOf(game, name);
  if (!look) return null;
  const { label, fill, ink, symbol, picture } = look;
  const sign = pictureOf(game, picture) || symbol;
  const said = `${amount} ${label}`.trim();
  return h(
    "span.icon",
    {
      class: [fill && picture === null && "filled"],
      vars: { fill, ink },
      role: "img",
      "aria-label": said,
      title: said,
    },
    amount,
    sign,
  );
}

/** Text, with each `[name]` that has an icon drawn as that. @param {Game} game @param {string} text */
export const withIcons = (game, text) =>
  text
    .split(/\[([^[\]]+)\]/)
    .map((part, at) => (at % 2 ? (icon(game, part) ?? `[${part}]`) : part));

/** @param {Game} game @param {string} text */
export const withoutIcons = (game, text) =>
  text.replace(/\[([^[\]]+)\]/g, (whole, name) => lookOf(game, name)?.label ?? whole);

/** @param {Game} game @param {number} seat */
function seatSign(game, seat) {
  const { picture, symbol } = game.seats[seat];
  const hasEmblem = game.board?.layers.length && game.players <= EMBLEMS.length;
  return (
    pictureOf(game, picture) || symbol || (hasEmblem ? h(`i.emblem.${EMBLEMS[seat]}`) : seat + 1)
  );
}

/** @param {Game} game @param {Board} board @param {number} layer */
export function piece(game, { layers }, layer) {
  const { name, label, owner, symbol, picture } = layers[layer];
  // Letters are needed only where the owner's sign would not tell the kinds apart.
  const kinds = layers.filter((each) => each.owner === owner).map((each) => each.label);
  const hasRival = kinds.filter((other) => other[0] === label[0]).length > 1;
  const letters = kinds.length > 1 && label[0].toUpperCase() + (hasRival ? label.slice(1, 2) : "");
  const kind = pictureOf(game, picture) || symbol || letters;
  const whose = owner !== null && seatSign(game, owner);
  const { fill, ink } = owner === null ? layers[layer] : game.seats[owner];
  return h(
    "span.piece",
    { key: layer, class: [SQUARE_PIECES.test(name) && "square"], vars: { fill, ink } },
    h("span.sign", {}, kind || whose),
    kind && whose && h("span.whose", {}, whose),
  );
}

/** @param {Game} game @param {number} seat */
export function seatBadge(game, seat) {
  const { fill, ink } = game.seats[seat];
  const own = game.board?.layers.find((layer) => layer.owner === seat)?.name ?? "";
  const props = {
    class: [SQUARE_PIECES.test(own) && "square"],
    vars: { fill, ink },
    "aria-hidden": true,
  };
  return h("span.piece.badge", props, h("span.sign", {}, seatSign(game, seat)));
}
