// Drawing pieces, and the badge that stands for a seat. Each has a sign as well as a colour.

import { piecePaint, seatPaint } from "./colours.js";
import { h } from "./dom.js";
import { spaced } from "./words.js";

const EMBLEMS = ["ring", "diamond", "triangle", "cross", "bar", "star"];
const SQUARE_PIECES = /(cube|block|tile|brick|box|wall)s?$/i;

function seatSign(game, seat) {
  if (game.seats[seat].symbol) return game.seats[seat].symbol;
  const hasEmblem = game.board?.layers.length && game.players <= EMBLEMS.length;
  return hasEmblem ? h(`i.emblem.${EMBLEMS[seat]}`) : String(seat + 1);
}

export function pieceElement(game, layer) {
  const { name, owner } = game.board.layers[layer];
  // Letters are needed only where the owner's sign would not tell the kinds apart.
  const alike = game.board.layers.filter((each) => each.owner === owner);
  const kinds = alike.map((each) => each.name);
  const rivals = kinds.filter((other) => other[0] === name[0]).length;
  const letters = kinds.length > 1 && name[0].toUpperCase() + (rivals > 1 ? name.slice(1, 2) : "");
  const kind = game.looks[spaced(name)]?.symbol || letters;
  const whose = owner !== null && seatSign(game, owner);
  return h(
    "span.piece",
    { class: [SQUARE_PIECES.test(name) && "square"], vars: piecePaint(game, { name, owner }) },
    h("span.sign", {}, kind || whose),
    kind && whose && h("span.whose", {}, whose),
  );
}

export function seatBadge(game, seat) {
  const isSquare = SQUARE_PIECES.test(
    game.board?.layers.find((layer) => layer.owner === seat)?.name ?? "",
  );
  const attributes = {
    class: [isSquare && "square"],
    vars: seatPaint(game, seat),
    "aria-hidden": "true",
  };
  return h("span.piece.badge", attributes, h("span.sign", {}, seatSign(game, seat)));
}
