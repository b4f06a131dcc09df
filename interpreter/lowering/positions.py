"""Forgetting where in a pile a variable's card lay, once it may have been shifted.

That is decided from the rules alone. Looking to see whether the card is still there would let a
hidden face decide what the players go on knowing of the pile.
"""

from __future__ import annotations

from typing import Final, cast

from ...grammar.model.rules import Routine, Zone
from ...grammar.model.terms import Op, Term
from ..core.nodes import Local
from . import values
from .writer import Writer

_ANYWHERE: Final = None


def _disturbed(term: Term) -> set[Zone | None]:
    """The zones in which one statement may shift cards. A card put on top shifts none."""
    if term.op is Op.GATHER:
        return {_ANYWHERE}
    if term.op is Op.SHUFFLE:
        return {term.args[0].type.zone}
    if term.op not in (Op.MOVE, Op.DEAL):
        return set()
    *_, source, target = term.args
    # A single card in a variable may have been moved since it was found.
    is_fixed = source.type.many or source.op is Op.AT
    return {source.type.zone if is_fixed else _ANYWHERE, *[target.type.zone] * term.data.under}


def _called(term: Term) -> list[Routine]:
    if term.op is Op.CHOOSE:
        return [action.routine for action in term.data.actions]
    return [term.data] if term.op is Op.CALL else []


def _own_work(f: Writer, routine: Routine) -> tuple[set[Zone | None], set[Routine]]:
    key = "disturbs", routine
    if key not in f.plan.cache:
        terms = list(routine.body.walk())
        zones = {zone for term in terms for zone in _disturbed(term)}
        f.plan.cache[key] = zones, {callee for term in terms for callee in _called(term)}
    return cast("tuple[set[Zone | None], set[Routine]]", f.plan.cache[key])


def _disturbed_within(f: Writer, term: Term) -> set[Zone | None]:
    found, routines = _disturbed(term), _called(term)
    seen = set(routines)
    while routines and _ANYWHERE not in found:
        zones, callees = _own_work(f, routines.pop())
        found |= zones
        routines += callees - seen
        seen |= callees
    return found


def forget(f: Writer, term: Term) -> None:
    """Forget the positions that a statement may make stale, calls and decisions included."""
    positions = [
        (var.type.zone, parts[2])
        for var, parts in f.bound.items()
        if values.is_placed(var.type) and isinstance(parts[2], Local)
        if var.type.zone is _ANYWHERE or var.type.zone.is_pile
    ]
    disturbed = _disturbed_within(f, term) if positions else set()
    for zone, position in positions if disturbed else ():
        if zone is _ANYWHERE or zone in disturbed or _ANYWHERE in disturbed:
            f.set(position, -1)
