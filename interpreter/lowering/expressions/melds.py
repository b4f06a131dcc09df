"""The readings of a combination that a zone holds, and those of them that pass some tests.

There can be thousands, so they are tested 64 at a time. What the tests need to know of the position
is worked out first; then each word of readings takes a few lookups in tables.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from attrs import evolve

from ....grammar.base.source import Span
from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.walking import mentioned
from ...core import nodes as core
from ...core import ops
from ...core.nodes import NONE, ZERO, Const, Expr, Local
from ..readings import extensions
from . import bitsets, filters, places
from .frame import Frame, Item, Visit

Row = Callable[[Expr], Expr]  # from a word's index to its bits


def each_card(f: Frame, type_: t.Type, span: Span, meld: Item, visit: Visit) -> None:
    """A combination that is kept has an entry for each of its cards, one after another."""
    readings = f.tables.readings_of(type_)
    starts = [0, *accumulate(len(found.faces) for found in readings)]
    faces = [face for found in readings for face in found.faces]
    start = f.pin(f.tables.lookup(starts, meld.value))
    stop = f.tables.lookup(starts[1:], meld.value)
    with f.counting(span, start, stop, max(len(found.faces) for found in readings)) as index:
        handle = ops.select(meld.handle, ops.add(meld.handle, ops.op("-", index, start)), 0)
        visit(evolve(meld, value=f.local(f.tables.lookup(faces, index)), handle=f.pin(handle)))


def extended(f: Frame, node: e.Extended) -> Expr:
    """Looks through the old reading's rows of a table, for the first that fits."""
    by_old = extensions(f.plan.rules, node.combination, f.tables.readings[node.combination])
    starts, rows = [0, *accumulate(map(len, by_old))], [row for own in by_old for row in own]
    old, face = f.pin(f.scalar(node.meld)), f.pin(f.scalar(node.card))
    value, found = f.pin(f.scalar(node.value)) if node.value else None, f.local(NONE)
    start, stop = f.tables.lookup(starts, old), f.tables.lookup(starts[1:], old)
    with f.block() as done, f.counting(node.span, start, stop, max(map(len, by_old))) as index:
        fits = ops.op("==", f.tables.lookup([row.face for row in rows], index), face)
        if value is not None:
            counts_as = f.tables.lookup([row.value for row in rows], index)
            fits = ops.op("&", fits, ops.op("==", counts_as, value))
        with f.when(fits):
            f.set(found, f.tables.lookup([row.reading for row in rows], index))
            f.leave(done)
    return found


def held(f: Frame, melds: e.Melds) -> Row:
    """The readings that a zone has the cards for.

    A table for each face gives, by the number of copies held, the readings that need more.
    """
    readings, words = f.tables.readings_of(melds.type), f.tables.words(melds.type)
    declared, at = places.declaration(melds.zone), f.pin(places.zone_address(f, melds.zone))
    room = f.places.faces_of[declared]
    possible = [i for i, x in enumerate(readings) if i and all(face in room for face in x.faces)]
    needing: dict[int, dict[int, list[int]]] = {}
    for index in possible:
        faces = readings[index].faces
        for face in set(faces):
            needing.setdefault(face, {}).setdefault(faces.count(face), []).append(index)
    rows: list[tuple[str, Expr]] = []
    for face, by_count in sorted(needing.items()):
        lacking = [
            ops.mask((i for n, found in by_count.items() if n > copies for i in found), words)
            for copies in range(f.plan.rules.faces[face].copies + 1)
        ]
        table = f.tables.name(tuple(word for row in lacking for word in row))
        count = ops.state(at, face + f.places.counts_offset(declared))
        rows.append((table, f.local(ops.op("*", count, words))))

    def bits(word: Expr) -> Expr:
        found = f.local(f.tables.lookup(ops.mask(possible, words), word))
        for table, row in rows:
            f.set(found, ops.without(found, core.Load(table, ops.add(row, word))))
        return found

    return bits


def each_held(f: Frame, melds: e.Melds, visit: Visit) -> None:
    row, span = held(f, melds), melds.span
    with f.counting(span, 0, Const(f.tables.words(melds.type)), 1) as word:
        first = ops.op("*", word, 64)
        bitsets.each_bit(
            f, span, [row(word)], 1, lambda bit: visit(Item(f.local(ops.add(first, bit))))
        )


class Sieve:
    """Turns tests into rows, writing the steps that must come first."""

    def __init__(self, f: Frame, var: e.Var) -> None:
        self.f, self.var = f, var
        self.words = f.tables.words(var.type)
        self.kept: list[Local] = []  # to be zeroed first, as a branch may skip their assignment

    def _keep(self, value: Expr) -> Local:
        self.kept.append(self.f.local(value))
        return self.kept[-1]

    def row(self, test: e.Expr) -> Row | None:
        """None if the readings have to be tested one by one."""
        f, var, words = self.f, self.var, self.words
        if var not in mentioned(test):
            everything = self._keep(ops.op("-", 0, f.scalar(test)))
            return lambda _: everything
        if (own := filters.fixed_values(f, var, test)) is not None:
            passing = ops.mask((item for item, passes in enumerate(own) if passes), words)
            return lambda word: f.tables.lookup(passing, word)
        match test := filters.distributed(var, test):
            case e.Not(negated):
                inner = self.row(negated)
                return inner and (lambda word: ops.op("^", inner(word), -1))
            case e.And(left, right):
                return self._choice(left, right, None)
            case e.Or(left, right):
                return self._choice(left, None, right)
            case e.Conditional(choice, then, otherwise):
                return self._choice(choice, then, otherwise)
        if compared := filters.comparison(f, var, test):
            by_value, index = compared.passing_by_value(f)
            table = f.tables.name(tuple(w for items in by_value for w in ops.mask(items, words)))
            start = self._keep(ops.op("*", index, words))
            return lambda word: core.Load(table, ops.add(start, word))
        return None

    def _choice(self, test: e.Expr, then: e.Expr | None, otherwise: e.Expr | None) -> Row | None:
        """With no `then` those that pass are in, and with no `otherwise` the rest are out."""
        f, first = self.f, self.row(test)
        if first is None:
            return None
        with f.aside() as if_so:
            yes = self.row(then) if then else lambda _: NONE
        with f.aside() as if_not:
            no = self.row(otherwise) if otherwise else lambda _: ZERO
        if yes is None or no is None:
            return None
        if self.var in mentioned(test):
            f.add(*if_so, *if_not)
        else:
            f.branch(first(ZERO), if_so, if_not)

        def bits(word: Expr) -> Expr:
            holds = f.pin(first(word))
            if then is None:
                return ops.op("|", holds, no(word))
            return ops.op("|", ops.op("&", holds, yes(word)), ops.without(no(word), holds))

        return bits
