"""Zones, counters, markers and flags."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..model.rules import Per, Variable, Zone
from ..model.terms import CARD, CELL, FLAG, NUMBER, NUMBER_LIMIT, PLAYER, Op, Secret, Term, Type
from ..syntax import nodes as s
from . import builtins, coercion, expressions, making
from .context import BUILT_IN, Context, Entry, Lazy, Scope, Use
from .making import make

VARIABLE_LIMIT = 20_000  # Every view lists them all.


def _owners(c: Context, node: s.Zone | s.Variable) -> tuple[Per, Type, tuple[int, ...]]:
    word = node.per.text.lower() if node.per else "game"
    if node.per is None:
        return "game", NUMBER, (0,)
    if word == "player":
        return "player", PLAYER, tuple(range(c.seats))
    if word == "team":
        return "team", PLAYER, tuple(sorted(set(c.teams)))
    if isinstance(node, s.Zone):
        raise mistake("syntax", node.per.span, "A zone can be `per player` or `per team`.")
    kinds = ("kind of card", "list of values")
    if c.candidates(node.per, lambda entry: entry.kind in kinds):
        things = coercion.constant(expressions.check(c, node.per, Scope()))
        if things.type.many and things.type.kind in ("card", "name"):
            per: Per = "card" if things.type.kind == "card" else "value"
            return per, making.item_type(things.type), things.data
    if c.as_built_in(node.per, lambda entry: entry.kind in kinds) == "cell":
        return "cell", CELL, builtins.board(c, node.per.span).cells
    known = ["player", "team", "cell", *c.labels(lambda entry: entry.kind in kinds)]
    raise c.unknown(node.per, "kind of card or list of values", known)


def _per(c: Context, node: s.Zone | s.Variable) -> tuple[Per, Type, tuple[int, ...]]:
    found = _owners(c, node)
    if node.visibility.startswith("seen") and found[1] != PLAYER:
        message = f"`{node.name.text}` belongs to nobody, so it cannot be {node.visibility}."
        raise mistake("no-owner", node.name.span, message, "Write `per player` after its name.")
    return found


def _label(c: Context, name: s.Name) -> str:
    """A library's component says whose it is, if the game has one of the same name."""
    twins = [n for n in c.declarations if isinstance(n, s.Zone | s.Variable) and n.name == name]
    shadowed = name.span.source.is_library and len(twins) > 1
    return f"library_{name.text}" if shadowed else name.text


def place(c: Context, thing: Zone | Variable, span: Span, owner: Term | None) -> Term:
    """One zone or value, by its owner: a player, or whatever else it is `per`."""
    index = making.const(NUMBER, span, 0)
    if owner is not None and isinstance(thing, Variable) and thing.owner_type != PLAYER:
        owner = coercion.one(c, owner, thing.owner_type)
        if owner.type == NUMBER and owner.low < 0:
            raise coercion.wrong(owner, coercion.describe(thing.owner_type))
        slot_of = {item: slot for slot, item in enumerate(thing.owners)}
        slots = tuple(slot_of.get(item, -1) for item in range(max(slot_of, default=0) + 2))
        last = making.const(NUMBER, span, len(slots) - 1)
        within = making.arithmetic("min", span, owner, last)
        found = making.table(evolve(CARD, optional=True), span, slots, within)
        index = making.sure(found, f"This {thing.per} has no `{thing.name}`.")
    elif owner is not None:
        owner = coercion.one(c, owner, PLAYER)
        index = making.table(NUMBER, span, c.teams, owner) if thing.per == "team" else owner
    secrets = index.secrets
    if thing.is_secret:
        whose = owner.data if owner and owner.op is Op.VAR else None
        secrets |= {Secret(thing, whose, making.other_than(owner) if owner else None)}
    if isinstance(thing, Zone):
        type_ = Type("card", many=True, zone=thing, whole=True)
        return make(Op.ZONE, type_, span, index, data=thing, secrets=secrets)
    low = -1 if thing.type.optional else thing.low
    return make(
        Op.VALUE, thing.type, span, index, data=thing, secrets=secrets, low=low, high=thing.high
    )


