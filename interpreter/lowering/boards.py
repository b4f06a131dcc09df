"""Lowering the board. A set of cells is a bit for each, so a step in any direction is a shift."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ...grammar.model.rules import Board
from ...grammar.model.terms import Op, Term
from ..core import nodes as core
from ..core.nodes import Const, Expr
from . import ir, sets, values
from .writer import Writer, named

Bits = list[Expr]
Way = tuple[int, int]


def _board(f: Writer) -> Board:
    assert f.plan.rules.board is not None
    return f.plan.rules.board


def _layer_at(f: Writer, layer: ir.Operand, word: int) -> Expr:
    return ir.add(ir.op("*", layer, f.plan.cell_words), f.plan.board_at + word)


def _in_layers(f: Writer, layers: Sequence[Expr]) -> Bits:
    return [
        ir.union(ir.state(_layer_at(f, layer, word)) for layer in layers)
        for word in range(f.plan.cell_words)
    ]


def _fixed(f: Writer, cells: Iterable[int]) -> Bits:
    f.plan.spend(f.plan.cells // 8)
    return [Const(word) for word in ir.mask(cells, f.plan.cell_words)]


def _shifted(f: Writer, words: Sequence[Expr], by: int) -> Bits:
    """Towards higher cells. Bits that wrap round an edge are the caller's to mask."""
    whole, part = divmod(by, 64)
    pinned = dict(enumerate(map(f.pin, words)))
    return [
        ir.op(
            "|",
            ir.op("<<", pinned.get(word - whole, ir.ZERO), part),
            ir.op(">>", pinned.get(word - whole - 1, ir.ZERO), 64 - part) if part else 0,
        )
        for word in range(len(words))
    ]


def _stepped(f: Writer, words: Sequence[Expr], way: Way, times: int = 1) -> Bits:
    board = _board(f)
    east, north = way[0] * times, way[1] * times
    targets = (cell for cell in board.cells if board.step(cell, -east, -north) is not None)
    return sets.intersect(_shifted(f, words, north * board.columns + east), _fixed(f, targets))


def _joined(f: Writer, *sets_of_cells: Sequence[Expr]) -> Bits:
    return [f.pin(ir.union(words)) for words in zip(*sets_of_cells, strict=True)]


def _around(f: Writer, words: Sequence[Expr]) -> Bits:
    pinned = [f.pin(word) for word in words]
    return _joined(f, *(_stepped(f, pinned, way) for way in _board(f).directions.values()))


def _neighbours(f: Writer, term: Term) -> Bits:
    if term.op is not Op.LIST or len(term.args) > 1 or term.args[0].type.many:
        return _around(f, sets.bits(f, term))
    board = _board(f)
    on_board = set(board.cells)
    beside = [
        [
            found
            for way in board.directions.values()
            if (found := board.step(cell, *way)) in on_board
        ]
        for cell in range(f.plan.cells)
    ]
    index = ir.add(values.scalar(f, term.args[0]), 1)  # `none` has no neighbours.
    return sets.looked_up(
        f, [[], *[[c for c in cs if c is not None] for cs in beside]], index, f.plan.cell_words
    )


def _by_direction(f: Writer, direction: Term, lower: Callable[[Way], Bits]) -> Bits:
    ways = list(_board(f).directions.values())
    index = values.scalar(f, direction)
    if isinstance(index, Const):
        return lower(ways[index.value % len(ways)])
    results = [f.local(0) for _ in range(f.plan.cell_words)]
    cases = []
    for way in ways:
        with f.aside() as case:
            for result, word in zip(results, lower(way), strict=True):
                f.set(result, word)
        cases.append(tuple(case))
    f.add(core.Switch(ir.op("%", index, len(ways)), tuple(cases)))
    return list(results)


def _ray(f: Writer, start: Bits, through: Bits, way: Way) -> Bits:
    """Each pass doubles the distance covered."""
    board = _board(f)
    reached = _joined(f, sets.intersect(_stepped(f, start, way), through))
    times = 1
    while times < max(board.columns, board.rows) - 1:
        reached = _joined(f, reached, sets.intersect(_stepped(f, reached, way, times), through))
        through = _joined(f, sets.intersect(_stepped(f, through, way, times), through))
        times *= 2
    return reached


def _flood(f: Writer, term: Term, start: Bits, through: Bits) -> Bits:
    reached = [f.local(0) for _ in start]
    with f.loop(term.span, f.plan.cells) as label:
        wider = _joined(f, sets.intersect(_around(f, _joined(f, start, reached)), through))
        grown = (ir.op("^", new, old) for new, old in zip(wider, reached, strict=True))
        f.leave(label, ir.negate(ir.union(grown)))
        for word, new in zip(reached, wider, strict=True):
            f.set(word, new)
    return list(reached)


