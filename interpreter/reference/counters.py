"""Counters, markers and flags."""

from __future__ import annotations

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.places import Owners, Place
from . import combinations
from .scope import Failure, Scope, Value
from .table import Card, Counter, Meld
from .zones import audience


def owners_of(scope: Scope, place: Place, node: e.Read | e.Goods | e.ZoneOf) -> Owners:
    """Whose zone or counter is meant. Rules name a team by any of its players."""
    owners = []
    for axis, written in zip(place.axes, node.owners, strict=False):
        owner = to_stored(scope.value(written))
        owners.append(scope.table.rules.teams[owner] if axis.per == "team" else owner)
        if owners[-1] not in axis.owners:
            raise Failure("nothing-there", node.span)
    return tuple(owners)


def find(scope: Scope, node: e.Read) -> Counter:
    return scope.table.counters[node.variable, owners_of(scope, node.variable, node)]


def to_stored(value: Value) -> Value:
    """A marker remembers which card or combination it is on, but not where that lies."""
    if isinstance(value, Meld):
        return value.reading
    return value.face if isinstance(value, Card) else value


def from_stored(type_: t.Type, value: Value) -> Value:
    """The opposite of `to_stored`. The cards that it gives are only named."""
    match t.thing_of(type_) if value is not None else None:
        case t.Card():
            return Card(value)
        case t.Meld():
            return Meld(value, [Card(face) for face in value.faces])
    return value


def assign(scope: Scope, node: s.Assign) -> None:
    counter, value = find(scope, node.target), to_stored(scope.value(node.value))
    is_combination = isinstance(t.thing_of(node.target.type), t.Meld)
    if value is not None and not is_combination and value not in counter.declared.allowed:
        raise Failure("out-of-range", node.span)
    reason = [scope.for_sentence(gap) for gap in node.reason.gaps] if node.reason else []
    old, counter.value = counter.value, value
    if not counter.declared.is_secret:
        if value != old:
            scope.table.tell("changed", counter, value, old, *reason)
    elif isinstance(node.value, e.Constant) and value is None and not _is_owner_secret(scope, node):
        counter.known_to = scope.table.everyone  # Writing the word `none` empties it openly.
        scope.table.tell("emptied", counter)
    else:
        _keep_secret(scope, node, counter)


def roll(scope: Scope, node: s.Roll) -> None:
    counter, thing = find(scope, node.target), t.thing_of(node.target.type)
    values: Value = counter.declared.allowed
    if isinstance(thing, t.Meld):
        values = combinations.every_reading(scope, thing.combination)
    counter.value = scope.chance.roll(counter, values)
    if counter.declared.is_secret:
        _keep_secret(scope, node, counter)
    else:
        scope.table.tell("rolled", counter, counter.value)


def _is_owner_secret(scope: Scope, node: s.ValueStatement) -> bool:
    """Whether its owner is hidden too, as in `mine of spot = true` for a secret `spot`."""
    return node.target.variable.is_secret and node.target in scope.table.rules.secrecy.secret_owners


def _keep_secret(scope: Scope, node: s.Assign | s.Roll, counter: Counter) -> None:
    """If the others cannot tell which one has changed, they can be sure of none of them."""
    table, is_owner_secret = scope.table, _is_owner_secret(scope, node)
    for each in table.counters.values() if is_owner_secret else [counter]:
        if each.declared is counter.declared:
            each.known_to = each.viewers
    gist = () if is_owner_secret else (counter,)
    table.tell_only(counter.viewers, "set", counter, counter.value, gist=gist)


def reveal(scope: Scope, node: s.RevealValue) -> None:
    """The others learn who has been shown it."""
    viewers, counter = audience(scope, node), find(scope, node.target)
    counter.known_to |= viewers
    gist = (sorted(viewers),) if _is_owner_secret(scope, node) else (counter, sorted(viewers))
    scope.table.tell_only(viewers, "revealed", counter, counter.value, gist=gist)