def _use(c: Context, thing: Zone | Variable, use: Use) -> Term:
    if thing.per in ("card", "cell", "value") and use.owner is None:
        message = f"Each {thing.per} has its own `{thing.name}`."
        raise mistake("no-owner", use.span, message, f"Say whose: `{thing.name} of ...`.")
    return place(c, thing, use.span, None if thing.per == "game" else use.owner or use.player)


def declare_box(c: Context) -> None:
    c.zones.append(Zone("box", False, "game", "face up", 1))
    name = s.Name("box", span=BUILT_IN)
    c.declare(Entry("zone", name, None, partial(_use, c, c.zones[0]), used=True))


def declare_zone(c: Context, node: s.Zone) -> None:
    per, _, owners = _per(c, node)
    zone = Zone(_label(c, node.name), node.is_pile, per, node.visibility, len(owners))
    c.zones.append(zone)
    c.declare(Entry("zone", node.name, node, partial(_use, c, zone), per != "game"))


def declare_variable(c: Context, node: s.Variable) -> None:
    found = c.variables[node.name.span] = Lazy(c, node.name, partial(_variable, c, node))
    c.declare(Entry(node.kind, node.name, node, lambda use: _use(c, found(), use), bool(node.per)))


def _domain(c: Context, node: s.Variable) -> tuple[Type, int, int, tuple[int, ...] | None]:
    if node.domain is None:
        return (
            (FLAG, 0, 1, None)
            if node.kind == "flag"
            else (NUMBER, -NUMBER_LIMIT, NUMBER_LIMIT, None)
        )
    if isinstance(node.domain, s.Name) and node.domain.text in c.combinations:
        name = c.find(node.domain, "combination").label
        return (
            Type("combination", name, optional=True),
            1,
            len(c.combinations[name].readings) - 1,
            None,
        )
    if node.kind == "counter" and isinstance(node.domain, s.Operation) and node.domain.op == "or":
        hint = "Give both ends, as in `0 to 100`, or leave the range out."
        raise mistake("wrong-type", node.domain.span, "This is not a range.", hint)
    domain = expressions.check(c, node.domain, Scope())
    if node.kind == "counter":
        if domain.op is not Op.RANGE:
            raise coercion.wrong(domain, "a range, such as `0 to 10`,")
        low, high = map(coercion.fixed, domain.args)
        if low > high:
            raise mistake("bad-number", domain.span, f"There are no numbers from {low} to {high}.")
        return NUMBER, low, high, None
    if domain.type.kind in ("number", "line") or domain.op is not Op.CONST or not domain.type.many:
        hint = "A marker goes on `players`, the board, a kind of card, values or a combination."
        raise coercion.wrong(domain, "a fixed list of things", hint)
    members = domain.data or (0,)
    gaps = len(members) != members[-1] - members[0] + 1
    type_ = evolve(making.item_type(domain.type), optional=True)
    return type_, members[0], members[-1], members if gaps else None


def _variable(c: Context, node: s.Variable) -> Variable:
    per, owner_type, owners = _per(c, node)
    c.value_count += len(owners)
    if c.value_count > VARIABLE_LIMIT:
        if c.value_count - len(owners) > VARIABLE_LIMIT:
            raise FileError([])
        message = f"A game can have {VARIABLE_LIMIT:,} counters, markers and flags in all."
        raise mistake("too-large", node.name.span, message)
    type_, low, high, members = _domain(c, node)
    initial = -1 if type_.optional else max(low, min(high, 0))
    if node.initial is not None:
        term = coercion.constant(
            coercion.one(c, expressions.check(c, node.initial, Scope()), type_)
        )
        initial = coercion.fixed(term, low, high) if type_ == NUMBER else term.data
    variable = Variable(
        _label(c, node.name),
        type_,
        per,
        owners,
        owner_type,
        node.visibility,
        initial,
        low,
        high,
        members,
        node.is_listed,
    )
    if variable.is_secret:
        need_range(variable, node.name.span, "be secret")
    return variable


def need_range(variable: Variable, span: Span, purpose: str) -> None:
    """Rolling and resampling pick any value from the lowest to the highest."""
    if variable.high - variable.low >= NUMBER_LIMIT or variable.domain:
        hint = f"Give it one, as in `counter {variable.name}, 1 to 6`."
        message = f"`{variable.name}` needs an unbroken range of values to {purpose}."
        raise mistake("needs-range", span, message, "" if variable.domain else hint)
