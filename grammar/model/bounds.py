"""The least and the most that a number can be, and how large a collection can be.

These work on simplified expressions. Lowering leaves out a check wherever they show that it cannot
fail, so they must never be too narrow.
"""

from __future__ import annotations

from typing import NamedTuple, assert_never

from . import expressions as e
from . import types as t
from .lookups import Lookup, how_many, lookup_of
from .rules import Components
from .simplifying import ARITHMETIC, Shorthand, simplified
from .tiling import PORTS


class Bounds(NamedTuple):
    low: int
    high: int

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


ANY_NUMBER = Bounds(-t.NUMBER_LIMIT, t.NUMBER_LIMIT)


def bounds(parts: Components, node: e.Expr) -> Bounds:
    """Of a number or named value, or of each in a collection. `none` is left out of account."""
    low, high = unchecked_bounds(parts, node)
    return Bounds(*(max(ANY_NUMBER.low, min(end, ANY_NUMBER.high)) for end in (low, high)))


def unchecked_bounds(parts: Components, node: e.Expr) -> Bounds:
    """The same, before the node's own result has been held to the limit on numbers."""
    if bounds not in node.notes:
        node.notes[bounds] = _bounds(parts, node) if t.is_numeric(node.type) else ANY_NUMBER
    found: Bounds = node.notes[bounds]
    return found


def _spanning(*ends: int) -> Bounds:
    return Bounds(min(ends, default=0), max(ends, default=0))


def _of_type(type_: t.Type) -> Bounds:
    thing = t.thing_of(type_)
    if isinstance(thing, t.Named) and not thing.is_loose:
        return _spanning(*thing.values.labels)
    return ANY_NUMBER


def _bounds(parts: Components, node: e.Expr) -> Bounds:
    if isinstance(node, Lookup):
        key, entry = lookup_of(parts, node)
        entries = map(entry, range(how_many(parts, t.thing_of(key.type))))
        groups = [each if isinstance(each, tuple) else (each,) for each in entries]
        return _spanning(*(value for group in groups for value in group if value is not None))
    if isinstance(node, Shorthand):
        raise AssertionError("Simplifying leaves no shorthand.")
    match node:
        case e.Constant(value):
            return _spanning(value or 0)
        case e.Fixed(values):
            return _spanning(*values)
        case e.Local(var):
            return (
                bounds(parts, simplified(parts, var.source)) if var.source else _of_type(var.type)
            )
        case e.Read(variable):
            allowed = variable.allowed or (0,)
            initial = allowed[0] if variable.initial is None else variable.initial
            return _spanning(allowed[0], allowed[-1], initial)
        case e.Required(inner) | e.Filter(_, inner) | e.Without(inner):
            return bounds(parts, inner)
        case e.Copies(_, inner) | e.Mapped(_, _, inner) | e.Groups(_, _, inner):
            return bounds(parts, inner)
        case e.Conditional(_, then, otherwise):
            return _spanning(*bounds(parts, then), *bounds(parts, otherwise))
        case e.Listing(items):
            return _spanning(*(end for item in items for end in bounds(parts, item)))
        case e.Range(low, high):
            least = bounds(parts, low).low
            return Bounds(least, max(least, bounds(parts, high).high))
        case e.Arithmetic(op, left, right):
            return _arithmetic(op, bounds(parts, left), bounds(parts, right))
        case e.First(items) | e.Best(_, items):  # Of no numbers, it is 0.
            may_be_zero = node.type == t.NUMBER and not is_never_empty(items)
            return _spanning(*bounds(parts, items), *[0] * may_be_zero)
        case e.Summary(_, items, each, how):
            scale = most_items(parts, items) if how == "total" else 1
            return _spanning(0, *(end * scale for end in bounds(parts, each)))
        case e.Count(items):
            return Bounds(0, most_items(parts, items))
        case e.Linked() | e.Goods():
            return _of_type(node.type)
        case e.Round() | e.LongestPath():
            return Bounds(0, t.NUMBER_LIMIT)
        case e.LooseEnds():
            return Bounds(0, PORTS)
        case e.MeldAttribute():
            return _of_meld(parts, node)
        case (
            e.ZoneOf()
            | e.CardAt()
            | e.Melds()
            | e.CardsOf()
            | e.Extended()
            | e.TurnPlayer()
            | e.ActivePlayers()
            | e.NextPlayer()
            | e.Seat()
            | e.CellsHolding()
            | e.OwnerOf()
            | e.Neighbours()
            | e.Step()
            | e.Reach()
            | e.Lines()
            | e.HasLine()
            | e.Compare()
            | e.Not()
            | e.And()
            | e.Or()
            | e.HasAny()
            | e.Member()
            | e.CanPick()
            | e.OpenSpots()
            | e.Fits()
            | e.Region()
        ):
            raise AssertionError("This is not a number.")
        case _:
            assert_never(node)


