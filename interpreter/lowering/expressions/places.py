"""Which zone or counter an expression means, and its address in the block."""

from __future__ import annotations

from collections.abc import Sequence

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.bounds import bounds
from ....grammar.model.places import Axis, Place, Zone
from ...core import ops
from ...core.nodes import ONE, ZERO, Const, Expr
from .frame import Bits, Frame


def is_among(f: Frame, node: e.Expr, value: Expr, allowed: Sequence[int]) -> Expr:
    """Whether a node's value is one of some, which are in order. Constant if it is sure to be."""
    if not allowed:
        return ZERO
    low, high = allowed[0], allowed[-1]
    possible = _possible(f, node)
    is_inside = low <= possible[0] and possible[-1] <= high
    inside = ONE if is_inside else ops.within(value, low, high)
    if len(allowed) == high - low + 1 or (is_inside and set(possible) <= set(allowed)):
        return inside
    members = set(allowed)
    table = [int(each in members) for each in range(high + 1)]
    return ops.select(inside, f.tables.lookup(table, value), 0)


def _possible(f: Frame, node: e.Expr) -> Sequence[int]:
    if t.is_numeric(node.type):
        low, high = bounds(f.plan.rules, f.simple(node))
        return range(low, high + 1)
    thing = t.thing_of(node.type)
    return thing.board.cells if isinstance(thing, t.Cell) else range(f.tables.universe(thing))


def slot_of(f: Frame, place: Place, node: e.Read | e.Goods | e.ZoneOf) -> Expr:
    """Which of a declaration's places is meant, from 0. Of goods, it is the first."""
    slot: Expr = ZERO
    for axis, owner in zip(place.axes, node.owners, strict=False):
        slot = ops.add(ops.op("*", slot, len(axis.owners)), _along(f, place, axis, owner, node))
    return ops.op("*", slot, len(place.axes[-1].owners)) if isinstance(node, e.Goods) else slot


def _along(f: Frame, place: Place, axis: Axis, owner: e.Expr, node: e.Expr) -> Expr:
    value, owners = f.scalar(owner), axis.owners
    if axis.per == "player":
        return value
    if axis.per == "team":
        return f.tables.lookup([owners.index(team) for team in f.plan.rules.teams], value)
    value = f.pin(value)
    with f.when(ops.negate(is_among(f, owner, value, owners))):
        f.fail_for_none(node.span, f"This {axis.per} has no `{place.name}`.")
    if not owners or len(owners) == owners[-1] - owners[0] + 1:
        return ops.op("-", value, owners[0] if owners else 0)
    slots = {each: slot for slot, each in enumerate(owners)}
    return f.tables.lookup([slots.get(each, 0) for each in range(owners[-1] + 1)], value)


def address(f: Frame, place: Place, slot: Expr) -> Expr:
    if len(place.instances) <= 1:
        return Const(f.places.at.get(place, 0))
    return ops.add(ops.op("*", slot, f.places.width(place)), f.places.at[place])


# Zones


def declaration(cards: e.Expr) -> Zone:
    """Of a zone, or of some cards that are all from one."""
    (zone,) = t.found_in(cards.type)
    return zone


def zone_of(f: Frame, cards: e.Expr) -> Expr:
    """The number of a zone, or of the zone that some cards were all picked out of."""
    match cards := f.simple(cards):
        case e.ZoneOf(zone):
            return ops.add(slot_of(f, zone, cards), f.places.first[zone])
        case e.Local(var):
            return f.bound[var][0]
        case e.Conditional():
            return f.choose(cards, lambda side: [zone_of(f, side)])[0]
        case e.Filter(_, inner):
            return zone_of(f, inner)
    raise AssertionError("These cards are not all from one zone.")


def zone_address(f: Frame, cards: e.Expr, zone: Expr | None = None) -> Expr:
    """`zone` is its number, if that has been worked out already."""
    declared = declaration(cards)
    zone = zone_of(f, cards) if zone is None else zone
    return address(f, declared, ops.op("-", zone, f.places.first[declared]))


def present(f: Frame, declared: Zone, at: Expr) -> Bits:
    """The faces in the zone at an address."""
    at, faces = f.pin(at), f.places.faces_of[declared]
    used = range(faces.start // 64, (faces.stop + 63) // 64) if faces else range(0)
    words = range(f.places.face_words)
    return [ops.state(at, 1 + word) if word in used else ZERO for word in words]


def copies_at(f: Frame, declared: Zone, at: Expr, face: Expr) -> Expr:
    """How many of a face the zone at an address holds. It is known to hold one."""
    if not f.places.has_copies(declared):
        return ONE
    return ops.state(at, face, f.places.counts_offset(declared))


def holds(f: Frame, zone: Expr, face: Expr) -> Expr:
    """Whether a zone of any declaration holds a face."""
    word = ops.op(">>", face, 6) if f.places.face_words > 1 else ZERO
    return ops.bit(ops.state(f.tables.lookup(f.places.zone_at, zone), word, 1), face)
