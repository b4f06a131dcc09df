"""Which hidden zones and counters a value depends on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from attrs import frozen

from ...model import expressions as e
from ...model import types as t
from ...model.places import Place
from ...model.walking import mentioned, operands
from ..context import Context


@frozen
class Secret:
    """A hidden place, with whose it is, or surely is not."""

    place: Place
    owner: e.Var | None = None
    other_than: e.Var | None = None
    # It is an argument that only might stay hidden. Giving it away draws a warning, not an error.
    is_doubtful: bool = False


Secrets: TypeAlias = frozenset[Secret]
Carried: TypeAlias = Mapping[e.Var, Secrets]  # what each name in scope depends on

NO_SECRETS: Secrets = frozenset()


def secrets_in(c: Context, value: e.Expr, carried: Carried | None = None) -> Secrets:
    simple = c.simple(value)
    named = (carried[var] for var in mentioned(simple) if carried and var in carried)
    return _places_read(c, simple).union(*named)


def place_name(secrets: Iterable[Secret]) -> str:
    return min(secret.place.name for secret in secrets)


def unseen_by(secrets: Secrets, player: e.Var) -> Secrets:
    def sees(secret: Secret) -> bool:
        if secret.place.visibility == "seen by others":
            return secret.other_than is player and secret.place.per == "player"
        return secret.place.visibility != "face down" and secret.owner is player

    return frozenset(secret for secret in secrets if not sees(secret))


def choosers_of(zone: e.Expr) -> list[e.Expr]:
    """What decides which zone is meant, leaving out what it holds."""
    if isinstance(zone, e.Conditional):
        return [zone.test, *choosers_of(zone.then), *choosers_of(zone.otherwise)]
    return list(zone.owners) if isinstance(zone, e.ZoneOf) else []


def _places_read(c: Context, value: e.Expr) -> Secrets:
    if _places_read not in value.notes:
        parts = operands(value)
        if isinstance(value, e.Count | e.HasAny) and isinstance(value.items.type, t.WholeZone):
            parts = choosers_of(value.items)  # How many cards a zone holds is never a secret.
        inner = [_places_read(c, part) for part in parts]
        value.notes[_places_read] = _own_secret(c, value).union(*inner)
    found: Secrets = value.notes[_places_read]
    return found


def _own_secret(c: Context, value: e.Expr) -> Secrets:
    place: Place
    match value:
        case e.ZoneOf(place, owners) | e.Read(place, owners) | e.Goods(place, owners) if (
            place.is_secret
        ):
            owner = owners[0] if owners else None
            whose = owner.var if isinstance(owner, e.Local) else None
            return frozenset({Secret(place, whose, _other_than(c, owner) if owner else None)})
        case e.Local(e.Var(_, t.WholeZone(zone))) if zone.is_secret:
            return frozenset({Secret(zone)})
    return NO_SECRETS


def _other_than(c: Context, players: e.Expr) -> e.Var | None:
    """The player whom `opponent`, `others` and their like are sure not to be."""
    match players:
        case e.Local(var) if var.source:
            return _other_than(c, c.simple(var.source))
        case e.Filter(_, items):
            return _other_than(c, items)
        case e.Relative(relation, e.Local(var)) if relation != "team" and c.parts.seats > 1:
            return var
    return None
