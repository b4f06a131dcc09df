"""Listing the readings of a combination that a zone holds and that the rules allow.

There can be thousands, so they are tested 64 at a time. What the rules need to know of the position
is worked out first; then each word of readings takes a few lookups in tables.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce

from attrs import evolve

from ...grammar.model import rules as checked
from ...grammar.model.terms import Op, Term, Type, Var
from ..core import nodes as core
from ..core.nodes import Const, Expr, Local
from . import filters, ir, offers, sets, values
from .writer import WATCHED, Writer

Row = Callable[[Expr], Expr]  # from a word's index to its bits


def _held(f: Writer, type_: Type, zone: Term) -> Row:
    """For every face and number of copies there is a bit for each reading that needs no more."""
    plan = f.plan
    readings = plan.rules.combinations[type_.names].readings
    words = plan.words(type_)
    at = f.pin(sets.address(f, zone, sets.zone_of(f, zone)))
    needing: dict[int, dict[int, list[int]]] = {}
    for index, reading in enumerate(readings):
        for face in set(reading.faces):
            needing.setdefault(face, {}).setdefault(reading.faces.count(face), []).append(index)
    rows: list[tuple[str, Expr]] = []
    for face, by_count in sorted(needing.items()):
        lacking = [
            ir.mask((i for n, found in by_count.items() if n > held for i in found), words)
            for held in range(plan.rules.faces[face].copies + 1)
        ]
        table = plan.table(tuple(word for row in lacking for word in row))
        rows.append((table, f.local(ir.op("*", ir.state(at, face + plan.counts_offset), words))))
    real = ir.mask(range(1, len(readings)), words)

    def bits(word: Expr) -> Expr:
        found = f.local(plan.lookup(real, word))
        for table, row in rows:
            f.set(found, ir.without(found, core.Load(table, ir.add(row, word))))
        return found

    return bits


def each_held(f: Writer, type_: Type, zone: Term, visit: sets.Visit) -> None:
    held, span = _held(f, type_, zone), zone.span
    with f.counting(span, 0, Const(f.plan.words(type_)), 1) as word:
        first = ir.op("*", word, 64)
        sets.each_bit(f, span, [held(word)], 1, lambda bit: visit(f.local(ir.add(first, bit))))


class _Sieve:
    """Turns tests into rows, writing the steps that must come first."""

    def __init__(self, f: Writer, var: Var) -> None:
        self.f, self.var = f, var
        self.words = f.plan.words(var.type)
        self.kept: list[Local] = []  # Those in a branch that is not taken must still be 0.

    def _keep(self, value: Expr) -> Local:
        self.kept.append(self.f.local(value))
        return self.kept[-1]

    def row(self, test: Term) -> Row | None:
        f, var, words = self.f, self.var, self.words
        if var not in test.free:
            everything = self._keep(ir.op("-", 0, values.scalar(f, test)))
            return lambda _: everything
        if (own := filters.fixed_values(f, var, test)) is not None:
            passing = ir.mask((item for item, passes in enumerate(own) if passes), words)
            return lambda word: f.plan.lookup(passing, word)
        test = filters.spelt_out(var, test) or test
        if test.op is Op.NOT:
            inner = self.row(test.args[0])
            return inner and (lambda word: ir.op("^", inner(word), -1))
        if test.op in (Op.AND, Op.OR, Op.IF):
            return self._choice(test)
        if comparison := filters.comparison(f, var, test):
            by_value, index = filters.passing_by_value(f, test.data, *comparison)
            table = f.plan.table(tuple(w for items in by_value for w in ir.mask(items, words)))
            start = self._keep(ir.op("*", index, words))
            return lambda word: core.Load(table, ir.add(start, word))
        return None

    def _choice(self, test: Term) -> Row | None:
        f, first = self.f, self.row(test.args[0])
        if first is None:
            return None
        with f.aside() as then:
            yes = (lambda _: ir.NONE) if test.op is Op.OR else self.row(test.args[1])
        with f.aside() as otherwise:
            no = (lambda _: ir.ZERO) if test.op is Op.AND else self.row(test.args[-1])
        if yes is None or no is None:
            return None
        if self.var in test.args[0].free:
            f.add(*then, *otherwise)
        else:
            f.branch(first(ir.ZERO), then, otherwise)

        def bits(word: Expr) -> Expr:
            holds = f.pin(first(word))
            if test.op is Op.OR:
                return ir.op("|", holds, no(word))
            return ir.op("|", ir.op("&", holds, yes(word)), ir.without(no(word), holds))

        return bits


def _excused(body: Sequence[core.Stmt], label: int) -> core.Body:
    """The same steps, which leave a block wherever they would have failed."""
    found: list[core.Stmt] = []
    for node in body:
        match node:
            case core.Emit():
                continue
            case core.Halt():
                node = core.Break(label)
            case core.If(test, then, otherwise):
                node = core.If(test, _excused(then, label), _excused(otherwise, label))
            case core.Switch(index, cases):
                node = core.Switch(index, tuple(_excused(case, label) for case in cases))
            case core.Block() | core.Loop():
                node = evolve(node, body=_excused(node.body, label))
        found.append(node)
    return tuple(found)


def append_allowed(
    f: Writer,
    param: checked.Parameter,
    rules: Sequence[checked.Rule],
    offer: offers.Offer,
    note: Callable[[checked.Rule, Expr], None],
    visit: sets.Visit,
) -> None:
    """List the readings that pass the rules. `visit` tests and lists one, where nothing else will.

    A step that fails may be one that no reading would have needed, so then they are all visited.
    """
    sieve = _Sieve(f, param.var)
    with f.aside() as steps:
        rows = [row for rule in rules if (row := sieve.row(rule.test))]
    if len(rows) < len(rules):
        each_held(f, param.var.type, param.domain, visit)
        return
    with f.block() as done:
        with f.block() as doubt:
            f.add(*(core.Assign(local, ir.ZERO) for local in sieve.kept), *_excused(steps, doubt))
            held = _held(f, param.var.type, param.domain)
            with f.counting(param.domain.span, 0, Const(sieve.words), 1) as word:
                allowed = [f.pin(row(word)) for row in rows]
                any_allowed = reduce(partial(ir.op, "&"), allowed, ir.expr(-1))
                # Only those who count or explain the rules need to know what is held and refused.
                with f.when(ir.select(WATCHED, 1, any_allowed)):
                    left = held(word)
                    for rule, bits in zip(rules, allowed, strict=True):
                        note(rule, ir.without(left, bits))
                        left = f.pin(ir.op("&", left, bits))
                    offer.append_word(ir.op("*", word, 64), left)
            f.leave(done)
        each_held(f, param.var.type, param.domain, visit)
