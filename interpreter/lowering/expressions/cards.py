"""A card or a combination, and where it lies."""

from __future__ import annotations

from attrs import evolve

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ...core import ops
from ...core.nodes import NONE, Expr
from . import iteration, lists, places, summaries
from .frame import Frame, Item, Parts


def required(f: Frame, node: e.Required, value: Expr) -> Expr:
    value = f.pin(value)
    with f.when(ops.op("<", value, 0)):
        f.fail_for_none(node.span, node.complaint)
    return value


def placed(f: Frame, node: e.Expr) -> Item:
    """A thing and where it lies. One that is not known to lie anywhere has only its value."""
    match node if lists.is_cards(node.type) else None:
        case e.Local(var):
            return Item(*f.bound[var])
        case e.Required(inner) as insisting:
            found = placed(f, inner)
            return evolve(found, value=required(f, insisting, found.value))
        case e.Conditional() as choice:
            return Item(*f.choose(choice, lambda side: placed(f, side).parts))
        case e.CardAt() as at:
            return card_at(f, at)
        case e.First(items) | e.Best(_, items) if iteration.is_in_zone(items):
            return Item(f.pin(f.scalar(node)), places.zone_of(f, items), NONE)
        case e.First(items) if not isinstance(items.type, t.SetOf):
            return Item(*summaries.find(f, items, Item(NONE).parts, lambda x: _taken(f, x)))
        case e.Best(_, items) as best if not isinstance(items.type, t.SetOf):
            return Item(*summaries.find_best(f, best, Item(NONE).parts, lambda x: _taken(f, x)))
    return Item(f.scalar(node))


def _taken(f: Frame, item: Item) -> Parts:
    return lists.detached(f, item).parts


def card_at(f: Frame, node: e.CardAt) -> Item:
    zone = f.pin(places.zone_of(f, node.pile))
    at, depth = f.pin(places.zone_address(f, node.pile, zone)), f.pin(f.scalar(node.depth))
    position = f.pin(ops.op("-", ops.state(at), depth))
    is_there = ops.op("&", ops.op("<=", 1, depth), ops.op("<=", 0, position))
    order = f.places.order_offset(places.declaration(node.pile))
    face = f.pin(ops.select(is_there, ops.state(at, position, order), -1))
    return Item(face, zone, ops.select(is_there, position, -1))


def pick(f: Frame, choices: e.Expr, value: Expr) -> Item:
    """The first of some choices that equals `value`, and where it lies. One is known to."""
    if isinstance(choices, e.Melds):
        return Item(value, places.zone_of(f, choices.zone), NONE)
    if iteration.is_in_zone(choices):
        return Item(value, places.zone_of(f, choices), NONE)
    if not lists.is_cards(choices.type) or isinstance(choices.type, t.SetOf):
        return Item(value)
    parts = [f.local(part) for part in Item(value).parts]
    with f.block() as label:

        def compare(item: Item) -> None:
            with f.when(ops.op("==", item.value, value)):
                for part, found in zip(parts, _taken(f, item), strict=True):
                    f.set(part, found)
                f.leave(label)

        f.each(choices, compare)
    return Item(value, *parts[1:])
