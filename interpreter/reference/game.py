"""Starting a game, and making moves in it."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from attrs import frozen

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model.rules import ExampleStep, Rules
from ...grammar.model.strategies import Strategy
from . import effects, examples, expressions, statements, strategies
from .chance import Chance
from .effort import Effort, GaveUp
from .scope import (
    Decision,
    EndRound,
    EndTurn,
    Failure,
    Flow,
    GameOver,
    Move,
    Scope,
    Value,
)
from .table import Table


@frozen
class _Scope(Scope):
    def value(self, node: e.Expr) -> Value:
        return expressions.evaluate(self, node)

    def run(self, block: s.Block) -> Flow:
        return statements.run(self, block)


class ReferenceGame:
    """Any method may raise `Failure` or `GaveUp`, and the game then cannot go on."""

    def __init__(self, rules: Rules, chance: Chance) -> None:
        self.table = Table(rules)
        self.effort = Effort()
        self.decision: Decision | None = None  # what the game is waiting for
        self.result: GameOver | None = None
        self._scope = _Scope(self.table, chance, self.effort)
        self._flow = self._play()

    def _play(self) -> Flow:
        play = self.table.rules.flow.play
        with suppress(EndTurn, EndRound):  # There was none under way.
            yield from effects.run(self._scope, play, [0])
        raise Failure("no-ending", play.span)

    def start(self) -> None:
        """Play as far as the first decision, as the first seat."""
        self._advance(self._flow, None)

    def legal_moves(self) -> list[Move]:
        return self.decision.legal_moves() if self.decision else []

    def preferred_moves(self, strategy: Strategy) -> list[Move]:
        return strategies.preferred(self._scope, strategy, self.decision) if self.decision else []

    def apply(self, move: Move) -> None:
        """Make a legal move, and play on to the next decision."""
        self._advance(self._flow, move)

    def value(self, node: e.Expr, player: int) -> Value:
        """The score, the hint, or a value in an example."""
        return self._scope.naming(self.table.rules.player, player).for_sentence(node)

    def give(self, step: ExampleStep, already_set: Collection[int]) -> None:
        """See `examples`."""
        player = self.decision.player if self.decision else self.table.order.turn_player
        scope = self._scope.naming(self.table.rules.player, player)
        zone, *wanted = map(scope.snapshot, step.values)
        examples.give(self.table, zone, wanted, already_set, step.node.span)

    def interrupt(self, statement: s.Routine) -> None:
        """Run a statement of an example, as the player to move, who then has still to move."""
        assert self.decision is not None
        try:
            self._advance(effects.run(self._scope, statement, [self.decision.player]), None)
        except (EndTurn, EndRound):  # It runs beside the game, so no turn or round is its own.
            raise Failure("no-ending", statement.span) from None

    def _advance(self, flow: Flow, move: Move | None) -> None:
        try:
            self.decision = next(flow, self.decision) if move is None else flow.send(move)
        except GameOver as result:
            self.decision, self.result = None, result
        except RecursionError:
            raise GaveUp from None
