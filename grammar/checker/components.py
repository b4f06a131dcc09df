"""Zones, counters, markers and flags."""

from __future__ import annotations

from functools import partial
from typing import cast

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..model import expressions as e
from ..model import types as t
from ..model.places import Axis, Place, Visibility, Zone
from ..model.simplifying import values_in
from ..syntax import nodes as s
from . import builtins, coercion, expressions
from .context import BUILT_IN, Context, Entry, Lazy, Scope, Use

VARIABLE_LIMIT = 20_000  # Every view lists them all.
_ANY_NUMBER = range(-t.NUMBER_LIMIT, t.NUMBER_LIMIT + 1)


def _axis(c: Context, node: s.Zone | s.Variable, per: s.Name) -> Axis:
    if s.is_word(per, "player"):
        return Axis("player", tuple(range(c.parts.seats)))
    if s.is_word(per, "team"):
        return Axis("team", tuple(sorted(set(c.parts.teams))))
    if isinstance(node, s.Zone):
        raise mistake("syntax", per.span, "A zone can be `per player` or `per team`.")
    kinds = ("kind of card", "list of values")
    if c.candidates(per, lambda entry: entry.kind in kinds):
        things = coercion.known(c, expressions.check(c, per, Scope()))
        match things.type:
            case t.SetOf(t.Card()):
                return Axis("card", values_in(things))
            case t.SetOf(t.Named(values)):
                return Axis("value", values_in(things), values)
    if c.as_built_in(per, lambda entry: entry.kind in kinds) == "cell":
        return Axis("cell", builtins.board(c, per.span).cells)
    known = ["player", "team", "cell", *c.labels(lambda entry: entry.kind in kinds)]
    raise c.unknown(per, "kind of card or list of values", known)


def _place(c: Context, node: s.Zone | s.Variable) -> tuple[str, tuple[Axis, ...], Visibility]:
    axes = (_axis(c, node, node.per),) if node.per else ()
    has_owner = any(axis.per in ("player", "team") for axis in axes)
    if node.visibility.startswith("seen") and not has_owner:
        message = f"`{node.name.text}` belongs to nobody, so it cannot be {node.visibility}."
        raise mistake("no-owner", node.name.span, message, "Write `per player` after its name.")
    return _label(c, node.name), axes, cast("Visibility", node.visibility)


def _label(c: Context, name: s.Name) -> str:
    """A library's component says whose it is, if the game has one of the same name."""
    if not name.span.source.is_library:
        return name.text
    twins = [n for n in c.declarations if isinstance(n, s.Zone | s.Variable) and n.name == name]
    return f"library_{name.text}" if len(twins) > 1 else name.text


def _owner(c: Context, place: Place, axis: Axis, use: Use) -> e.Expr:
    if axis.per in ("player", "team"):
        return coercion.one(c, use.owner or use.player, t.PLAYER)
    if use.owner is None:
        message = f"Each {axis.per} has its own `{place.name}`."
        raise mistake("no-owner", use.span, message, f"Say whose: `{place.name} of ...`.")
    if axis.values is not None:
        return coercion.one(c, use.owner, t.Named(axis.values))
    cell_or_card = t.Cell(builtins.board(c, use.span)) if axis.per == "cell" else t.CARD
    return coercion.one(c, use.owner, cell_or_card)


def _use_zone(c: Context, zone: Zone, use: Use) -> e.Expr:
    owners = tuple(_owner(c, zone, axis, use) for axis in zone.axes)
    return e.ZoneOf(zone, owners, type=t.WholeZone(zone), span=use.span)


def _use_variable(c: Context, variable: Lazy[e.Variable], use: Use) -> e.Expr:
    owners = tuple(_owner(c, variable(), axis, use) for axis in variable().axes)
    return e.Read(variable(), owners, type=variable().type, span=use.span)


def box(c: Context, span: Span) -> e.Expr:
    return e.ZoneOf(c.parts.zones[0], (), type=t.WholeZone(c.parts.zones[0]), span=span)


def declare_box(c: Context) -> None:
    c.parts.zones.append(Zone("box", (), "face up", is_pile=False))
    name = s.Name("box", span=BUILT_IN)
    c.declare(Entry("zone", name, None, lambda use: box(c, use.span), used=True))


