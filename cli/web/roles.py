"""How the rules use each zone, value and argument. That, and never its name, decides its look."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...grammar.model.rules import Action, Parameter, Rules, Variable, Zone
from ...grammar.model.terms import Op, Term

_DIE_FACES = (1, 6)


class Roles:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._terms = [
            term for routine in (rules.play, *rules.routines) for term in routine.body.walk()
        ]
        self._picked_from = {
            param.domain.type.zone for action in rules.actions for param in action.params
        }
        self._played_to = {zone for action in rules.actions for zone in _played_to(action)}
        self._swept_to = {
            term.args[1].type.zone
            for term in self._terms
            if term.op is Op.MOVE and term.args[0].type.whole
        }

    @property
    def pieces_slide(self) -> bool:
        return any(term.op is Op.SLIDE for term in self._terms)

    def of_zone(self, zone: Zone) -> str:
        """`box`; `plays`, where people put what they play; `heap`, for used cards; or `cards`."""
        if zone is self._rules.zones[0]:
            return "box"
        if zone in self._played_to:
            return "plays"
        is_heap = not zone.is_secret and zone in self._swept_to and zone not in self._picked_from
        return "heap" if is_heap else "cards"

    def is_picked_from(self, zone: Zone) -> bool:
        return zone in self._picked_from

    def of_value(self, variable: Variable) -> str:
        """`score`, `die`, or else the kind of thing that it holds."""
        if variable is self._rules.score_variable:
            return "score"
        is_rolled = any(t.op is Op.ROLL and t.args[0].data is variable for t in self._terms)
        if is_rolled and variable.type.kind == "number":
            return "die" if (variable.low, variable.high) == _DIE_FACES else "number"
        return variable.type.kind


def source_of(action: Action, param: Parameter) -> dict[str, Any] | None:
    """Where the cards of an argument lie, or None if they are not on the table.

    `whose` is `mover`, the position of the argument that names the owner, or `anyone`.
    """
    zone = param.domain.type.zone
    if zone is None or param.var.type.kind not in ("card", "combination"):
        return None
    place = param.domain
    while place.op is not Op.ZONE and place.op is not Op.IF and place.args:
        place = place.args[0]
    whose: str | int = "anyone"
    if place.op is Op.ZONE:
        owner = place.args[0]
        if zone.per == "team" and owner.op is Op.TABLE:
            owner = owner.args[0]
        named = [other.var for other in action.params]
        if owner.op is Op.VAR and owner.data is action.player:
            whose = "mover"
        elif owner.op is Op.VAR and owner.data in named:
            whose = named.index(owner.data)
    return {"zone": zone.name, "whose": whose}


def pile_drawn_by(action: Action) -> str | None:
    """The shared face-down pile that a player would reach for, to make this move."""
    if action.params:
        return None
    for term in _always(action.routine.body):
        if term.op is Op.DEAL and (pile := term.args[1].type.zone) and pile.per == "game":
            return pile.name if pile.is_pile and pile.visibility == "face down" else None
        if term.op in (Op.MOVE, Op.DEAL):
            break
    return None


def _always(term: Term) -> Iterator[Term]:
    """The statements of a body that are not under any condition."""
    if term.op in (Op.BLOCK, Op.SCOPE):
        for statement in term.args:
            yield from _always(statement)
    else:
        yield term


def _played_to(action: Action) -> Iterator[Zone]:
    """The shared face-up zones to which an action moves cards that the mover picks of their own."""
    own = [
        param.var
        for param in action.params
        if (source := source_of(action, param)) and source["whose"] == "mover"
    ]
    for term in action.routine.body.walk():
        if term.op is Op.MOVE and not term.args[0].free.isdisjoint(own):
            target = term.args[1].type.zone
            if target and target.per == "game" and not target.is_secret:
                yield target
