"""The names, functions and attributes that every game has. A game's own names shadow them."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.source import Span
from ..model.rules import Board
from ..model.terms import (
    CARD,
    CARDS,
    CELL,
    CELLS,
    FLAG,
    NUMBER,
    PLAYER,
    PLAYERS,
    Op,
    Term,
    Type,
    Var,
)
from . import coercion, making
from .context import Context, Use
from .making import make

DIRECTION = Type("name", "directions")
MAYBE_PLAYER = evolve(PLAYER, optional=True)

Builtin = Callable[[Context, Use], Term]


def everyone(c: Context, span: Span) -> Term:
    return making.const_set(PLAYERS, span, range(c.seats))


def register(name: str, type_: Type, span: Span) -> Term:
    return make(Op.REGISTER, type_, span, data=name, low=0)


def _by_seat(type_: Type, entry: Callable[[Context, int], object]) -> Builtin:
    return lambda c, use: making.table(
        type_, use.span, tuple(entry(c, seat) for seat in range(c.seats)), use.player
    )


def _only(mates: bool) -> Builtin:
    """The one opponent, or the one partner."""

    def resolve(c: Context, use: Use) -> Term:
        found = [
            [o for o in range(c.seats) if o != seat and (c.teams[o] == c.teams[seat]) == mates]
            for seat in range(c.seats)
        ]
        if any(len(others) != 1 for others in found):
            message = f"With {c.seats} players, nobody has exactly one {use.name.text}."
            raise mistake("wrong-type", use.span, message, "Use `others`, `team` or `next_player`.")
        return making.table(PLAYER, use.span, tuple(others[0] for others in found), use.player)

    return resolve


def board(c: Context, span: Span) -> Board:
    if c.board is None:
        raise mistake("no-board", span, "This needs a board.", "Declare one: `board grid, 3 by 3`.")
    return c.board


def occupied(c: Context, span: Span) -> Term:
    board(c, span)
    return make(Op.PIECES, CELLS, span, data=tuple(range(c.layers)))


def pieces_of(c: Context, span: Span, player: Term) -> Term:
    board(c, span)
    layers = tuple(pieces.layer for pieces in c.pieces if pieces.per_player)
    return make(Op.PIECES, CELLS, span, player, data=layers)


# These take `of`, to ask about another player.
OF_PLAYER: dict[str, Builtin] = {
    "opponent": _only(mates=False),
    "partner": _only(mates=True),
    "others": _by_seat(PLAYERS, lambda c, seat: tuple(o for o in range(c.seats) if o != seat)),
    "team": _by_seat(
        PLAYERS, lambda c, seat: tuple(o for o in range(c.seats) if c.teams[o] == c.teams[seat])
    ),
    "left_player": _by_seat(PLAYER, lambda c, seat: (seat + 1) % c.seats),
    "right_player": _by_seat(PLAYER, lambda c, seat: (seat - 1) % c.seats),
    "next_player": lambda c, use: make(Op.BESIDE, MAYBE_PLAYER, use.span, use.player, data=1),
    "previous_player": lambda c, use: make(Op.BESIDE, MAYBE_PLAYER, use.span, use.player, data=-1),
    "pieces": lambda c, use: pieces_of(c, use.span, use.player),
}

NAMES: dict[str, Builtin] = {
    "player": lambda c, use: evolve(use.player, span=use.span),
    "players": lambda c, use: everyone(c, use.span),
    "active_players": lambda c, use: register("in", PLAYERS, use.span),
    "turn_player": lambda c, use: register("turn", PLAYER, use.span),
    "round": lambda c, use: register("round", NUMBER, use.span),
    "all_cards": lambda c, use: making.const_set(CARDS, use.span, range(len(c.faces))),
    "true": lambda c, use: making.truth(use.span, True),
    "false": lambda c, use: making.truth(use.span, False),
    "none": lambda c, use: making.const(Type("none", optional=True), use.span, -1),
    **OF_PLAYER,
}


def count(c: Context, span: Span, items: Term) -> Term:
    items = coercion.collection(items)
    return making.count(span, items, coercion.most_items(c, items))


def fold(c: Context, span: Span, how: str, var: Var, items: Term, value: Term) -> Term:
    """A total, highest or lowest. With no items it is 0."""
    value = coercion.number(value)
    scale = coercion.most_items(c, items) if how == "+" else 1
    term = make(Op.FOLD, NUMBER, span, items, value, data=var, how=how)
    return making.bounded(term, min(0, value.low * scale), max(0, value.high * scale))


def _extreme(how: str) -> Builtin:
    def resolve(c: Context, use: Use) -> Term:
        items = use.args[0]
        if len(use.args) == 1 and items.type.many:
            var = Var("item", making.item_type(items.type))
            return fold(c, use.span, how, var, items, making.variable(var, items.span, items))
        numbers = [coercion.number(arg) for arg in use.args]
        return reduce(lambda left, right: making.arithmetic(how, use.span, left, right), numbers)

    return resolve


def _seat(c: Context, use: Use) -> Term:
    index = making.arithmetic("-", use.span, coercion.number(use.args[0]), _number(use, 1))
    return evolve(making.arithmetic("mod", use.span, index, _number(use, c.seats)), type=PLAYER)


def _number(use: Use, value: int) -> Term:
    return making.const(NUMBER, use.span, value)


def _distance(_: Context, use: Use) -> Term:
    left, right = map(coercion.number, use.args)
    there, back = (
        making.arithmetic("-", use.span, *pair) for pair in [(left, right), (right, left)]
    )
    return making.arithmetic("max", use.span, there, back)


def card_at(span: Span, pile: Term, position: Term) -> Term:
    type_ = evolve(CARD, optional=True, zone=pile.type.zone)
    return make(Op.AT, type_, span, coercion.pile(pile), coercion.number(position))


def _cells(c: Context, term: Term) -> Term:
    board(c, term.span)
    return coercion.several(c, term, CELL)


def _reach(c: Context, use: Use) -> Term:
    way = [coercion.one(c, arg, DIRECTION) for arg in use.args[2:]]
    return make(Op.REACH, CELLS, use.span, _cells(c, use.args[0]), _cells(c, use.args[1]), *way)


def _step(c: Context, use: Use) -> Term:
    cells = _cells(c, use.args[0])
    moved = make(Op.STEP, CELLS, use.span, cells, coercion.one(c, use.args[1], DIRECTION))
    return moved if use.args[0].type.many else making.first(use.span, moved)


def _cell_at(c: Context, use: Use) -> Term:
    grid = board(c, use.span)
    column, row = map(coercion.number, use.args)

    def is_there(cell: Term) -> Term:
        tests = [
            making.compare("==", use.span, _ATTRIBUTES["cell"][name](c, use.span, cell), wanted)
            for name, wanted in (("column", column), ("row", row))
        ]
        return making.both(use.span, *tests)

    cells = making.const_set(CELLS, use.span, grid.cells)
    return making.first(use.span, making.where(cells, is_there))


def _lines(c: Context, use: Use) -> Term:
    grid = board(c, use.span)
    length = coercion.fixed(use.args[0], 1, 100)
    on_board = set(grid.cells)
    found = {
        tuple(sorted(cell for cell in cells if cell is not None))
        for start in grid.cells
        for east, north in grid.directions.values()
        for cells in [[grid.step(start, east * i, north * i) for i in range(length)]]
        if on_board.issuperset(cells)
    }
    c.lines[str(length)] = tuple(sorted(found))
    return making.const_set(Type("line", str(length)), use.span, range(len(found)))


def _line(c: Context, use: Use) -> Term:
    length = coercion.fixed(use.args[0], 1, 100)
    return make(Op.LINE, FLAG, use.span, _cells(c, use.args[1]), data=length)


def _supply(c: Context, use: Use) -> Term:
    placed = use.args[0]
    for pieces in c.pieces:
        if placed.op is Op.PIECES and placed.data == (pieces.layer,) and pieces.count is not None:
            used = count(c, use.span, placed)
            return making.arithmetic("-", use.span, _number(use, pieces.count), used)
    raise coercion.wrong(placed, "a kind of piece that was declared with a number")


# Each function's fewest and most arguments, and how it is written.
FUNCTIONS: dict[str, tuple[int, int, str, Builtin]] = {
    "count": (1, 1, "count(things)", lambda c, use: count(c, use.span, use.args[0])),
    "first": (
        1,
        1,
        "first(things)",
        lambda c, use: making.first(use.span, coercion.collection(use.args[0])),
    ),
    "highest": (1, 50, "highest(a, b)", _extreme("max")),
    "lowest": (1, 50, "lowest(a, b)", _extreme("min")),
    "distance": (2, 2, "distance(a, b)", _distance),
    "seat": (1, 1, "seat(number)", _seat),
    "card_at": (2, 2, "card_at(pile, position)", lambda c, use: card_at(use.span, *use.args)),
    "cell_at": (2, 2, "cell_at(column, row)", _cell_at),
    "neighbours": (
        1,
        1,
        "neighbours(cells)",
        lambda c, use: make(Op.NEIGHBOURS, CELLS, use.span, _cells(c, use.args[0])),
    ),
    "step": (2, 2, "step(cells, direction)", _step),
    "reach": (2, 3, "reach(from, through) or reach(from, through, direction)", _reach),
    "line": (2, 2, "line(length, cells)", _line),
    "lines": (1, 1, "lines(length)", _lines),
    "supply": (1, 1, "supply(piece)", _supply),
}
FOLDS = {"total": "+", "highest": "max", "lowest": "min"}

Attribute = Callable[[Context, Span, Term], Term]


def _of_cell(entry: Callable[[Board, int], int]) -> Attribute:
    def resolve(c: Context, span: Span, cell: Term) -> Term:
        grid = board(c, span)
        entries = tuple(entry(grid, i) for i in range(grid.columns * grid.rows))
        return making.table(NUMBER, span, entries, cell)

    return resolve


def _of_reading(name: str) -> Attribute:
    def resolve(c: Context, span: Span, combination: Term) -> Term:
        found = c.combinations[combination.type.names]
        type_ = {"rank": Type("name", f"rank:{found.name}"), "number": found.number_type}
        entries = tuple(
            len(reading.faces) if name == "size" else getattr(reading, name)
            for reading in found.readings
        )
        return making.table(type_.get(name, NUMBER), span, entries, combination)

    return resolve


_ATTRIBUTES: dict[str, dict[str, Attribute]] = {
    "cell": {
        "column": _of_cell(lambda grid, cell: cell % grid.columns + 1),
        "row": _of_cell(lambda grid, cell: cell // grid.columns + 1),
        "owner": lambda c, span, cell: make(Op.OWNER, MAYBE_PLAYER, span, cell),
    },
    "player": {
        "number": lambda c, span, seat: making.table(
            NUMBER, span, tuple(range(1, c.seats + 1)), seat
        )
    },
    "combination": {name: _of_reading(name) for name in ("rank", "number", "size")},
    "zone": {
        "top": lambda c, span, pile: card_at(span, pile, making.const(NUMBER, span, 1)),
        "bottom": lambda c, span, pile: card_at(span, pile, count(c, span, pile)),
    },
}


def _of_card(name: str) -> Attribute:
    def resolve(c: Context, span: Span, card: Term) -> Term:
        type_ = c.attributes[name]
        values = [face.attributes.get(name, ()) for face in c.faces]
        missing = -1 if type_.optional else 0
        entries = values if type_.many else [found[0] if found else missing for found in values]
        return making.table(type_, span, tuple(entries), card)

    return resolve


def attributes(c: Context, type_: Type) -> dict[str, Attribute]:
    """What can be asked of a thing with `of`."""
    if type_.many:
        return _ATTRIBUTES["zone"] if type_.whole else {}
    if type_.kind == "card":
        return {name: _of_card(name) for name in c.attributes}
    return _ATTRIBUTES.get(type_.kind, {})
