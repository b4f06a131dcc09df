"""A function that is being written, with names in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from attrs import frozen

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.simplifying import simplified
from ...core import nodes as core
from ...core import ops, walking
from ...core.layout import BOX, UNPLACED
from ...core.nodes import ONE, ZERO, Const, Expr
from ..plan import Plan
from ..writer import Writer

Bits: TypeAlias = list[Expr]
Parts: TypeAlias = tuple[Expr, ...]

# The nodes that are never a collection, and those that always are. The rest go by their type.
AlwaysOne: TypeAlias = (
    e.Constant
    | e.Read
    | e.Required
    | e.Arithmetic
    | e.Compare
    | e.Not
    | e.And
    | e.Or
    | e.Round
    | e.TurnPlayer
    | e.NextPlayer
    | e.Seat
    | e.SeatNumber
    | e.CardAt
    | e.MeldAttribute
    | e.Extended
    | e.Summary
    | e.Count
    | e.HasAny
    | e.Member
    | e.CanPick
    | e.LongestPath
    | e.Fits
    | e.LooseEnds
    | e.OwnerOf
    | e.Coordinate
    | e.HasLine
)
AlwaysSeveral: TypeAlias = (
    e.Fixed
    | e.ZoneOf
    | e.ActivePlayers
    | e.OwnCards
    | e.Melds
    | e.CardsOf
    | e.Listing
    | e.Range
    | e.Copies
    | e.Goods
    | e.Without
    | e.Mapped
    | e.Groups
    | e.Linked
    | e.OpenSpots
    | e.Region
    | e.Filter
    | e.CellsHolding
    | e.Neighbours
    | e.Step
    | e.Reach
    | e.Lines
)

# A short fixed list is written out item by item, so that what depends on the item folds away.
UNROLL_ITEMS = 8
UNROLL_SIZE = 600

IN_BOX, NOWHERE = Const(BOX), Const(UNPLACED)


@frozen
class Item:
    """One thing. If it is a card or a combination, the rest says where it lies.

    A `handle` other than 0 names an entry of `kernel.kept`, which overrides zone and position.
    """

    value: Expr
    zone: Expr = IN_BOX
    position: Expr = NOWHERE
    handle: Expr = ZERO
    copies: Expr = ONE  # how many equal things of a collection it stands for

    @property
    def parts(self) -> Parts:
        return self.value, self.zone, self.position, self.handle


Visit: TypeAlias = Callable[[Item], None]


class Frame(Writer, ABC):
    def __init__(self, plan: Plan, name: str, params: int, rule: str = "") -> None:
        super().__init__(plan, name, params, rule)
        self.bound: dict[e.Var, Parts] = {}
        self.scratch_top = 0
        self.kept_words = 0  # the most that it can put on the stack of kept values
        self.is_careful = False  # Nothing may be worked out before the rules come to it.
        self._unrolled = 1

    def simple(self, node: e.Expr) -> e.Expr:
        return simplified(self.plan.rules, node)

    @abstractmethod
    def scalar(self, node: e.Expr) -> Expr:
        """One thing. A condition comes out as exactly 0 or 1."""

    @abstractmethod
    def placed(self, node: e.Expr) -> Item:
        """One thing, and where it lies."""

    @abstractmethod
    def bits(self, node: e.Expr) -> Bits:
        """Which things are in a collection."""

    @abstractmethod
    def each(self, node: e.Expr, visit: Visit, size: int = UNROLL_SIZE) -> None:
        """Visit a collection's items in order. `size` is roughly how much code one visit makes."""

    def pin_item(self, item: Item) -> Item:
        """One copy of it, with every part pinned."""
        return Item(*map(self.pin, item.parts))

    def name_item(self, var: e.Var, item: Item) -> None:
        """Bind a name for use in expressions, which never need to know where an item lies.

        An item that is itself a collection is the number of a line, and is bound to its cells.
        """
        if t.is_collection(var.type):
            self.bound[var] = tuple(map(self.pin, self.tables.line_cells(item.value)))
        else:
            self.bound[var] = (item.value,)

    def can_unroll(self, items: Sequence[int], size: int) -> bool:
        return len(items) <= UNROLL_ITEMS and self._unrolled * len(items) * size <= UNROLL_SIZE

    @contextmanager
    def unrolling(self, items: Sequence[int]) -> Iterator[None]:
        outer = self._unrolled
        self._unrolled *= len(items)
        yield
        self._unrolled = outer

    def unroll(self, items: Sequence[int], visit: Visit) -> None:
        with self.unrolling(items):
            for item in items:
                visit(Item(Const(item)))

    def choose(self, node: e.Conditional, lower: Callable[[e.Expr], Sequence[Expr]]) -> Parts:
        """Lower an `if`, so that only the side that is taken can fail."""
        test = self.scalar(node.test)
        if isinstance(test, Const):
            return tuple(lower(node.then if test.value else node.otherwise))
        with self.aside() as then:
            yes = lower(node.then)
        with self.aside() as otherwise:
            no = lower(node.otherwise)
        if not then and not otherwise:
            test = self.pin(test) if len(yes) > 1 else test
            return tuple(ops.select(test, a, b) for a, b in zip(yes, no, strict=True))
        results = [self.local() for _ in yes]
        then += map(core.Assign, results, yes)
        otherwise += map(core.Assign, results, no)
        self.branch(test, then, otherwise)
        return tuple(results)

    def speculate(self, lower: Callable[[], Sequence[Expr]]) -> Parts:
        """Lower something whose quickest form works out more than the rules ask for.

        If that would fail, it is worked out again with `is_careful` set, to see if it truly does.
        """
        if self.excuse is not None or self.is_careful:
            return tuple(lower())
        doubt = self.new_label()
        with self.aside() as steps, self.excusing(doubt):
            found = lower()
        if core.Break(doubt) not in walking.statements(tuple(steps)):
            self.add(*steps)
            return tuple(found)
        results = [self.local() for _ in found]
        with self.block() as done:
            with self.aside() as quick:
                self.add(*steps, *map(core.Assign, results, found))
                self.leave(done)
            self.add(core.Block(doubt, tuple(quick)))
            self.is_careful = True
            self.add(*map(core.Assign, results, lower()))
            self.is_careful = False
        return tuple(results)
