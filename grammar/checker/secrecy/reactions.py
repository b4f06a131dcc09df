"""Warning where being asked to move would itself show something hidden."""

from __future__ import annotations

from collections.abc import Sequence

from ...model import expressions as e
from ...model import statements as st
from ...model.calls import CallGraph
from ...model.walking import contents, inner_statements
from ..context import Context

_PUBLIC = st.Say | st.Move | st.Deal | st.Assign | st.PieceStatement | st.ChangeOrder
_SHOWING = st.RevealCards | st.Clue | st.RevealValue | st.GoodsStatement


class Reactions:
    def __init__(self, c: Context, graph: CallGraph) -> None:
        self.c, self.graph = c, graph

    def warn_of_reaction(self, choice: st.Choose) -> None:
        """A player is asked out of turn, and only if their hand allows a move."""
        hint = "To give nothing away, write `anyone in ... may choose`, which always asks."
        self._warn(choice, hint)

    def warn_of_branches(self, branches: Sequence[Sequence[e.Node]]) -> None:
        """Something hidden decides which of these branches runs."""
        for branch in branches:
            if not self.graph.pauses.during(*branch):
                continue
            if isinstance(choice := self._first_decision(branch, set()), st.Choose):
                hint = "Make the test a rule of the action. If all may know, `say` so first."
                self._warn(choice, hint)

    def _warn(self, choice: st.Choose, hint: str) -> None:
        message = "Being asked here depends on hidden cards, and everyone sees who is asked."
        self.c.warn("telling-choice", choice.span, message, hint)

    def _first_decision(self, nodes: Sequence[e.Node], seen: set[st.Routine]) -> st.Choose | bool:
        """The first decision that can come before the other players notice anything.

        If there is none, it returns whether they are sure to notice something.
        """
        for node in nodes:
            if isinstance(node, st.Choose):
                return node
            if isinstance(node, _PUBLIC | _SHOWING):
                return True
            callees = [callee for callee in self.graph.set_off_by(node) if callee not in seen]
            seen.update(callees)
            parts: list[Sequence[e.Node]] = [inner_statements(node), *map(contents, callees)]
            if isinstance(node, st.If):
                parts = [node.then, node.otherwise]
            is_sure_to_run = isinstance(node, st.AsPlayer) or (
                isinstance(node, st.Call) and not node.routine.hooks.instead
            )
            for part in parts:
                found = self._first_decision(part, seen)
                if isinstance(found, st.Choose) or (found and is_sure_to_run):
                    return found
        return False
