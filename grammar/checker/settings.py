"""Players, options, rulings, named values and `let`: what other declarations are built from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from ..base.diagnostics import FileError, UsageError, mistake
from ..base.words import did_you_mean, listed, players_in_words, spaced
from ..model.terms import NUMBER_LIMIT, PLAYER, Term, Type
from ..syntax import nodes as s
from . import coercion, expressions, making
from .context import Context, Entry, Lazy, Scope, Use

Setting = int | bool | str

SEAT_LIMIT = 20  # An audience is a bit for each seat, and each seat's knowledge is kept in full.
VALUE_LIMIT = 255  # A set of named values is a bit for each.
EXPANSION_LIMIT = 50_000  # uses of `let` in one game, a large one counting as several

_SWITCH = {"true": 1, "false": 0}


def constant_entry(kind: str, name: s.Name, term: Term) -> Entry:
    return Entry(kind, name, None, lambda _: term, used=True)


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
    c.seat_names = tuple(spaced(name.text) for name in node.names) or numbered
    for seat, name in enumerate(node.names):
        c.declare(constant_entry("player", name, making.const(PLAYER, name.span, seat)))

    teams = c.only(c.all(s.Teams), "teams")
    if teams and not 1 <= teams.count <= seats:
        raise mistake("bad-number", teams.span, f"{seats} players cannot make {teams.count} teams.")
    c.has_teams = teams is not None
    c.teams = tuple(seat % (teams.count if teams else seats) for seat in range(seats))
    return node


def declare_settings(c: Context, given: Mapping[str, Setting]) -> dict[str, Lazy[Term]]:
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


def _read(value: Lazy[Term], _: Use) -> Term:
    return value()


def _setting(c: Context, name: str, node: s.Expr, given: Mapping[str, Setting]) -> Term:
    default = coercion.constant(expressions.check(c, node, Scope()))
    if default.type.many or default.type.kind not in ("number", "flag", "name"):
        raise coercion.wrong(default, "a number, `true`, `false` or a named value")
    if name not in given:
        return default
    text = str(given[name]).strip().lower()
    if default.type.kind == "number":
        digits = text.removeprefix("-")
        if digits.isdecimal() and len(digits) < len(str(NUMBER_LIMIT)):
            return making.const(default.type, node.span, int(text))
        raise UsageError(f"`{name}` is a whole number, such as {default.data}, not `{text}`.")
    if default.type.kind == "flag":
        choices, shown = _SWITCH, "true or false"
    else:
        choices = {label.lower(): value for value, label in c.names[default.type.names].items()}
        shown = listed(choices, "or")
    if text not in choices:
        raise UsageError(f"`{name}` is {shown}, not `{text}`.")
    return making.const(default.type, node.span, choices[text])


def shown(c: Context, term: Term) -> str:
    """A constant as it would be typed."""
    if term.type.kind == "name":
        return c.names[term.type.names][term.data]
    return ("false", "true")[term.data] if term.type.kind == "flag" else str(term.data)


def add_value(c: Context, key: str, name: s.Name, value: int) -> Term:
    if not 0 <= value <= VALUE_LIMIT:
        raise mistake("too-large", name.span, f"Named values run from 0 to {VALUE_LIMIT}.")
    c.names.setdefault(key, {})[value] = name.text
    term = making.const(Type("name", key), name.span, value)
    if not name.text.isdigit():
        c.declare(constant_entry(f"value of {key.removeprefix('rank:')}", name, term))
    return term


def declare_list(c: Context, key: str, name: s.Name) -> Entry:
    def resolve(use: Use) -> Term:
        return making.const_set(Type("name", key), use.span, c.names[key])

    return c.declare(Entry("list of values", name, None, resolve, used=True))


def declare_values(c: Context, node: s.Values) -> None:
    key = node.name.text
    while key in c.names:  # A library's list of the same name is another list.
        key += "'"
    c.names[key] = {}
    declare_list(c, key, node.name)
    for item in node.items:
        last = max(c.names[key], default=None)
        if isinstance(item, s.Name):
            add_value(c, key, item, 1 if last is None else last + 1)
            continue
        if isinstance(item, s.Quoted):
            hint = f"Write `{'_'.join(item.text.split())}`. Players see each `_` as a space."
            raise mistake("syntax", item.span, "A value's name has no quotes.", hint)
        term = expressions.check(c, item, Scope())
        if term.type.kind != "number":
            raise coercion.wrong(term, "a name, a number or a range")
        for value in expressions.written_out(term):
            if last is not None and value <= last:
                message = "Values are listed from the lowest up, and a name counts one more."
                raise mistake("bad-number", item.span, message)
            add_value(c, key, s.Name(str(value), span=item.span), value)


def declare_definition(c: Context, node: s.Definition) -> None:
    failed: list[bool] = []

    def resolve(use: Use) -> Term:
        c.expansions += 1
        if c.expansions > EXPANSION_LIMIT:
            message = "This game is too large once every `let` is written out."
            raise mistake("too-large", node.name.span, message)
        if failed:
            raise FileError([])
        owner = use.scope.player if use.owner is None else coercion.one(c, use.owner, PLAYER)
        scope = Scope(owner)
        for param, arg in zip(node.params, use.args, strict=True):
            scope = scope.bind(param, arg)
        try:
            with c.working_on(node.name):
                value = expressions.check(c, node.value, scope)
                c.expansions += value.size // 20
                return value
        except FileError as error:
            if any(d.name in ("circular", "too-large", "too-deep") for d in error.diagnostics):
                failed.append(True)
            raise

    c.declare(Entry("let", node.name, node, resolve, takes_owner=True, params=len(node.params)))