def cells(f: Writer, term: Term) -> Bits:
    if term.op is Op.PIECES:
        seat = f.pin(values.scalar(f, term.args[0])) if term.args else ir.ZERO
        return _in_layers(f, [ir.add(seat, layer) for layer in term.data])
    if term.op is Op.NEIGHBOURS:
        return _neighbours(f, term.args[0])
    start = _joined(f, sets.bits(f, term.args[0]))
    if term.op is Op.STEP:
        return _by_direction(f, term.args[1], lambda way: _stepped(f, start, way))
    through = _joined(f, sets.bits(f, term.args[1]))
    if len(term.args) == 2:
        return _flood(f, term, start, through)
    return _by_direction(f, term.args[2], lambda way: _ray(f, start, through, way))


def has_line(f: Writer, length: int, words: Bits) -> Expr:
    board = _board(f)
    words = _joined(f, words)
    found: list[Expr] = []
    for east, north in board.directions.values():
        if (north, east) < (0, 0):
            continue  # The opposite direction finds the same lines.
        starts, covered = words, 1
        while covered < length:
            more = min(covered, length - covered)
            further = _shifted(f, starts, -more * (north * board.columns + east))
            starts = _joined(f, sets.intersect(starts, further))
            covered += more
        last = east * (length - 1), north * (length - 1)
        fits = (cell for cell in board.cells if board.step(cell, *last) is not None)
        found += sets.intersect(starts, _fixed(f, fits))
    return sets.nonzero(found)


def owner(f: Writer, cell: Expr) -> Expr:
    cell = f.pin(cell)
    result: Expr = ir.NONE
    for index, layer in enumerate(f.plan.layers):
        if layer.owner is not None:
            is_there = sets.has_bit(f, _in_layers(f, [Const(index)]), cell)
            result = f.pin(ir.select(is_there, layer.owner, result))
    return result


def _cells_meant(f: Writer, term: Term) -> Bits:
    if term.type.many:
        return _joined(f, sets.bits(f, term))
    cell = values.scalar(f, term)
    return _joined(f, sets.single(f, cell, f.plan.cell_words, maybe_none=term.type.optional))


def _empty(f: Writer, words: Bits) -> None:
    for layer in range(len(f.plan.layers)):
        for index, word in enumerate(words):
            at = _layer_at(f, layer, index)
            f.store(at, ir.without(ir.state(at), word))


def _fill(f: Writer, layer: Expr, words: Bits) -> None:
    for index, word in enumerate(words):
        at = _layer_at(f, layer, index)
        f.store(at, ir.op("|", ir.state(at), word))


def put(f: Writer, term: Term) -> None:
    pieces, if_able = term.data
    seat = f.pin(values.scalar(f, term.args[0]))
    layer = ir.add(seat, pieces.layer)
    words = _cells_meant(f, term.args[1])
    with f.block() as label:
        if pieces.count is not None:
            after = _joined(f, _in_layers(f, [layer]), words)
            with f.when(
                ir.op("<", pieces.count, ir.add(*(ir.unary("popcount", w) for w in after)))
            ):
                if not if_able:
                    message = f"All {pieces.count} of `{pieces.name}` are on the board already."
                    hint = f"End the game first, test `supply({pieces.name})`, or add `if able`."
                    f.fail("too-few", term.span, [message], hint)
                f.leave(label)
        with f.when(core.InMode("narrating")), f.when(sets.nonzero(words)):
            whose = [named("player", seat), "'s "] if pieces.per_player else ["A "]
            where = values.gap(f, term.args[1])
            f.tell("note", term.span, [*whose, f"{pieces.name} goes on ", where, "."])
        _empty(f, words)
        _fill(f, layer, words)


def clear(f: Writer, term: Term) -> None:
    words = _cells_meant(f, term.args[0])
    with f.when(core.InMode("narrating")), f.when(sets.nonzero(words)):
        f.tell("note", term.span, ["Cleared: ", values.gap(f, term.args[0]), "."])
    _empty(f, words)


def slide(f: Writer, term: Term) -> None:
    start, goal = (f.pin(values.scalar(f, arg)) for arg in term.args)
    leaving, arriving = (_joined(f, sets.single(f, c, f.plan.cell_words)) for c in (start, goal))
    layers = [Const(layer) for layer in range(len(f.plan.layers))]
    held = [f.pin(sets.has_bit(f, _in_layers(f, [layer]), start)) for layer in layers]
    with f.when(ir.negate(ir.union(held))):
        f.fail(
            "nothing-there", term.span, ["There is no piece on ", named("cell", start), " to move."]
        )
    _empty(f, _joined(f, leaving, arriving))
    for layer, is_held in zip(layers, held, strict=True):
        _fill(f, layer, [ir.op("&", word, ir.op("-", 0, is_held)) for word in arriving])
    f.tell(
        "note",
        term.span,
        ["A piece moves from ", named("cell", start), " to ", named("cell", goal), "."],
    )
