"""How the rules use each zone, value and argument. That, and never its name, decides its look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import frozen

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.places import Zone
from ...grammar.model.rules import Rules
from ...grammar.model.simplifying import simplified
from ...grammar.model.walking import contents, descendants, mentioned, statements

_DIE_FACES = range(1, 7)


@frozen
class Target:
    """`names` are the zones or counters that it is in.

    `whose` is `mover`, `anyone`, or the position of the argument that names the owner.
    """

    kind: Literal["cards", "cell", "seat", "zone", "value", "place", "turn"]
    names: tuple[str, ...] = ()
    whose: str | int = "anyone"


def _whose(action: s.Action, param: e.Parameter, owners: Sequence[e.Expr]) -> str | int:
    named = [other.var for other in action.legality.params]
    match owners:
        case [e.Local(owner), *_] if owner is action.legality.player:
            return "mover"
        case [e.Local(owner), *_] if owner.type == t.PLAYER and owner in named and not param.amount:
            return named.index(owner)
    return "anyone"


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

    def target_of(self, action: s.Action, param: e.Parameter) -> Target | None:
        """What a player would point at, to give an argument. None if nothing on the table is it."""
        rules, kind = self._rules, t.kind_of(param.var.type)
        source = simplified(rules, param.choices)
        while isinstance(source, e.Filter | e.Melds | e.Without):
            source = source.zone if isinstance(source, e.Melds) else source.items
        if kind in ("card", "combination"):
            zones = tuple(sorted(zone.name for zone in t.found_in(param.choices.type)))
            owners = source.owners if isinstance(source, e.ZoneOf) else ()
            return Target("cards", zones, _whose(action, param, owners))
        if kind in ("cell", "player"):
            return Target("cell" if kind == "cell" else "seat")
        if isinstance(source, e.Goods):
            return Target("value", (source.variable.name,), _whose(action, param, source.owners))
        thing = t.thing_of(param.var.type)
        if isinstance(thing, t.Named) and thing.values is rules.places:
            return Target("place")
        return next(self._uses(action, param), None)

    def _uses(self, action: s.Action, param: e.Parameter) -> Iterator[Target]:
        """Of a named value, the things that the action's own statements pick out by it."""

        def is_it(value: e.Expr) -> bool:
            found = simplified(self._rules, value)
            return isinstance(found, e.Local) and found.var is param.var

        for node in descendants(*contents(action.routine)):
            match node:
                case s.PutTile(_, _, way) if is_it(way):
                    yield Target("turn")
                case s.MoveGoods(goods, e.Goods(held, owners)) if param.var in mentioned(goods):
                    if t.thing_of(goods.type) == t.thing_of(param.var.type):
                        yield Target("value", (held.name,), _whose(action, param, owners))
                case e.ZoneOf(zone, [*owners, last]) if is_it(last) and zone.axes[-1].values:
                    yield Target("zone", (zone.name,), _whose(action, param, owners))
                case s.Assign(e.Read(counter, [*owners, last])) if is_it(last):
                    if counter.axes[-1].values and self._rules.is_shown(counter):
                        yield Target("value", (counter.name,), _whose(action, param, owners))

    def goal_of(self, action: s.Action) -> str | None:
        """The zone to which it plainly moves the cards that are picked."""
        picked = {param.var for param in action.legality.params}
        for node in contents(action.routine):
            if isinstance(node, s.Move) and any(mentioned(item) & picked for item in node.items):
                return next(iter(t.found_in(node.target.type))).name
        return None

    def _targets(self, action: s.Action) -> Iterator[Zone]:
        """The shared face-up zones to which it moves cards that the mover picks of their own."""
        own = {
            param.var
            for param in action.legality.params
            if (target := self.target_of(action, param))
            and (target.kind, target.whose) == ("cards", "mover")
        }
        for node in statements(contents(action.routine)):
            if isinstance(node, s.Move) and any(mentioned(item) & own for item in node.items):
                (zone,) = t.found_in(node.target.type)
                if zone.per == "game" and not zone.is_secret:
                    yield zone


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
