"""Who is told what."""

from __future__ import annotations

from typing import Any, TypeAlias

from attrs import frozen

from ...grammar.model.places import Owners, Place
from ...grammar.model.rules import Rules

# A viewer is a seat, or the onlooker, who has no seat and sees only what is open to everyone.
ONLOOKER = -1
Viewers: TypeAlias = frozenset[int]


@frozen
class Notice:
    """Something that has happened. It has no words here: only the things that they would name."""

    topic: str
    things: tuple[Any, ...]
    audience: Viewers
    gist: tuple[Any, ...] | None  # all that the others learn; None if they learn nothing

    def heard_by(self, viewer: int) -> tuple[Any, ...] | None:
        return self.things if viewer in self.audience else self.gist


def everyone(rules: Rules) -> Viewers:
    return frozenset({*range(rules.seats), ONLOOKER})


def viewers_of(rules: Rules, place: Place, owners: Owners) -> Viewers:
    """Who can see what is in one zone, or one counter."""
    seats = frozenset(range(rules.seats))

    def team(number: int) -> Viewers:
        return frozenset(seat for seat in seats if rules.teams[seat] == number)

    match place.visibility:
        case "face up":
            return everyone(rules)
        case "face down":
            return frozenset()
        case "seen by team":
            return team(owners[0] if place.per == "team" else rules.teams[owners[0]])
        case "seen by owner":
            return team(owners[0]) if place.per == "team" else frozenset(owners[:1])
        case "seen by others":
            return seats - (team(owners[0]) if place.per == "team" else frozenset(owners[:1]))
