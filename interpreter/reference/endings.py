"""Who wins."""

from __future__ import annotations

from typing import NoReturn

from ...grammar.model import statements as s
from .scope import GameOver, Scope


def end_game(scope: Scope, node: s.EndingTest) -> NoReturn:
    """Teams win and lose together. When some lose, all the rest win but the eliminated."""
    table, teams = scope.table, scope.table.rules.teams
    contenders = set(range(table.rules.seats)) - table.order.eliminated
    if isinstance(node.who, s.Ranking):
        named = _leaders(scope, node.who, contenders)
    else:
        named = set(scope.items(node.who))
    sides = {seat for seat, team in enumerate(teams) if any(teams[x] == team for x in named)}
    if node.sentence and node.sentence.parts:
        table.tell("said", *map(scope.for_sentence, node.sentence.gaps))
    raise GameOver(node.ending, contenders - sides if node.ending.is_loss else sides)


def _leaders(scope: Scope, ranking: s.Ranking, contenders: set[int]) -> set[int]:
    """All who tie for the highest, or the lowest, and then in each tie-break."""
    key = {x: scope.naming(ranking.player, x).value(ranking.key) for x in sorted(contenders)}
    best = (max if ranking.extreme == "highest" else min)(key.values(), default=0)
    tied = {seat for seat in contenders if key[seat] == best}
    return _leaders(scope, ranking.tie_break, tied) if ranking.tie_break else tied
