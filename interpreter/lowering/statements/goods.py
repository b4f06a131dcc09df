"""Moving goods and rolling dice."""

from __future__ import annotations

from collections.abc import Sequence

from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ...core import nodes as core
from ...core import ops
from ...core.nodes import Const, Expr
from ...core.program import EventKind, Slot
from ...kernel import chance
from ..expressions import lists, places, summaries, tallies
from ..expressions.bitsets import has_bits
from ..expressions.frame import Frame
from ..wording import agreeing, table_for
from ..writer import Part, named, number


class _Holder:
    """The counters of some goods, which lie side by side."""

    def __init__(self, f: Frame, node: e.Goods, statement: e.Node) -> None:
        self.f, self.span, self.variable = f, statement.span, node.variable
        self.goods, self.names = node.variable.axes[-1].owners, table_for(node.type)
        slot = f.pin(places.slot_of(f, self.variable, node))
        self.at = f.pin(places.address(f, self.variable, slot))
        self.index = ops.add(slot, f.places.first[self.variable])
        self.name = named("goods", self.index)

    def held(self) -> list[Expr]:
        return [ops.state(self.at, offset) for offset in range(len(self.goods))]

    def tally(self, written: e.Expr) -> list[Expr]:
        f, items = self.f, self.f.simple(written)
        numbers = [f.snapshot(x) for x in tallies.tally(f, items, self.goods)]
        if not has_bits(items.type):
            with f.when(ops.op("!=", ops.add(*numbers), summaries.count(f, items))):
                f.fail(
                    "nothing-there",
                    written.span,
                    ["There is no place for this in ", self.name, "."],
                )
        return numbers

    def take(self, numbers: Sequence[Expr]) -> None:
        f = self.f
        for good, held, wanted in zip(self.goods, self.held(), numbers, strict=True):
            with f.when(ops.select(wanted, ops.op("<", held, wanted), 0)):
                words: list[Part] = ["This needs ", number(wanted), " of ", named(self.names, good)]
                words += [", but finds ", number(held), " in ", self.name, "."]
                f.fail("too-few", self.span, words, "Test for that first, or write `if able`.")
        self._change("-", numbers)

    def add(self, numbers: Sequence[Expr]) -> None:
        self._change("+", numbers)

    def _change(self, op: str, numbers: Sequence[Expr]) -> None:
        f, low, high = self.f, self.variable.allowed[0], self.variable.allowed[-1]
        for offset, (held, change) in enumerate(zip(self.held(), numbers, strict=True)):
            if change == core.ZERO:
                continue
            value = f.pin(ops.op(op, held, change))
            if op == "+" or low > 0:
                with f.when(ops.negate(ops.within(value, low, high))):
                    counter = named("value", ops.add(self.index, offset))
                    words = [counter, " cannot become ", number(value), "."]
                    hint = f"It was declared to stay within {low} to {high}."
                    f.fail("out-of-range", self.span, words, hint)
            f.store(ops.add(self.at, offset), value)

    def gap(self, numbers: Sequence[Expr]) -> Part:
        f = self.f

        def emit_list() -> None:
            f.add(core.Emit(ops.add(*numbers)))
            for good, copies in zip(self.goods, numbers, strict=True):
                with f.counting(self.span, 0, copies, 1):
                    f.add(core.Emit(Const(good)))

        return Slot("list", self.names), emit_list


def move(f: Frame, node: s.MoveGoods) -> None:
    source, target = (_Holder(f, end, node) if end else None for end in (node.source, node.target))
    either = source or target
    assert either is not None
    numbers = either.tally(node.goods)
    if source:
        if node.if_able:
            pairs = zip(numbers, source.held(), strict=True)
            least = (ops.select(ops.op("<", held, wanted), held, wanted) for wanted, held in pairs)
            numbers = [tallies.at_least_zero(f, each) for each in least]
        source.take(numbers)
    if target:
        target.add(numbers)
    words: list[Part] = ["Put back in the box: "]
    if target:
        words = [target.name, agreeing(f.plan.rules.label(target.variable.name), " get")]
    words += [either.gap(numbers), *([" from ", source.name] if source else [])]
    with f.when(core.InMode("narrating")), f.when(ops.union(numbers)):
        kind: EventKind = "note" if node.is_quiet else "detail"
        f.tell(
            kind, "goods", node.span, [*words, "."], form="transfer" if source and target else ""
        )


def roll(f: Frame, node: s.RollDice) -> None:
    pool, dice = _Holder(f, node.pool, node), node.pool.variable.dice
    assert dice is not None
    if node.again:
        picked_up = pool.tally(node.again)
        count: Expr = f.local(ops.add(*picked_up))
    else:
        picked_up = [f.local(held) for held in pool.held()]
        count = f.local(f.scalar(node.count) if node.count else 0)
        with f.when(ops.negate(ops.within(count, 0, dice.count))):
            words: list[Part] = [f"Of {dice.count} dice, ", number(count), " cannot be rolled."]
            f.fail("out-of-range", node.span, words)
    pool.take(picked_up)
    with lists.scratch(f, len(pool.goods)) as start:
        ats = range(start, start + len(pool.goods))
        for at in ats:
            f.store(at, 0, "scratch")
        with f.counting(node.span, 0, count, dice.count):
            face = f.result_of(chance.roll, f.places.first[dice.die])
            counted_at = f.pin(ops.add(face, start - pool.goods[0]))
            f.store(counted_at, ops.add(core.Load("scratch", counted_at), 1), "scratch")
        rolled = [f.pin(core.Load("scratch", Const(at))) for at in ats]
    pool.add(rolled)
    with f.when(count):
        f.tell(
            "detail", "dice", node.span, ["The roll for ", pool.name, " is ", pool.gap(rolled), "."]
        )
