"""Which faces can reach each zone, so that it need have no room for the rest.

The answer is an unbroken range of faces, since the cards of one kind are numbered together. It
only has to hold every face that can really get there.
"""

from __future__ import annotations

from collections import defaultdict

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.calls import CallGraph
from ...grammar.model.places import Zone
from ...grammar.model.rules import Rules
from ...grammar.model.simplifying import simplified, values_in

_MOST_PASSES = 30  # Real games settle in a handful. One that does not gets room for everything.
_NO_FACES = range(0)


def faces_by_zone(rules: Rules, graph: CallGraph) -> dict[Zone, range]:
    reach = _Reach(rules)
    flows = [node for own in graph.statements.values() for node in own if _carries_cards(node)]
    # An example can put any card anywhere.
    for _ in range(0 if rules.examples else _MOST_PASSES):
        reach.has_grown = False
        for node in flows:
            reach.follow(node)
        if not reach.has_grown:
            return {zone: reach.found[zone] for zone in rules.zones}
    return dict.fromkeys(rules.zones, reach.every_face)


def _carries_cards(node: e.Node) -> bool:
    return isinstance(node, s.Move | s.Deal) or (isinstance(node, s.Call) and len(node.args) > 1)


def _hull(*parts: range) -> range:
    filled = [part for part in parts if part]
    if not filled:
        return _NO_FACES
    return range(min(part.start for part in filled), max(part.stop for part in filled))


def _spanning(faces: tuple[int, ...] | range) -> range:
    return range(min(faces), max(faces) + 1) if faces else _NO_FACES


def _overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


class _Reach:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.every_face = range(len(rules.faces))
        self.has_grown = False
        self.known: dict[e.Expr, range] = {}  # for the statement in hand
        self.found: dict[Zone | e.Var, range] = defaultdict(lambda: _NO_FACES)
        self.found[rules.zones[0]] = self.every_face
        for face, text in rules.flow.texts.items():
            self._add(text.params[1], range(face, face + 1))

    def _add(self, holder: Zone | e.Var, faces: range) -> None:
        wider = _hull(self.found[holder], faces)
        self.has_grown |= wider != self.found[holder]
        self.found[holder] = wider

    def follow(self, node: e.Node) -> None:
        self.known.clear()
        if isinstance(node, s.Call):
            for param, arg in zip(node.routine.params, node.args, strict=True):
                if t.kind_of(param.type) in ("card", "combination"):
                    self._add(param, self.faces(arg))
        elif isinstance(node, s.Move | s.Deal):
            target = node.target
            (zone,) = [target] if isinstance(target, Zone) else t.found_in(target.type)
            for what in node.items if isinstance(node, s.Move) else [node.source]:
                self._add(zone, self.faces(what))

    def faces(self, cards: e.Expr) -> range:
        """Those that a card, a combination or a collection may have."""
        if cards not in self.known:
            self.known[cards] = self._faces(cards)
        return self.known[cards]

    def _faces(self, cards: e.Expr) -> range:
        if isinstance(cards.type, t.WholeZone):
            return self.found[cards.type.zone]
        match simple := simplified(self.rules, cards):
            case e.Constant() | e.Fixed():
                return _spanning(values_in(simple))
            case e.OwnCards(faces):
                return _spanning(faces)
            case e.Local(var) if not isinstance(var.type, t.WholeZone):
                return self.faces(var.source) if var.source else self.found[var]
            case e.Read(variable) if variable.allowed:
                initial = () if variable.initial is None else (variable.initial,)
                return _hull(_spanning(variable.allowed), _spanning(initial))
            case e.Filter(var, items, test):
                return _overlap(self.faces(items), self._passing(var, test))
            case e.Required(inner) | e.CardAt(inner) | e.First(inner) | e.Best(_, inner):
                return self.faces(inner)
            case e.Melds(inner) | e.CardsOf(inner) | e.Without(inner) | e.Mapped(_, _, inner):
                return self.faces(inner)
            case e.Conditional(_, then, otherwise):
                return _hull(self.faces(then), self.faces(otherwise))
            case e.Listing(items):
                return _hull(*map(self.faces, items))
        return self.faces(simple) if isinstance(simple.type, t.WholeZone) else self.every_face

    def _passing(self, var: e.Var, test: e.Expr) -> range:
        match test:
            case e.And(left, right):
                return _overlap(self._passing(var, left), self._passing(var, right))
            case e.Member(e.Local(item), cards) | e.Compare("is", e.Local(item), cards):
                return self.faces(cards) if item is var else self.every_face
        return self.every_face
