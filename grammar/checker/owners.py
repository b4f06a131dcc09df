"""Which of a declaration's places a name means: `hand`, `gems of red`, `ship of a1 of opponent`.

A player can be left out, and is then the current one. If the last owner is left out, the name is a
collection: of all the zones' cards, of the things whose flag is up, or of goods.
"""

from __future__ import annotations

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..model import expressions as e
from ..model import types as t
from ..model.places import Axis, Place, Zone
from ..model.simplifying import constant, fixed, where
from . import builtins, coercion
from .context import Context, Use


def type_of(c: Context, axis: Axis, span: Span) -> t.Type:
    if axis.values is not None:
        return t.Named(axis.values)
    if axis.per == "cell":
        return t.Cell(builtins.board(c, span))
    return t.CARD if axis.per == "card" else t.PLAYER


def _sorted_out(c: Context, place: Place, use: Use) -> list[e.Expr | None]:
    """What is written for each axis. Types say which is which."""
    written = [owner for owner in (use.second_owner, use.owner) if owner is not None]
    if len(place.axes) < 2 or not written:
        return [use.owner] * len(place.axes)
    first, last = written[0], written[1] if written[1:] else None
    chief = type_of(c, place.axes[0], use.span)
    is_chief = t.kind_of(first.type) == t.kind_of(chief) and coercion.alike(c, first, chief)
    return [first, last] if is_chief else [last, first]


def use_place(c: Context, place: Zone | e.Variable, use: Use) -> e.Expr:
    owners = []
    for axis, written in zip(place.axes, _sorted_out(c, place, use), strict=True):
        type_ = type_of(c, axis, use.span)
        if written is not None or type_ == t.PLAYER:
            owners.append(coercion.one(c, written or use.player, type_))
        elif axis is place.axes[-1] and not use.is_shared:
            return _collection(place, tuple(owners), type_, use.span)
        else:
            raise _no_owner(place, axis, use.span)
    return _one(place, tuple(owners), use.span)


def _one(place: Zone | e.Variable, owners: tuple[e.Expr, ...], span: Span) -> e.Expr:
    if isinstance(place, Zone):
        return e.ZoneOf(place, owners, type=t.WholeZone(place), span=span)
    return e.Read(place, owners, type=place.type, span=span)


def _collection(
    place: Zone | e.Variable, owners: tuple[e.Expr, ...], last: t.Type, span: Span
) -> e.Expr:
    axis = place.axes[-1]
    if isinstance(place, Zone):
        zones = (_one(place, (*owners, constant(last, span, x)), span) for x in axis.owners)
        return e.Listing(tuple(zones), type=t.ListOf(t.Card(frozenset({place}))), span=span)
    if place.type == t.FLAG:
        things = fixed(t.SetOf(last), span, axis.owners)
        return where(things, span, lambda thing: _one(place, (*owners, thing), span))
    if place.type == t.NUMBER and axis.per == "value":
        return e.Goods(place, owners, type=t.ListOf(last), span=span)
    raise _no_owner(place, axis, span)


def _no_owner(place: Place, axis: Axis, span: Span) -> FileError:
    message = f"Each {axis.per} has its own `{place.name}`."
    return mistake("no-owner", span, message, f"Say whose: `{place.name} of ...`.")
