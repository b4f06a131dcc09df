"""Zones, counters, markers, flags and dice."""

from __future__ import annotations

from functools import partial
from math import prod
from typing import cast

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..model import expressions as e
from ..model import types as t
from ..model.components import Values
from ..model.places import Axis, Place, Visibility, Zone
from ..model.simplifying import values_in
from ..syntax import nodes as s
from . import builtins, coercion, expressions, owners, settings
from .context import BUILT_IN, Context, Entry, Lazy, Scope, Use

# These are limited because every view lists them all.
VARIABLE_LIMIT = 20_000
ZONE_LIMIT = 20_000
DICE_LIMIT = 100
_ANY_NUMBER = range(-t.NUMBER_LIMIT, t.NUMBER_LIMIT + 1)
_AXIS_ORDER = {"player": 0, "team": 0, "card": 1, "cell": 1, "value": 2}


def _axis(c: Context, per: s.Name) -> Axis:
    if s.is_word(per, "player"):
        return Axis("player", tuple(range(c.parts.seats)))
    if s.is_word(per, "team"):
        return Axis("team", tuple(sorted(set(c.parts.teams))))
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


def _place(
    c: Context, node: s.Zone | s.Variable, *more: Axis
) -> tuple[str, tuple[Axis, ...], Visibility]:
    axes = (*sorted((_axis(c, per) for per in node.per), key=lambda x: _AXIS_ORDER[x.per]), *more)
    if len(axes) > 2:
        message = f"`{node.name.text}` has too many `per`. Dice can have one, and the rest two."
        raise mistake("too-large", node.per[-1].span, message)
    if len({owners.type_of(c, axis, node.span) for axis in axes}) < len(axes):
        message = f"With two owners of one sort, `{node.name.text} of ...` could mean either."
        hint = "For one of them, declare a list of values."
        raise mistake("ambiguous-name", node.per[-1].span, message, hint)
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


def _spend(c: Context, name: s.Name, place: Place, limit: int, what: str) -> None:
    before = c.spent[what]
    c.spent[what] += prod(len(axis.owners) for axis in place.axes)
    if before > limit:
        raise FileError([])  # An earlier declaration has been reported for this.
    if c.spent[what] > limit:
        raise mistake("too-large", name.span, f"A game can have {limit:,} {what} in all.")


def box(c: Context, span: Span) -> e.Expr:
    return e.ZoneOf(c.parts.zones[0], (), type=t.WholeZone(c.parts.zones[0]), span=span)


def declare_box(c: Context) -> None:
    c.parts.zones.append(Zone("box", (), "face up", is_pile=False))
    name = s.Name("box", span=BUILT_IN)
    c.declare(Entry("zone", name, None, lambda use: box(c, use.span), used=True))


def _use(c: Context, place: Lazy[Zone] | Lazy[e.Variable], use: Use) -> e.Expr:
    return owners.use_place(c, place(), use)


def declare_zone(c: Context, node: s.Zone) -> Lazy[Zone]:
    found = Lazy(c, node.name, partial(_zone, c, node))
    c.declare(Entry("zone", node.name, node, partial(_use, c, found), len(node.per)))
    return found


def _zone(c: Context, node: s.Zone) -> Zone:
    zone = Zone(*_place(c, node), is_pile=node.is_pile)
    _spend(c, node.name, zone, ZONE_LIMIT, "zones")
    return zone


def declare_variable(c: Context, node: s.Variable) -> Lazy[e.Variable]:
    found = Lazy(c, node.name, partial(_dice if node.dice else _variable, c, node))
    axes = len(node.per) + bool(node.dice)
    c.declare(Entry(node.kind, node.name, node, partial(_use, c, found), axes))
    return found


def _faces(c: Context, node: s.Expr) -> Values:
    """Dice with the same numbers have one list of values, so that they can be moved together."""
    written = expressions.check(c, node, Scope())
    thing = t.thing_of(written.type)
    if not t.is_collection(written.type) or not t.is_numeric(thing):
        raise coercion.wrong(written, "a range, such as `1 to 6`, or a list of values")
    numbers = coercion.known_values(c, written)
    is_whole = not isinstance(thing, t.Named) or set(numbers) == set(thing.values.labels)
    if not numbers or len(numbers) <= numbers[-1] - numbers[0] or not is_whole:
        message = "The faces of dice are an unbroken range, or a whole list of values."
        raise mistake("needs-range", node.span, message)
    if isinstance(thing, t.Named):
        return thing.values
    key = f"{numbers[0]} to {numbers[-1]}"
    if key not in c.parts.values:
        values = settings.new_values(c, key, f"numbers {key}")
        values.is_of_dice = True
        for number in numbers:
            settings.add_value(c, values, s.Name(str(number), span=node.span), number)
    return c.parts.values[key]


def _dice(c: Context, node: s.Variable) -> e.Variable:
    assert node.dice is not None and node.domain is not None
    count = expressions.known_number(c, node.dice, range(1, DICE_LIMIT + 1))
    values = _faces(c, node.domain)
    faces = range(min(values.labels), max(values.labels) + 1)
    name, axes, visibility = _place(c, node, Axis("value", tuple(faces), values))
    die = e.Variable(f"{name} die", (), visibility, t.Optional(t.Named(values)), None, faces, False)
    pool = e.Variable(
        name, axes, visibility, t.NUMBER, 0, range(count + 1), True, e.Dice(count, die)
    )
    _spend(c, node.name, pool, VARIABLE_LIMIT, "counters, markers and flags")
    return pool


def _domain(c: Context, node: s.Variable) -> tuple[t.Type, range | tuple[int, ...]]:
    """The type of what a variable holds, and the values that it allows."""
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
    allowed = unbroken if len(unbroken) == len(members) else members
    return t.Optional(t.item_of(domain.type)), allowed


def _variable(c: Context, node: s.Variable) -> e.Variable:
    place = _place(c, node)
    _spend(c, node.name, Place(*place), VARIABLE_LIMIT, "counters, markers and flags")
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
