"""The names, functions and attributes that every game has. A game's own names shadow them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from typing import Literal

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.source import Span
from ..model import expressions as e
from ..model import types as t
from ..model.components import UNMATCHED, Board, Combination
from ..model.lookups import relatives
from ..model.simplifying import cell_among, constant, fixed, local, where
from ..model.tiling import Tiling
from ..syntax import nodes as s
from . import coercion
from .context import Context, Use

LINE_LENGTHS = range(1, 101)

Builtin = Callable[[Context, Use], e.Expr]
Attribute = Callable[[Context, Span, e.Expr], e.Expr]


def everyone(c: Context, span: Span) -> e.Expr:
    return fixed(t.PLAYERS, span, range(c.parts.seats))


def board(c: Context, span: Span) -> Board:
    if c.parts.board is None:
        raise mistake("no-board", span, "This needs a board.", "Declare one: `board grid, 3 by 3`.")
    return c.parts.board


def tiling(c: Context, span: Span) -> Tiling:
    if c.parts.tiling is None:
        raise mistake(
            "no-board", span, "This needs tiles.", 'Declare some: `tiles land from "a.csv"`.'
        )
    return c.parts.tiling


def _sides(c: Context, use: Use) -> e.Expr:
    """The directions in which a cell has an edge."""
    grid = board(c, use.span)
    ways = range(0, len(grid.directions), 2 if grid.shape == "square" else 1)
    return fixed(t.SetOf(t.Named(grid.ways)), use.span, ways)


def cells_type(c: Context, span: Span) -> t.Type:
    return t.SetOf(t.Cell(board(c, span)))


def _relative(relation: e.Relation, c: Context, use: Use) -> e.Expr:
    seats = c.parts.seats
    if relation in ("others", "team"):
        return e.Relative(relation, use.player, type=t.PLAYERS, span=use.span)
    if any(len(relatives(c.parts, relation, seat)) != 1 for seat in range(seats)):
        message = f"With {seats} players, nobody has exactly one {use.name.text}."
        raise mistake("wrong-type", use.span, message, "Use `others`, `team` or `next_player`.")
    return e.Relative(relation, use.player, type=t.PLAYER, span=use.span)


def _own_pieces(c: Context, use: Use) -> e.Expr:
    kinds = tuple(kind for kind in c.parts.pieces if kind.per_player)
    return e.CellsHolding(kinds, use.player, type=cells_type(c, use.span), span=use.span)


_RELATIONS: tuple[e.Relation, ...] = (
    *("opponent", "partner", "others", "team", "left_player", "right_player"),
)
# These take `of`, to ask about another player.
OF_PLAYER: dict[str, Builtin] = {
    **{relation: partial(_relative, relation) for relation in _RELATIONS},
    "next_player": lambda c, use: e.NextPlayer(use.player, 1, span=use.span),
    "previous_player": lambda c, use: e.NextPlayer(use.player, -1, span=use.span),
    "pieces": _own_pieces,
}

NAMES: dict[str, Builtin] = {
    "player": lambda c, use: use.scope.player or use.player,
    "players": lambda c, use: everyone(c, use.span),
    "active_players": lambda c, use: e.ActivePlayers(span=use.span),
    "turn_player": lambda c, use: e.TurnPlayer(span=use.span),
    "sides": _sides,
    "open_spots": lambda c, use: e.OpenSpots(
        type=t.SetOf(t.Cell(tiling(c, use.span).board)), span=use.span
    ),
    "round": lambda c, use: e.Round(span=use.span),
    "all_cards": lambda c, use: fixed(t.CARDS, use.span, range(len(c.parts.faces))),
    "true": lambda c, use: constant(t.FLAG, use.span, True),
    "false": lambda c, use: constant(t.FLAG, use.span, False),
    "none": lambda c, use: constant(t.Optional(t.Nothing()), use.span, None),
    **OF_PLAYER,
}


def one_of(items: e.Expr) -> t.Type:
    """The type of the first or best item. Of no numbers that is 0, and of no lines, no cells."""
    item = t.item_of(items.type)
    if t.is_any_number(item):
        return t.NUMBER
    return item if t.is_collection(item) else t.Optional(item)


def _first(_: Context, use: Use) -> e.Expr:
    items = coercion.collection(use.args[0])
    return e.First(items, type=one_of(items), span=use.span)


def summed_up(how: Literal["total", "highest", "lowest"], c: Context, use: Use) -> e.Expr:
    """The total, the highest or the lowest of a collection of numbers."""
    (items,) = use.args
    var = e.Var("item", t.item_of(items.type), items)
    each = coercion.number(c, local(var, items.span))
    return e.Summary(var, items, each, how, type=t.NUMBER, span=use.span)


def _extreme(how: Literal["highest", "lowest"], c: Context, use: Use) -> e.Expr:
    span = use.span
    if len(use.args) == 1 and t.is_collection(use.args[0].type):
        return summed_up(how, c, use)
    numbers = [coercion.number(c, arg) for arg in use.args]
    return reduce(lambda left, right: e.Arithmetic(how, left, right, span=span), numbers)


def _distance(c: Context, use: Use) -> e.Expr:
    left, right = (coercion.number(c, arg) for arg in use.args)
    return e.Arithmetic("distance", left, right, span=use.span)


def _card_at(c: Context, span: Span, pile: e.Expr, depth: e.Expr) -> e.Expr:
    type_ = t.Optional(t.item_of(coercion.pile(pile).type))
    return e.CardAt(pile, coercion.number(c, depth), type=type_, span=span)


def _cells(c: Context, value: e.Expr) -> e.Expr:
    return coercion.several(c, value, t.Cell(board(c, value.span)))


def _direction(c: Context, value: e.Expr) -> e.Expr:
    return coercion.one(c, value, t.Named(board(c, value.span).ways))


def _going(c: Context, ways: e.Expr) -> Board:
    """The board, if cells touched only in these directions."""
    grid = board(c, ways.span)
    if t.thing_of(ways.type) != t.Named(grid.ways):
        raise coercion.wrong(ways, "some directions, such as `sides`,")
    return evolve(
        grid, directions=tuple(grid.directions[x] for x in coercion.known_values(c, ways))
    )


def _next_door(c: Context, use: Use, place: t.Named) -> e.Expr:
    """The other ends of the links that touch a place."""
    span, here = use.span, coercion.one(c, use.args[0], place)
    every_link = fixed(
        t.CARDS, span, (i for i, x in enumerate(c.parts.faces) if x.kind == c.parts.map)
    )
    through = links(c, use.args[1]) if use.args[1:] else every_link

    def end(link: e.Expr, column: str) -> e.Expr:
        return e.CardAttribute(column, link, type=t.Optional(place), span=span)

    def across(near: str, far: str) -> e.Expr:
        touching = where(through, span, lambda x: e.Compare("is", end(x, near), here, span=span))
        var = e.Var("link", t.item_of(touching.type), touching)
        return e.Mapped(var, touching, end(local(var, span), far), type=t.SetOf(place), span=span)

    return e.Listing((across("from", "to"), across("to", "from")), type=t.SetOf(place), span=span)


def _neighbours(c: Context, use: Use) -> e.Expr:
    if c.parts.places and t.thing_of(use.args[0].type) == t.Named(c.parts.places):
        return _next_door(c, use, t.Named(c.parts.places))
    cells, span = _cells(c, use.args[0]), use.span
    grid = _going(c, use.args[1]) if use.args[1:] else board(c, span)
    return e.Neighbours(grid, cells, type=cells_type(c, span), span=span)


def _reach(c: Context, use: Use) -> e.Expr:
    start, through, span = _cells(c, use.args[0]), _cells(c, use.args[1]), use.span
    grid, way = board(c, span), None
    if use.args[2:] and t.is_collection(use.args[2].type):
        grid = _going(c, use.args[2])
    elif use.args[2:]:
        way = _direction(c, use.args[2])
    return e.Reach(grid, start, through, way, type=cells_type(c, span), span=span)


def _step(c: Context, use: Use) -> e.Expr:
    cells, span = _cells(c, use.args[0]), use.span
    way = _direction(c, use.args[1])
    moved = e.Step(board(c, span), cells, way, type=cells_type(c, span), span=span)
    if t.is_collection(use.args[0].type):
        return moved
    return e.First(moved, type=one_of(moved), span=span)


def cell_on(c: Context, cells: e.Expr, column: e.Expr, row: e.Expr, span: Span) -> e.Expr:
    """The cell that has these coordinates, on one of several boards."""
    return cell_among(board(c, span), _cells(c, cells), column, row, span)


def _cell_at(c: Context, use: Use) -> e.Expr:
    grid = board(c, use.span)
    column, row = (coercion.number(c, arg) for arg in use.args[:2])
    if use.args[2:]:
        return cell_on(c, use.args[2], column, row, use.span)
    if grid.panels:
        raise mistake("no-owner", use.span, "Say on which board: `cell_at(column, row, board)`.")
    return e.CellAt(grid, column, row, type=t.Optional(t.Cell(grid)), span=use.span)


def _lines(c: Context, use: Use) -> e.Expr:
    type_ = t.SetOf(cells_type(c, use.span))
    length = coercion.known_number(c, use.args[0], LINE_LENGTHS)
    return e.Lines(board(c, use.span), length, type=type_, span=use.span)


def _line(c: Context, use: Use) -> e.Expr:
    length, cells = coercion.known_number(c, use.args[0], LINE_LENGTHS), _cells(c, use.args[1])
    return e.HasLine(board(c, use.span), length, cells, span=use.span)


def _supply(c: Context, use: Use) -> e.Expr:
    match c.origin(use.args[0]):
        case e.CellsHolding([kind]) if kind.count is not None:
            return e.Supply(kind, use.args[0], span=use.span)
    raise coercion.wrong(use.args[0], "a kind of piece that was declared with a number")


def links(c: Context, value: e.Expr) -> e.Expr:
    if c.parts.places is None:
        hint = 'Declare one: `map roads of towns from "roads.csv"`.'
        raise mistake("no-board", value.span, "This needs a map.", hint)
    return coercion.several(c, value, t.CARD)


def _connected(c: Context, use: Use) -> e.Expr:
    through = links(c, use.args[-1])
    assert c.parts.places is not None
    place = t.Named(c.parts.places)
    if t.thing_of(use.args[0].type) != place:
        raise coercion.wrong(use.args[0], coercion.describe(place))
    start, end = (coercion.one(c, each, place) for each in use.args[:2])
    reached = e.Linked(start, through, type=t.SetOf(place), span=use.span)
    return e.Member(end, reached, span=use.span)


def _fits(c: Context, use: Use) -> e.Expr:
    tile, cell, way = use.args
    spot = coercion.one(c, cell, t.Cell(tiling(c, use.span).board))
    return e.Fits(coercion.one(c, tile, t.CARD), spot, _direction(c, way), span=use.span)


def _region(c: Context, use: Use) -> e.Expr:
    tiling(c, use.span)
    return e.Region(coercion.one(c, use.args[0], t.CARD), type=t.CARDS, span=use.span)


def _each_feature(c: Context, use: Use) -> tuple[e.Var, e.Expr]:
    tiling(c, use.span)
    features = coercion.several(c, use.args[0], t.CARD)
    return e.Var("feature", t.CARD, features), features


def _regions(c: Context, use: Use) -> e.Expr:
    """A region is represented by its first feature."""
    (var, features), span = _each_feature(c, use), use.span
    region = e.Region(local(var, span), type=t.CARDS, span=span)
    first = e.First(region, type=t.Optional(t.CARD), span=span)
    return e.Mapped(var, features, first, type=t.CARDS, span=span)


def _loose_ends(c: Context, use: Use) -> e.Expr:
    (var, features), span = _each_feature(c, use), use.span
    each = e.LooseEnds(local(var, span), span=span)
    return e.Summary(var, features, each, "total", type=t.NUMBER, span=span)


def without_rules(c: Context, combination: Combination, span: Span) -> Combination:
    """Refuses a combination that has rules, where it is used outside a move."""
    name = combination.name
    has_own = any(node.rules for node in c.all(s.Combination) if node.name.text == name)
    if has_own or any(x.text == name for rule in c.all(s.Rule) for x in rule.targets):
        message = f"`{name}` has rules, which are only tested when a move is made."
        raise mistake("wrong-type", span, message, "Give them to the actions instead.")
    return combination


def _extended(c: Context, use: Use) -> e.Expr:
    meld = coercion.required(c, use.args[0], "so no card can be added to it")
    if not isinstance(meld.type, t.Meld):
        raise coercion.wrong(meld, "a combination")
    combination = without_rules(c, meld.type.combination, meld.span)
    card = coercion.one(c, use.args[1], t.CARD)
    value = coercion.number(c, use.args[2]) if use.args[2:] else None
    type_ = t.Optional(t.Meld(combination))
    return e.Extended(combination, meld, card, value, type=type_, span=use.span)


def _count(_: Context, use: Use) -> e.Expr:
    return e.Count(coercion.collection(use.args[0]), span=use.span)


def _seat(c: Context, use: Use) -> e.Expr:
    return e.Seat(coercion.number(c, use.args[0]), span=use.span)


# Each function's fewest and most arguments, and how it is written.
FUNCTIONS: dict[str, tuple[int, int, str, Builtin]] = {
    "count": (1, 1, "count(things)", _count),
    "first": (1, 1, "first(things)", _first),
    "highest": (1, 50, "highest(a, b)", partial(_extreme, "highest")),
    "lowest": (1, 50, "lowest(a, b)", partial(_extreme, "lowest")),
    "distance": (2, 2, "distance(a, b)", _distance),
    "seat": (1, 1, "seat(number)", _seat),
    "card_at": (2, 2, "card_at(pile, position)", lambda c, use: _card_at(c, use.span, *use.args)),
    "cell_at": (2, 3, "cell_at(column, row)", _cell_at),
    "neighbours": (1, 2, "neighbours(cells) or neighbours(cells, sides)", _neighbours),
    "step": (2, 2, "step(cells, direction)", _step),
    "reach": (2, 3, "reach(from, through) or reach(from, through, direction)", _reach),
    "line": (2, 2, "line(length, cells)", _line),
    "lines": (1, 1, "lines(length)", _lines),
    "connected": (3, 3, "connected(place, place, links)", _connected),
    "fits": (3, 3, "fits(tile, cell, direction)", _fits),
    "region": (1, 1, "region(feature)", _region),
    "regions": (1, 1, "regions(features)", _regions),
    "loose_ends": (1, 1, "loose_ends(features)", _loose_ends),
    "extended": (2, 3, "extended(combination, card)", _extended),
    "supply": (1, 1, "supply(piece)", _supply),
}
SUMMARIES: dict[str, Literal["total", "highest", "lowest"]] = {
    "total": "total",
    "highest": "highest",
    "lowest": "lowest",
}


def _of_meld(
    name: Literal["rank", "number", "size"], c: Context, span: Span, meld: e.Expr
) -> e.Expr:
    assert isinstance(meld.type, t.Meld)
    combination = meld.type.combination
    if name == "number" and combination.by == UNMATCHED:
        message = f"`{combination.name}` goes `by` nothing, so it has no number."
        raise mistake("wrong-type", span, message)
    matched = t.thing_of(c.parts.attributes[combination.by])
    type_ = {"rank": t.Named(combination.rank_names), "number": matched, "size": t.NUMBER}[name]
    return e.MeldAttribute(name, meld, type=type_, span=span)


def _of_card(column: str, c: Context, span: Span, card: e.Expr) -> e.Expr:
    return e.CardAttribute(column, card, type=c.parts.attributes[column], span=span)


_ATTRIBUTES: dict[str, dict[str, Attribute]] = {
    "cell": {
        "column": lambda c, span, cell: e.Coordinate("column", board(c, span), cell, span=span),
        "row": lambda c, span, cell: e.Coordinate("row", board(c, span), cell, span=span),
        "owner": lambda c, span, cell: e.OwnerOf(cell, span=span),
    },
    "player": {"number": lambda c, span, seat: e.SeatNumber(seat, span=span)},
    "combination": {
        "rank": partial(_of_meld, "rank"),
        "number": partial(_of_meld, "number"),
        "size": partial(_of_meld, "size"),
    },
    "zone": {
        "top": lambda c, span, pile: _card_at(c, span, pile, constant(t.NUMBER, span, 1)),
        "bottom": lambda c, span, pile: _card_at(c, span, pile, e.Count(pile, span=span)),
    },
}


def attributes(c: Context, type_: t.Type) -> dict[str, Attribute]:
    """What can be asked of a thing with `of`."""
    if t.is_collection(type_):
        return _ATTRIBUTES["zone"] if isinstance(type_, t.WholeZone) else {}
    if t.kind_of(type_) == "card":
        return {
            column: partial(_of_card, column) for column in c.parts.attributes if "(" not in column
        }
    return _ATTRIBUTES.get(t.kind_of(type_), {})
