"""Which names must know where their cards lie, and which must keep up as cards move.

A name is *located* if its cards are moved or revealed, by it or by a name that it is passed to.
It is *tracked* if that can happen after any card has moved, or happen twice. A tracked name costs
an entry on the stack of `kernel.kept`. The usual `action play(card in hand): move card to table`
is located and not tracked, and costs nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.calls import CallGraph
from ...grammar.model.rules import Rules
from ...grammar.model.simplifying import simplified
from ...grammar.model.walking import inner_statements

_LOOPS = s.ForEach | s.RepeatTimes | s.RepeatUntil | s.RepeatRound | s.TakeTurns
# While the game waits for a decision, an example may move any card.
_DISTURBING = s.Move | s.Deal | s.Shuffle | s.Gather | s.Choose


class Tracking:
    def __init__(self, rules: Rules, graph: CallGraph) -> None:
        self._rules = rules
        self._this_cards = {text.params[1] for text in rules.flow.texts.values()}
        self.disturbance = graph.possibility(lambda node: isinstance(node, _DISTURBING))
        self.located: set[e.Var] = set()
        self.tracked: set[e.Var] = set()
        self._find_located(graph)
        self.follows_located = not self.located.isdisjoint(self._this_cards)
        for routine in graph.flow.routines:
            for trigger in routine.hooks.instead:
                self._walk([trigger], set(routine.params))
            own = [statement for _, body in routine.bodies for statement in body]
            self._walk([*routine.hooks.before, *own, *routine.hooks.after], set(routine.params))

    def _uses(self, node: e.Node) -> Iterator[tuple[e.Expr, Sequence[e.Var] | None]]:
        """Each value whose cards a statement needs to find: for itself, or to give to names."""
        match node:
            case s.Move(items):
                yield from ((item, None) for item in items)
            case (
                s.Deal(_, cards)
                | s.RevealCards(cards)
                | s.RevealAttribute(e.CardAttribute(_, cards))
            ):
                yield cards, None
            case s.Let(var, value) | s.ForEach(var, value):
                yield value, [var]
            case s.Call(routine, args):
                yield from ((arg, [var]) for var, arg in zip(routine.params, args, strict=True))
            case s.Follow(_, card):
                yield card, list(self._this_cards)

    def _names_behind(self, value: e.Expr) -> list[e.Var]:
        """The names whose very cards a value may be."""
        if t.kind_of(value.type) not in ("card", "combination"):
            return []
        match simplified(self._rules, value):
            case e.Local(var) if not isinstance(var.type, t.WholeZone | t.SetOf):
                return [var]
            case e.Required(inner) | e.CardsOf(inner) | e.First(inner):
                return self._names_behind(inner)
            case e.Filter(_, items) | e.Best(_, items) | e.Without(items):
                return self._names_behind(items)
            case e.Mapped(_, _, each):  # It is listed once for every item.
                return 2 * self._names_behind(each)
            case e.Conditional(_, then, otherwise):
                return [*self._names_behind(then), *self._names_behind(otherwise)]
            case e.Listing(items):
                return [var for item in items for var in self._names_behind(item)]
        return []

    def _find_located(self, graph: CallGraph) -> None:
        sources: dict[e.Var, list[e.Var]] = defaultdict(list)
        waiting: list[e.Var] = []
        for action in self._rules.actions:
            for param in action.legality.params:
                sources[param.var] += self._names_behind(param.choices)
        for own in graph.statements.values():
            for value, names in (use for node in own for use in self._uses(node)):
                behind = self._names_behind(value)
                if names is None:
                    waiting += behind
                for var in names or ():
                    sources[var] += behind
        while waiting:
            if (var := waiting.pop()) not in self.located:
                self.located.add(var)
                waiting += sources[var]
        # A parameter that is picked out of an earlier one shares its card for the whole action.
        for action in self._rules.actions:
            for param in action.legality.params:
                if param.var in self.located:
                    self.tracked.update(self._names_behind(param.choices))

    def _walk(self, nodes: Sequence[e.Node], fresh: set[e.Var]) -> None:
        """`fresh` are the names whose cards still lie where they were found, unused."""
        for node in nodes:
            for value, names in self._uses(node):
                if names is None or not self.located.isdisjoint(names):
                    for var in self._names_behind(value):
                        if var not in fresh:
                            self.tracked.add(var)
                        fresh.discard(var)
                if isinstance(node, s.Move):
                    fresh.clear()
            if isinstance(node, s.Let):
                fresh.add(node.var)
            elif isinstance(node, _LOOPS):
                self._walk(node.body, {node.var} if isinstance(node, s.ForEach) else set())
                if self.disturbance.during(node):
                    fresh.clear()
            elif isinstance(node, s.Choose):
                if isinstance(node, s.Ask):
                    self._walk(node.body, set(node.actions[0].routine.params))
                self._walk(node.otherwise, set())
            elif isinstance(node, s.If):
                other = set(fresh)
                self._walk(node.then, fresh)
                self._walk(node.otherwise, other)
                fresh &= other
            else:
                self._walk(inner_statements(node), fresh)
            if self.disturbance.at(node):
                fresh.clear()