def _arithmetic(op: e.Operator, left: Bounds, right: Bounds) -> Bounds:
    if op in ("/", "mod"):  # Any other divisor stops the game.
        right = Bounds(max(1, right.low), max(1, right.high))
    if op == "mod":
        return Bounds(0, right.high - 1)
    corners = [ARITHMETIC[op](a, b) for a in left for b in right]
    return _spanning(*corners, *[0] * (op == "distance"))


def _of_meld(parts: Components, node: e.MeldAttribute) -> Bounds:
    meld = t.thing_of(node.meld.type)
    assert isinstance(meld, t.Meld)
    if node.name == "rank":
        return Bounds(1, len(meld.combination.ranks))
    if node.name == "size":
        return Bounds(1, _largest(meld))
    by = meld.combination.by
    return _spanning(*(value for face in parts.faces for value in face.attributes.get(by, ())))


def _largest(meld: t.Meld) -> int:
    ranks = meld.combination.ranks
    return max(sum((x.sizes.stop - 1) * x.width for x in rank.groups) for rank in ranks)


def is_never_empty(items: e.Expr) -> bool:
    match items:
        case e.Fixed(values):
            return bool(values)
        case e.Range(e.Constant(int(low)), e.Constant(int(high))):
            return low <= high
        case e.Listing(listed):
            return any(item.type == t.NUMBER for item in listed)
    return False


def most_items(parts: Components, items: e.Expr) -> int:
    """The most that a collection can hold, counting repeats."""
    thing = t.thing_of(items.type)
    match items:
        case e.Fixed(values):
            return len(values)
        case e.Filter(_, inner) | e.Without(inner):
            return most_items(parts, inner)
        case e.Copies(times):
            return max(0, min(bounds(parts, times).high, t.COPIES_LIMIT))
        case e.Mapped(_, inner, each) if isinstance(items.type, t.ListOf):
            for_one = most_items(parts, each) if t.is_collection(each.type) else 1
            return most_items(parts, inner) * for_one
        case e.Conditional(_, then, otherwise):
            return max(most_items(parts, then), most_items(parts, otherwise))
        case e.Local(var) if var.source and var.source.type == var.type:
            return most_items(parts, simplified(parts, var.source))
        case e.Listing(listed) if isinstance(items.type, t.ListOf):
            return sum(most_items(parts, x) if t.is_collection(x.type) else 1 for x in listed)
        case e.Goods(variable):
            return len(variable.axes[-1].owners) * max(0, min(variable.allowed[-1], t.COPIES_LIMIT))
        case e.Groups():
            return t.NUMBER_LIMIT
        case e.Lines(board):
            return len(board.cells) * len(board.directions)
        case e.CardsOf(meld) if isinstance(kind := t.thing_of(meld.type), t.Meld):
            return _largest(kind)
        case e.Range() | e.CardAttribute() if t.is_numeric(items.type):
            low, high = bounds(parts, items)
            return high - low + 1
    if isinstance(items.type, t.WholeZone | t.PartOf):
        return sum(face.copies for face in parts.faces)
    if isinstance(items.type, t.SetOf) and not isinstance(thing, t.Meld):
        return len(thing.board.cells) if isinstance(thing, t.Cell) else how_many(parts, thing)
    return t.NUMBER_LIMIT  # an effect's parameter, which could be any list
