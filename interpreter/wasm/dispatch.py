"""Recognising a loop that does nothing but pick the next case to run, as `advance` does.

Where a case names its successor, the encoder can jump straight there, provided that it lies ahead.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from attrs import frozen

from ..core import nodes as core
from ..core import walking
from ..core.nodes import Assign, Body, Break, Const, Local, Stmt


@frozen
class Dispatch:
    index: Local
    again: int  # A `Break` with this label goes on to the case that `index` names.
    cases: tuple[Body, ...]

    def jump(self, first: Stmt, second: Stmt) -> int | None:
        """The case that two statements in a row lead to, if they lead to a fixed one."""
        if type(second) is Break and second.label == self.again:
            match first:
                case Assign(self.index, Const(case)):
                    return case
        return None

    def order(self) -> list[int]:
        """The cases in reverse postorder, in which only the jumps that close a loop go back."""
        finished: list[int] = []
        seen: set[int] = set()
        trail = [(-1, iter(range(len(self.cases))))]
        while trail:
            case = next((case for case in trail[-1][1] if case not in seen), None)
            if case is None:
                finished.append(trail.pop()[0])
            else:
                seen.add(case)
                trail.append((case, self._successors(self.cases[case])))
        return finished[-2::-1]

    def private_variables(self, function: Body) -> list[list[int]]:
        """By case, the variables that nothing else uses. Cases can share places for them.

        Compiling to machine code takes memory in proportion to variables times branches.
        """
        uses = [walking.mentions(case) for case in self.cases]
        everywhere = walking.mentions(function)
        return [[slot for slot in used if used[slot] == everywhere[slot]] for used in uses]

    def _successors(self, body: Body) -> Iterator[int]:
        for inner in (
            body,
            *(b for node in walking.statements(body) for b in walking.bodies(node)),
        ):
            for pair in pairwise(inner):
                if (case := self.jump(*pair)) is not None and 0 <= case < len(self.cases):
                    yield case


def find_dispatch(loop: core.Loop) -> Dispatch | None:
    match loop.body:
        case [core.Block(again, [core.Switch(Local() as index, cases)])]:
            return Dispatch(index, again, cases)
    return None
