"""A routine that is being written, and the ways out of its blocks.

`end turn`, `end round` and an ending may have to leave several routines. They set the LEAVING
register and return, and each caller goes on leaving until one has the scope that was meant.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from attrs import frozen

from ....grammar.model import statements as s
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import Expr
from ...kernel import knowledge
from ..actions.moves import MovesByAction
from ..expressions.dispatch import ExpressionWriter
from ..expressions.lists import keeping
from ..plan import Plan

Exit: TypeAlias = Literal["stop", "turn", "round", "game"]
LEVELS: dict[Exit, int] = {"turn": 1, "round": 2, "game": 3}  # values of the LEAVING register


@frozen
class _Scope:
    ended_by: Exit | None  # None is the whole routine.
    label: int


@frozen
class _Turns:
    """A `take turns`, with the registers as they were before it."""

    turn: Expr
    in_turn: Expr


class RoutineFrame(ExpressionWriter):
    moves: MovesByAction

    def __init__(self, plan: Plan, name: str, params: int, rule: str = "") -> None:
        super().__init__(plan, name, params, rule)
        # Of a decision that is repeated: how often it has been made, and how often it will be.
        self.repeats: dict[s.Choose, tuple[Expr, Expr]] = {}
        self._scopes: list[_Scope | _Turns | Callable[[], None]] = []

    @abstractmethod
    def run(self, block: s.Block) -> None: ...

    @contextmanager
    def scope(self, ended_by: Exit | None) -> Iterator[None]:
        with keeping(self), self.block() as label:
            self._scopes.append(_Scope(ended_by, label))
            yield
            self._scopes.pop()

    @contextmanager
    def taking_turns(self) -> Iterator[None]:
        before = _Turns(self.local(ops.state(layout.TURN)), self.local(ops.state(layout.IN_TURN)))
        self._scopes.append(before)
        self.store(layout.IN_TURN, 1)
        yield
        self._scopes.pop()
        self._restore(before, "stop")

    @contextmanager
    def tidying(self, tidy: Callable[[], None]) -> Iterator[None]:
        """`tidy` writes what must be done on any way out but an ending."""
        self._scopes.append(tidy)
        yield
        self._scopes.pop()
        tidy()

    def _restore(self, before: _Turns, exit_: Exit) -> None:
        if exit_ == "stop":
            self.store(layout.TURN, before.turn)
        elif exit_ == "round":  # The outermost loop leaves the round's last turn on record.
            self.store(layout.TURN, ops.select(before.in_turn, before.turn, ops.state(layout.TURN)))
        self.store(layout.IN_TURN, before.in_turn)

    def exit(self, exit_: Exit, *, is_under_way: bool = False) -> None:
        """`is_under_way` is whether LEAVING has been set for it already."""
        for scope in reversed(self._scopes):
            if isinstance(scope, _Turns):
                self._restore(scope, exit_)
            elif not isinstance(scope, _Scope):
                scope()
            elif scope.ended_by in (exit_, None):
                is_caught = scope.ended_by is not None
                if is_caught == is_under_way:
                    self.store(layout.LEAVING, 0 if is_caught else LEVELS[exit_])
                self.leave(scope.label)
                return

    def unwind(self, *called: s.Routine) -> None:
        """After a call, finish leaving whatever it has ended."""
        if not any(routine in self.plan.leaving for routine in called):
            return
        with self.when(ops.state(layout.LEAVING)):
            for exit_ in ("turn", "round"):
                if exit_ in self.plan.exits and len(self._scopes) > 1:
                    with self.when(ops.op("==", ops.state(layout.LEAVING), LEVELS[exit_])):
                        self.exit(exit_, is_under_way=True)
            self.leave(next(x.label for x in self._scopes if isinstance(x, _Scope)))

    def drop_checkpoint(self) -> None:
        """Something is about to happen that everyone will know of."""
        if self.plan.has_private_choice:
            with self.when(core.InMode("tracking")):
                self.call(knowledge.drop_checkpoint)
