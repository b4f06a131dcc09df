"""Which routines set off which, and what can happen while each runs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable

from . import expressions as e
from . import statements as s
from .rules import Flow
from .walking import contents, statements


class CallGraph:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.statements = {r: list(statements(contents(r))) for r in flow.routines}
        self.callees = {
            routine: list(dict.fromkeys(c for node in own for c in self.set_off_by(node)))
            for routine, own in self.statements.items()
        }
        self._callers: dict[s.Routine, list[s.Routine]] = defaultdict(list)
        for routine, callees in self.callees.items():
            for callee in callees:
                self._callers[callee].append(routine)
        self.pauses = self.possibility(lambda node: isinstance(node, s.Choose))

    def set_off_by(self, node: e.Node) -> list[s.Routine]:
        """The routines that one statement may run, apart from those of statements inside it."""
        match node:
            case s.Call(routine):
                return [routine]
            case s.Follow():
                return list(dict.fromkeys(self.flow.texts.values()))
            case s.Choose(_, actions) if not isinstance(node, s.Ask):
                return [*(action.routine for action in actions), self.flow.after_action]
            case s.TakeTurns():
                return [self.flow.turn]
            case s.RepeatRound():
                return [self.flow.round]
        return []

    def with_callers(self, routines: Iterable[s.Routine]) -> set[s.Routine]:
        """These routines, and every one that can lead to them."""
        found = set(waiting := list(routines))
        while waiting:
            for caller in self._callers[waiting.pop()]:
                if caller not in found:
                    found.add(caller)
                    waiting.append(caller)
        return found

    def possibility(self, is_meant: Callable[[e.Node], bool]) -> Possibility:
        return Possibility(self, is_meant)


class Possibility:
    """Where a kind of statement may run: in a routine, or in the course of some statements."""

    def __init__(self, graph: CallGraph, is_meant: Callable[[e.Node], bool]) -> None:
        self._graph, self._is_meant = graph, is_meant
        direct = (routine for routine, own in graph.statements.items() if any(map(is_meant, own)))
        self.routines = graph.with_callers(direct)

    def __contains__(self, routine: s.Routine) -> bool:
        return routine in self.routines

    def at(self, node: e.Node) -> bool:
        """In one statement itself, or in what it calls, leaving out the statements inside it."""
        return self._is_meant(node) or not self.routines.isdisjoint(self._graph.set_off_by(node))

    def during(self, *nodes: e.Node) -> bool:
        return bool(self.routines) and any(map(self.at, statements(nodes)))
