"""Putting values together, in a list or as the two sides of an `if`, with a type for them all."""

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
    """The one sort of thing that covers all these values, which are known to be alike."""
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
    items = [coercion.collection(x) if t.kind_of(x.type) == "combination" else x for x in items]
    leaders = (item for item in items if t.kind_of(item.type) not in ("number", "none"))
    leader = next(leaders, items[0])
    items = [coercion.common(c, leader, item)[1] for item in items]
    if t.kind_of(leader.type) in ("flag", "combination", "none", "line"):
        raise coercion.wrong(leader, "a number, player, cell, card or named value")
    thing = _shared_thing(c, items)
    has_goods = any(isinstance(item.type, t.ListOf) for item in items)
    type_ = t.ListOf(thing) if has_goods else coercion.collection_type(thing)
    return e.Listing(tuple(items), type=type_, span=span)


def copies(c: Context, span: Span, times: e.Expr, thing: e.Expr) -> e.Expr:
    if t.is_collection(thing.type) or not t.is_numeric(thing.type):
        hint = "For cards, write `deal 2 from Joker in box`." * (t.kind_of(thing.type) == "card")
        raise coercion.wrong(thing, "one good or number", hint)
    thing = coercion.required(c, thing, "so there cannot be several of it")
    return e.Copies(times, thing, type=t.ListOf(thing.type), span=span)


def without(span: Span, items: e.Expr, taken: e.Expr) -> e.Expr:
    if t.kind_of(items.type) == "line":
        raise coercion.wrong(items, "a collection of cells")
    taken = coercion.as_collection(taken)
    if isinstance(items.type, t.SetOf):
        return where(items, span, lambda item: e.Not(e.Member(item, taken, span=span), span=span))
    return e.Without(items, taken, type=t.ListOf(t.item_of(items.type)), span=span)


def mapped(span: Span, var: e.Var, items: e.Expr, each: e.Expr) -> e.Expr:
    kind, thing = t.kind_of(each.type), t.thing_of(each.type)
    if kind in ("flag", "combination", "none", "line"):
        raise coercion.wrong(each, "a number, player, cell, card or named value")
    is_named = isinstance(each, e.CardAttribute)  # Such a card lies nowhere.
    if kind == "card" and t.kind_of(var.type) == "card" and not is_named:
        raise coercion.wrong(each, "something about the card", "To keep some cards, use `where`.")
    is_set = kind in ("player", "cell") or (kind == "card" and is_named)
    type_ = t.SetOf(thing) if is_set else t.ListOf(thing)
    return e.Mapped(var, items, each, type=type_, span=span)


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
            then, otherwise = _not_negative(then), _not_negative(otherwise)
            type_ = t.Optional(type_)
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
    """A number that stands in for a named value or `none` must not be below zero."""
    if not t.is_any_number(value.type):
        return value
    complaint = "This stands for a named value, so it cannot be below zero."
    return e.Required(value, complaint, type=value.type, span=value.span)