def declare_zone(c: Context, node: s.Zone) -> None:
    zone = Zone(*_place(c, node), is_pile=node.is_pile)
    c.parts.zones.append(zone)
    c.declare(Entry("zone", node.name, node, partial(_use_zone, c, zone), bool(zone.axes)))


def declare_variable(c: Context, node: s.Variable) -> Lazy[e.Variable]:
    found = Lazy(c, node.name, partial(_variable, c, node))
    c.declare(Entry(node.kind, node.name, node, partial(_use_variable, c, found), bool(node.per)))
    return found


def _domain(c: Context, node: s.Variable) -> tuple[t.Type, range | tuple[int, ...]]:
    """What it holds, and which of those."""
    if node.domain is None:
        return (t.FLAG, range(2)) if node.kind == "flag" else (t.NUMBER, _ANY_NUMBER)
    if isinstance(node.domain, s.Name) and node.domain.text in c.parts.combinations:
        name = c.find(node.domain, "combination").label
        return t.Optional(t.Meld(c.parts.combinations[name])), ()
    if node.kind == "counter" and isinstance(node.domain, s.Operation) and node.domain.op == "or":
        hint = "Give both ends, as in `0 to 100`, or leave the range out."
        raise mistake("wrong-type", node.domain.span, "This is not a range.", hint)
    written = expressions.check(c, node.domain, Scope())
    domain = c.simple(written)
    if node.kind == "counter":
        if not isinstance(domain, e.Range):
            raise coercion.wrong(written, "a range, such as `0 to 10`,")
        low, high = (coercion.known_number(c, end) for end in (domain.low, domain.high))
        if low > high:
            raise mistake("bad-number", written.span, f"There are no numbers from {low} to {high}.")
        return t.NUMBER, range(low, high + 1)
    if not isinstance(domain, e.Fixed) or t.kind_of(domain.type) == "number":
        hint = "A marker goes on `players`, the board, a kind of card, values or a combination."
        raise coercion.wrong(written, "a fixed list of things", hint)
    members = tuple(sorted(set(domain.items))) or (0,)
    unbroken = range(members[0], members[-1] + 1)
    return t.Optional(t.item_of(domain.type)), unbroken if len(unbroken) == len(
        members
    ) else members


def _variable(c: Context, node: s.Variable) -> e.Variable:
    place = _place(c, node)
    before = c.spent["variables"]
    c.spent["variables"] += len(Place(*place).instances)
    if c.spent["variables"] > VARIABLE_LIMIT:
        if before > VARIABLE_LIMIT:
            raise FileError([])
        message = f"A game can have {VARIABLE_LIMIT:,} counters, markers and flags in all."
        raise mistake("too-large", node.name.span, message)
    type_, allowed = _domain(c, node)
    initial = None if isinstance(type_, t.Optional) else max(allowed[0], min(allowed[-1], 0))
    if node.initial is not None:
        given = coercion.one(c, expressions.check(c, node.initial, Scope()), type_)
        if isinstance(allowed, range) and type_ == t.NUMBER:
            coercion.known_number(c, given, allowed)
        initial = next(iter(values_in(coercion.known(c, given))), None)
        if isinstance(named := t.thing_of(type_), t.Named) and initial not in (None, *allowed):
            type_ = t.Optional(evolve(named, is_loose=True))
    variable = e.Variable(*place, type_, initial, allowed, node.is_listed)
    if variable.is_secret:
        need_range(variable, node.name.span, "be secret")
    return variable


def need_range(variable: e.Variable, span: Span, purpose: str) -> None:
    """Rolling and resampling pick any value from the lowest to the highest."""
    has_gaps = isinstance(variable.allowed, tuple) and bool(variable.allowed)
    if has_gaps or len(variable.allowed) > t.NUMBER_LIMIT:
        hint = f"Give it one, as in `counter {variable.name}, 1 to 6`."
        message = f"`{variable.name}` needs an unbroken range of values to {purpose}."
        raise mistake("needs-range", span, message, "" if has_gaps else hint)
