"""How the rules use each zone, value and argument. That, and never its name, decides its look."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.places import Zone
from ...grammar.model.rules import Rules
from ...grammar.model.simplifying import simplified
from ...grammar.model.walking import contents, mentioned, statements

_DIE_FACES = range(1, 7)


class Roles:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        everything = [node for each in rules.flow.routines for node in statements(contents(each))]
        self._picked_from = {
            zone
            for action in rules.actions
            for param in action.legality.params
            for zone in t.found_in(param.choices.type)
        }
        self._played_to = {zone for action in rules.actions for zone in self._targets(action)}
        self._swept_to = {
            zone
            for node in everything
            if isinstance(node, s.Move) and any(isinstance(x.type, t.WholeZone) for x in node.items)
            for zone in t.found_in(node.target.type)
        }
        self._rolled = {node.target.variable for node in everything if isinstance(node, s.Roll)}
        self.pieces_slide = any(isinstance(node, s.Slide) for node in everything)

    def of_zone(self, zone: Zone) -> str:
        """`box`; `laid` tiles; `plays`, where people put what they play; a `heap`; or `cards`."""
        if zone is self._rules.zones[0]:
            return "box"
        if self._rules.tiling and zone is self._rules.tiling.laid:
            return "laid"
        if zone in self._played_to:
            return "plays"
        is_heap = not zone.is_secret and zone in self._swept_to and zone not in self._picked_from
        return "heap" if is_heap else "cards"

    def is_picked_from(self, zone: Zone) -> bool:
        return zone in self._picked_from

    def of_value(self, variable: e.Variable) -> str:
        """`score`, `die`, `dice`, or else the kind of thing that it holds."""
        if variable is self._rules.score_variable and len(variable.axes) < 2:
            return "score"
        if variable.dice:
            return "dice"
        if variable in self._rolled and variable.type == t.NUMBER:
            return "die" if variable.allowed == _DIE_FACES else "number"
        return t.kind_of(variable.type)

    def source_of(self, action: s.Action, param: e.Parameter) -> dict[str, Any] | None:
        """Where the cards of an argument lie, or None if they are not all in one zone.

        `whose` is `mover`, the position of the argument that names the owner, or `anyone`.
        """
        place = simplified(self._rules, param.choices)
        while isinstance(place, e.Filter | e.Melds):
            place = place.items if isinstance(place, e.Filter) else place.zone
        if not isinstance(place.type, t.WholeZone | t.PartOf):
            return None
        whose: str | int = "anyone"
        match place:
            case e.ZoneOf(_, [e.Local(owner), *_]) if owner.type == t.PLAYER:
                named = [other.var for other in action.legality.params]
                if owner is action.legality.player:
                    whose = "mover"
                elif owner in named and not param.amount:
                    whose = named.index(owner)
        return {"zone": place.type.zone.name, "whose": whose}

    def _targets(self, action: s.Action) -> Iterator[Zone]:
        """The shared face-up zones to which it moves cards that the mover picks of their own."""
        own = {
            param.var
            for param in action.legality.params
            if (source := self.source_of(action, param)) and source["whose"] == "mover"
        }
        for node in statements(contents(action.routine)):
            if isinstance(node, s.Move) and any(mentioned(item) & own for item in node.items):
                (target,) = t.found_in(node.target.type)
                if target.per == "game" and not target.is_secret:
                    yield target


def pile_drawn_by(action: s.Action) -> str | None:
    """The shared face-down pile that a player would reach for, to make this move."""
    if action.legality.params or action.routine.hooks.instead:
        return None
    for node in contents(action.routine):
        if isinstance(node, s.Deal):
            (pile,) = t.found_in(node.source.type)
            is_stock = pile.per == "game" and pile.is_pile and pile.visibility == "face down"
            return pile.name if is_stock else None
        if isinstance(node, s.Move):
            break
    return None
