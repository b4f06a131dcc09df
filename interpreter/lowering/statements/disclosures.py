"""Keeping what a statement discloses as `kernel.evidence`, and testing it in a made-up world."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.places import Place, Zone
from ....grammar.model.simplifying import local
from ....grammar.model.walking import descendants, mentioned
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import Const, Expr
from ...kernel import evidence
from ..allocation import Allocation
from ..expressions import places
from ..expressions.dispatch import ExpressionWriter
from ..expressions.frame import Frame
from ..plan import Plan
from ..writer import Writer

_FAILED = 1 << 40  # unlike any result
# The log's size in words. Facts about a secret counter may hold for a whole game, and so pile up,
# while those about a hand seldom do.
_LOG_FOR_CARDS, _LOG_FOR_VALUES = 256, 4096


def _place_read(node: e.Node) -> Place | None:
    match node:
        case e.ZoneOf(place) | e.Read(place) | e.Goods(place):
            return place
        case e.Local(e.Var(_, t.WholeZone(zone))):
            return zone
    return None


def _first_number(allocation: Allocation, place: Place) -> int:
    return allocation.first.get(place, 0) + (
        0 if isinstance(place, Zone) else len(allocation.zones)
    )


def every_instance(allocation: Allocation, place: Place) -> int:
    first = _first_number(allocation, place)
    return sum({1 << (first + i) % evidence.PLACE_BITS for i in range(len(place.instances))})


def one_instance(f: Frame, place: Place, slot: Expr) -> Expr:
    return f.result_of(evidence.place_bit, ops.add(slot, _first_number(f.places, place)))


def _hidden_places(f: Frame, value: e.Expr) -> Expr:
    found = f.local(0)
    for node in descendants(value):
        if (place := _place_read(node)) and place.is_secret:
            bits: Expr = Const(every_instance(f.places, place))
            if isinstance(node, e.ZoneOf | e.Read) and _is_plainly_named(node, value):
                bits = one_instance(f, place, places.slot_of(f, place, node))
            f.set(found, ops.op("|", found, bits))
    return found


def _is_plainly_named(node: e.ZoneOf | e.Read, whole: e.Expr) -> bool:
    """Whether it is one player's, whom everyone knows and who can be worked out without fail."""
    parts = descendants(*node.owners)
    is_plain = all(isinstance(x, e.Constant | e.Local | e.Relative | e.Seat) for x in parts)
    is_of_players = all(owner.type == t.PLAYER for owner in node.owners)
    return is_plain and is_of_players and mentioned(node) <= mentioned(whole)


def note(f: Frame, node: e.Node, result: Expr) -> None:
    """The statement's disclosure, if it has one, has just come to this."""
    if (disclosure := f.plan.rules.secrecy.disclosures.get(node)) is None:
        return
    with f.when(core.InMode("tracking")):
        hidden = _hidden_places(f, disclosure.value)
        f.call(evidence.note_fact, f.plan.disclosure_numbers[node], result, hidden)
        for index, var in enumerate(disclosure.names):
            name = local(var, node.span)
            is_zone = isinstance(var.type, t.WholeZone)
            value = places.zone_of(f, name) if is_zone else f.scalar(name)
            f.call(evidence.append, evidence.ARGUMENT, index, value)


def write_testify(plan: Plan) -> None:
    """(number) -> what that disclosure comes to, with its names' values in `witnessed`."""
    dispatch = Writer(plan, "testify", 1)
    for node, disclosure in plan.rules.secrecy.disclosures.items():
        number = plan.disclosure_numbers[node]
        f = ExpressionWriter(plan, f"testify to {number}", 0)
        for index, var in enumerate(disclosure.names):
            f.bound[var] = (f.local(core.Load("witnessed", Const(index))),)
        f.store(layout.STEPS, 0)
        with f.block() as failed, f.excusing(failed):
            f.give(f.scalar(disclosure.value))
        f.give(_FAILED)
        with dispatch.when(ops.op("==", dispatch.params[0], number)):
            dispatch.give(dispatch.result_of(f.publish()))
    dispatch.publish()


def _places_read(plan: Plan) -> list[Place]:
    nodes = descendants(*(each.value for each in plan.rules.secrecy.disclosures.values()))
    return list(dict.fromkeys(filter(None, map(_place_read, nodes))))


def watched(plan: Plan) -> tuple[int, ...]:
    """The addresses of all that is public, and that a disclosure may read."""
    if not plan.rules.secrecy.disclosures:
        return ()
    allocation = plan.places
    found = [layout.ROUND, layout.TURN, layout.DIRECTION, layout.OUT, layout.ELIMINATED]
    found += layout.SKIPPED, layout.NEXT, layout.NEXT_LAPSES, layout.IN_TURN
    found += range(allocation.board_at, allocation.zone_at[0])
    for place in _places_read(plan):
        if not place.is_secret:
            first = allocation.at.get(place, 0)
            found += range(first, first + allocation.width(place) * len(place.instances))
    return tuple(found)


def log_size(plan: Plan) -> int:
    if any(place.is_secret and not isinstance(place, Zone) for place in _places_read(plan)):
        return _LOG_FOR_VALUES
    return _LOG_FOR_CARDS if plan.rules.secrecy.disclosures else 0
