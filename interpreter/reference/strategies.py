"""What a strategy leaves of the legal moves."""

from __future__ import annotations

from ...grammar.model.strategies import Match, Preference, Strategy
from .scope import Decision, Move, Scope


def preferred(scope: Scope, strategy: Strategy, decision: Decision) -> list[Move]:
    """Each line keeps the moves that it likes best, of those that the lines above have left."""
    moves = decision.legal_moves()
    for preference in strategy.preferences:
        if len(moves) > 1:
            likings = [_liking(scope, preference, decision, move) for move in moves]
            moves = [move for move, own in zip(moves, likings, strict=True) if own == max(likings)]
    return moves


def _liking(
    scope: Scope, preference: Preference, decision: Decision, move: Move
) -> tuple[bool, int]:
    for match in preference.matches:
        if (match.action, match.step) == (move.action, move.step):
            inside = _naming(scope, match, decision, move)
            if match.test is None or inside.value(match.test):
                return not preference.is_avoided, inside.value(match.key) if match.key else 0
    return preference.is_avoided, 0


def _naming(scope: Scope, match: Match, decision: Decision, move: Move) -> Scope:
    scope = scope.naming_all(list(decision.names), list(decision.names.values()))
    if match.thing:
        scope = scope.naming(match.thing, move.arguments[0])
    elif move.action and not move.step:
        scope = scope.naming_all([x.var for x in move.action.legality.singles], move.arguments)
    return scope.naming(match.player, decision.player)
