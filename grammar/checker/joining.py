"""The type that several values share: the items of a list, or the two sides of an `if`."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from ..base.source import Span
from ..model import expressions as e
from ..model import types as t
from ..model.simplifying import constant, where
from . import coercion
from .context import Context


def _shared_thing(c: Context, values: Sequence[e.Expr]) -> t.Thing:
    """The values are known to be alike."""
    things = [t.thing_of(value.type) for value in values]
    thing = next((each for each in things if each != t.NUMBER), t.NUMBER)
    if isinstance(thing, t.Card | t.Meld):
        return evolve(thing, found_in=frozenset().union(*map(t.found_in, things)))
    if isinstance(thing, t.Named):
        return evolve(thing, is_loose=not all(_is_listed(c, value, thing) for value in values))
    return thing


def _is_listed(c: Context, value: e.Expr, named: t.Named) -> bool:
    thing, found = t.thing_of(value.type), c.simple(value)
    if isinstance(thing, t.Named):
        return not thing.is_loose
    return isinstance(found, e.Constant) and found.value in named.values.labels


def listing(c: Context, span: Span, items: Sequence[e.Expr]) -> e.Expr:
    leaders = (item for item in items if t.kind_of(item.type) not in ("number", "none"))
    leader = next(leaders, items[0])
    items = [coercion.common(c, leader, item)[1] for item in items]
    if t.kind_of(leader.type) in ("flag", "combination", "none", "line"):
        raise coercion.wrong(leader, "a number, player, cell, card or named value")
    type_ = coercion.collection_type(_shared_thing(c, items))
    return e.Listing(tuple(items), type=type_, span=span)


def conditional(c: Context, span: Span, test: e.Expr, then: e.Expr, otherwise: e.Expr) -> e.Expr:
    if t.FLAG in (then.type, otherwise.type):
        then, otherwise = coercion.condition(c, then), coercion.condition(c, otherwise)
    then, otherwise = coercion.common(c, then, otherwise)
    if isinstance(known := c.simple(test), e.Constant):  # An option may decide the very type.
        return then if known.value else otherwise
    type_: t.Type = then.type
    if then.type != otherwise.type:
        type_ = _shared_thing(c, [then, otherwise])
        if t.is_collection(then.type) or t.is_collection(otherwise.type):
            then, otherwise = _as_items(then), _as_items(otherwise)
            type_ = _shared_collection(type_, then.type, otherwise.type)
        elif isinstance(then.type, t.Optional) or isinstance(otherwise.type, t.Optional):
            then, otherwise, type_ = (
                _not_negative(then),
                _not_negative(otherwise),
                t.Optional(type_),
            )
    return e.Conditional(test, then, otherwise, type=type_, span=span)


def _shared_collection(thing: t.Type, first: t.Type, second: t.Type) -> t.Type:
    if first == second:
        return first
    are_sets = isinstance(first, t.SetOf) and isinstance(second, t.SetOf)
    return t.SetOf(thing) if are_sets else t.ListOf(thing)


def _as_items(value: e.Expr) -> e.Expr:
    """A zone's cards, and no longer the zone itself."""
    if isinstance(value.type, t.WholeZone):
        return where(value, value.span, lambda _: constant(t.FLAG, value.span, True))
    return coercion.as_collection(value)


def _not_negative(value: e.Expr) -> e.Expr:
    """A number that stands where a named value or `none` could is held to what such values are."""
    if not t.is_any_number(value.type):
        return value
    complaint = "This stands for a named value, so it cannot be below zero."
    return e.Required(value, complaint, type=value.type, span=value.span)
