"""What a `let` statement or a parameter holds: a few integers, which are its *parts*.

    one thing                   itself
    a card that is located      its face, zone, position and handle: see `tracking`
    a zone                      its number
    a set                       its bits, after its zone if it is part of one
    a list                      its zone, and its start and length on the stack of kept values

A combination is held like a card.
"""

from __future__ import annotations

from collections.abc import Sequence

from ....grammar.base.source import Span
from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ...core import ops
from ...core.layout import KEPT_TOP
from ...core.nodes import NONE, ZERO, Const, Expr
from ...kernel import kept
from ..plan import Plan
from . import lists, melds, places
from .frame import Frame, Item, Parts


def width(plan: Plan, var: e.Var) -> int:
    if not t.is_collection(var.type) or isinstance(var.type, t.WholeZone):
        return 4 if var in plan.tracking.located else 1
    if plan.is_kept_list(var):
        return 3
    return plan.tables.words(var.type) + isinstance(var.type, t.PartOf)


def parts_for(f: Frame, var: e.Var, value: e.Expr) -> Parts:
    """A value as it is now, in the form in which a name holds it."""
    value = f.simple(value)
    if isinstance(var.type, t.WholeZone):
        return (places.zone_of(f, value),)
    if not t.is_collection(var.type):
        return f.placed(value).parts if var in f.plan.tracking.located else (f.scalar(value),)
    zone = [places.zone_of(f, value)] if isinstance(var.type, t.PartOf) else []
    if f.plan.is_kept_list(var):
        return *(zone or [ZERO]), *lists.keep(f, value)
    return *zone, *f.bits(value)


def bind(f: Frame, var: e.Var, parts: Sequence[Expr], span: Span) -> None:
    """A tracked card is given an entry, unless it has one. So this goes inside `lists.keeping`."""
    if not t.is_collection(var.type):
        parts = parts[: width(f.plan, var)]
    # How a move is narrated goes by whether its zone is a constant, which a name's never is.
    zone = 1 if var in f.plan.tracking.located else None
    held: list[Expr] = [
        x if isinstance(x, Const) and i != zone else f.local(x) for i, x in enumerate(parts)
    ]
    if var in f.plan.tracking.tracked and not t.is_collection(var.type):
        held = [held[0], ZERO, NONE, _tracked(f, var, Item(*held), span)]
    f.bound[var] = tuple(held)


def _tracked(f: Frame, var: e.Var, thing: Item, span: Span) -> Expr:
    """The thing's handle. If it has none yet, an entry is pushed for each of its cards."""

    def push(card: Item) -> None:
        lists.push(f, span, f.result_of(kept.entry, card.value, card.zone, card.position, 0))

    handle = f.local(thing.handle)
    with f.when(ops.op("&", ops.negate(handle), ops.op("<=", 0, thing.value))):
        f.set(handle, ops.add(ops.state(KEPT_TOP), 1))
        if t.kind_of(var.type) == "card":
            f.kept_words += 1
            push(thing)
        else:
            f.kept_words += max(1, *(len(x.faces) for x in f.tables.readings_of(var.type)))
            melds.each_card(f, var.type, span, thing, push)
    return handle
