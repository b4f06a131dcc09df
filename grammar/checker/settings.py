"""Players, options, rulings and named values: what other declarations are built from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from ..base.diagnostics import UsageError, mistake
from ..base.words import did_you_mean, listed, players_in_words, spaced
from ..model import expressions as e
from ..model import types as t
from ..model.components import Values
from ..model.simplifying import constant, fixed
from ..syntax import nodes as s
from . import coercion, expressions
from .context import Context, Entry, Lazy, Scope, Use

Setting = int | bool | str

SEAT_LIMIT = 20  # An audience is a bit for each seat, and each seat's knowledge is kept in full.
VALUE_LIMIT = 255  # A set of named values is a bit for each.

_SWITCH = {"true": 1, "false": 0}


def constant_entry(kind: str, name: s.Name, value: e.Expr) -> Entry:
    return Entry(kind, name, None, lambda _: value, used=True)


def declare_players(c: Context, title: str, wanted: int | None) -> s.Players:
    node = c.only(c.all(s.Players), "players")
    if node is None:
        hint = "Add a line such as `players 2`, or `players 2 to 5, 4 by default`."
        raise mistake("missing", c.source.start, "This game does not say how many play it.", hint)
    if not 1 <= node.least <= node.default <= node.most <= SEAT_LIMIT:
        message = f"A game is for 1 to {SEAT_LIMIT} players, and its default is one of its counts."
        hint = "Write the fewest players first, as in `players 2 to 5, 4 by default`."
        raise mistake("bad-number", node.span, message, hint)
    seats = node.default if wanted is None else wanted
    if type(seats) is not int or not node.least <= seats <= node.most:
        counts = players_in_words(range(node.least, node.most + 1), "or")
        raise UsageError(f"{title} is for {counts}, not {seats}.")
    numbered = tuple(f"Player {seat + 1}" for seat in range(seats))
    c.parts.seat_names = tuple(spaced(name.text) for name in node.names) or numbered
    for seat, name in enumerate(node.names):
        c.declare(constant_entry("player", name, constant(t.PLAYER, name.span, seat)))

    teams = c.only(c.all(s.Teams), "teams")
    if teams and not 1 <= teams.count <= seats:
        raise mistake("bad-number", teams.span, f"{seats} players cannot make {teams.count} teams.")
    c.parts.teams = tuple(seat % (teams.count if teams else seats) for seat in range(seats))
    return node


def declare_settings(c: Context, given: Mapping[str, Setting]) -> dict[str, Lazy[e.Constant]]:
    """Options, and rulings that hold a value."""
    settings = {}
    for node in c.declarations:
        if not isinstance(node, s.Option | s.Ruling):
            continue
        kind = "option" if isinstance(node, s.Option) else "ruling"
        if node.value is None:
            c.declare(Entry(kind, node.name, node, used=True))
            continue
        value = Lazy(c, node.name, partial(_setting, c, node.name.text, node.value, given))
        c.declare(Entry(kind, node.name, node, partial(_read, value)))
        settings[node.name.text] = value
    for name in given:
        if name not in settings:
            known = f"It has {listed(settings)}." if settings else "It has none."
            hint = did_you_mean(str(name), settings)
            raise UsageError(f"This game has no option called `{name}`. {known} {hint}".strip())
    return settings


def _read(value: Lazy[e.Constant], _: Use) -> e.Expr:
    return value()


def _setting(c: Context, name: str, node: s.Expr, given: Mapping[str, Setting]) -> e.Constant:
    default = coercion.known(c, expressions.check(c, node, Scope()))
    type_ = default.type
    if isinstance(default, e.Fixed) or not isinstance(type_, t.Number | t.Flag | t.Named):
        raise coercion.wrong(default, "a number, `true`, `false` or a named value")
    if name not in given:
        return default
    text = str(given[name]).strip().lower()
    if isinstance(type_, t.Number):
        digits = text.removeprefix("-")
        if digits.isdecimal() and len(digits) < len(str(t.NUMBER_LIMIT)):
            return constant(type_, node.span, int(text))
        raise UsageError(f"`{name}` is a whole number, such as {default.value}, not `{text}`.")
    choices = {word.lower(): value for word, value in choices_of(type_).items()}
    if text not in choices:
        raise UsageError(f"`{name}` is {listed(choices, 'or')}, not `{text}`.")
    return constant(type_, node.span, choices[text])


def choices_of(type_: t.Type) -> dict[str, int]:
    """What a setting can be, by how it is typed. Nothing is listed for a number."""
    if isinstance(type_, t.Named):
        return {label: value for value, label in type_.values.labels.items()}
    return _SWITCH if type_ == t.FLAG else {}


def typed_as(type_: t.Type, value: int) -> str:
    """A constant as it would be typed."""
    if isinstance(type_, t.Named):
        return type_.values.labels.get(value, str(value))
    return ("false", "true")[value] if type_ == t.FLAG else str(value)


def add_value(c: Context, values: Values, name: s.Name, value: int, of: str = "") -> e.Expr:
    if not 0 <= value <= VALUE_LIMIT:
        raise mistake("too-large", name.span, f"Named values run from 0 to {VALUE_LIMIT}.")
    values.labels[value] = name.text
    found = constant(t.Named(values), name.span, value)
    if not name.text.isdigit():
        c.declare(constant_entry(f"value of {of or values.key}", name, found))
    return found


def new_values(c: Context, key: str, noun: str) -> Values:
    while key in c.parts.values:  # A library's list of the same name is another list.
        key += "'"
    c.parts.values[key] = Values(key, noun)
    return c.parts.values[key]


def declare_list(c: Context, name: s.Name) -> Values:
    values = new_values(c, name.text, f"`{name.text}`")

    def resolve(use: Use) -> e.Expr:
        return fixed(t.SetOf(t.Named(values)), use.span, values.labels)

    c.declare(Entry("list of values", name, values, resolve, used=True))
    return values


def declare_values(c: Context, node: s.Values) -> None:
    values = declare_list(c, node.name)
    for item in node.items:
        last = max(values.labels, default=None)
        if isinstance(item, s.Name):
            add_value(c, values, item, 1 if last is None else last + 1)
            continue
        if isinstance(item, s.Quoted):
            hint = f"Write `{'_'.join(item.text.split())}`. Players see each `_` as a space."
            raise mistake("syntax", item.span, "A value's name has no quotes.", hint)
        numbers = expressions.check(c, item, Scope())
        if t.kind_of(numbers.type) != "number":
            raise coercion.wrong(numbers, "a name, a number or a range")
        for value in coercion.known_values(c, numbers):
            if last is not None and value <= last:
                message = "Values are listed from the lowest up, and a name counts one more."
                raise mistake("bad-number", item.span, message)
            add_value(c, values, s.Name(str(value), span=item.span), value)
