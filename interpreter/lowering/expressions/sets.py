"""Any collection, as a bit for each thing that it holds."""

from __future__ import annotations

from typing import assert_never

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.simplifying import Shorthand
from ...core import layout, ops
from ...core.nodes import Const, Expr
from . import bitsets, boards, filters, maps, places, summaries, tiles
from .bitsets import has_bits
from .frame import AlwaysOne, Bits, Frame, Item


def bits(f: Frame, items: e.Expr, type_: t.Type) -> Bits:
    """`type_` is that of the whole, which may be named values where this part is numbers."""
    words = f.tables.words(type_)
    if isinstance(items.type, t.WholeZone):
        return places.present(f, items.type.zone, places.zone_address(f, items))
    if not t.is_collection(items.type):
        is_optional = isinstance(items.type, t.Optional)
        return bitsets.single(f, f.scalar(items), words, maybe_none=is_optional)
    if isinstance(items, AlwaysOne | Shorthand):
        raise AssertionError("This is not a simplified collection.")
    match items:
        case e.Fixed(values):
            return bitsets.constant(values, words)
        case e.Local(var) if not f.plan.is_kept_list(var):
            return list(f.bound[var][-words:])
        case e.Conditional():
            return list(f.choose(items, lambda side: bits(f, side, type_)))
        case e.Listing(listed):
            found = [bits(f, item, type_) for item in listed]
            return [ops.union(each[word] for each in found) for word in range(words)]
        case e.Filter(var, inner, test) if has_bits(var.type):
            return filters.narrow(f, bits(f, inner, type_), var, test)
        case e.ActivePlayers():
            return [players_without(f, layout.OUT)]
        case e.Relative() | e.OwnCards() | e.CardAttribute():
            key, entries = f.tables.entries(items)
            return f.tables.sets(entries, f.pin(f.scalar(key)), words)
        case e.CardsOf(meld):
            readings, reading = f.tables.readings_of(meld.type), f.pin(f.scalar(meld))
            if isinstance(reading, Const):
                return bitsets.constant(readings[reading.value].faces, words)
            return f.tables.sets([each.faces for each in readings], reading, words)
        case e.CellsHolding() | e.Neighbours() | e.Step() | e.Reach():
            return boards.cells(f, items)
        case e.First():  # of some lines
            return f.tables.line_cells(f.pin(summaries.first(f, items)))
        case e.Best():
            return f.tables.line_cells(summaries.best(f, items))
        case e.OpenSpots():
            return tiles.open_spots(f)
        case e.Region():
            return tiles.region(f, items)
        case e.Linked():
            return maps.linked(f, items, words)
        case e.Mapped():
            return _of_each(f, items, type_)
        case e.Local() | e.Filter() | e.Range() | e.Copies() | e.Goods() | e.Without():
            return _by_visiting(f, items, words)
        case e.ZoneOf() | e.Melds() | e.Lines() | e.Groups():
            raise AssertionError("A zone has been dealt with, and the others have no bits.")
        case _:
            assert_never(items)


def players_without(f: Frame, register: int) -> Expr:
    gone = ops.state(register) if f.plan.changes_order else 0
    return ops.without((1 << f.plan.seats) - 1, gone)


def _of_each(f: Frame, node: e.Mapped, type_: t.Type) -> Bits:
    found = [f.local(0) for _ in range(f.tables.words(type_))]

    def add(item: Item) -> None:
        f.name_item(node.var, item)
        for word, more in zip(found, bits(f, node.each, type_), strict=True):
            f.set(word, ops.op("|", word, more))

    f.each(node.items, add)
    return list(found)


def _by_visiting(f: Frame, items: e.Expr, words: int) -> Bits:
    found = [f.local(0) for _ in range(words)]

    def add(item: Item) -> None:
        for word, bit in zip(found, bitsets.single(f, item.value, words), strict=True):
            f.set(word, ops.op("|", word, bit))

    f.each(items, add)
    return list(found)
