"""Ending the game."""

from __future__ import annotations

from ....grammar.model import statements as s
from ...core import layout, ops
from ...core.nodes import Expr
from ..expressions import bitsets, sentences, sets
from ..expressions.frame import Item
from .scopes import RoutineFrame


def end_game(f: RoutineFrame, node: s.EndingTest) -> None:
    ending, alive = node.ending, sets.players_without(f, layout.ELIMINATED)
    f.drop_checkpoint()
    named = _ranked(f, node.who, alive) if isinstance(node.who, s.Ranking) else f.bits(node.who)[0]
    sides = _with_teams(f, f.pin(named))
    f.store(layout.WINNERS, ops.without(alive, sides) if ending.is_loss else sides)
    f.store(layout.ENDING, f.plan.rules.endings.index(ending) + 1)
    f.mark("ending", ending.name, ending.span, f"Ending `{ending.name}` applies.")
    if node.sentence and node.sentence.parts:
        f.tell("ending", "said", node.span, sentences.sentence(f, node.sentence))
    f.exit("game")


def _ranked(f: RoutineFrame, ranking: s.Ranking, alive: Expr) -> Expr:
    leaders, record = f.local(0), f.local(-(1 << 62))

    def visit(seat: Expr) -> None:
        f.name_item(ranking.player, Item(seat))
        key = f.pin(ops.op("*", f.scalar(ranking.key), 1 if ranking.extreme == "highest" else -1))
        with f.when(ops.op("<", record, key)):
            f.set(leaders, 0)
            f.set(record, key)
        f.set(leaders, ops.op("|", leaders, ops.op("<<", ops.op("==", record, key), seat)))

    bitsets.each_bit(f, ranking.span, [alive], f.plan.seats, visit)
    return _ranked(f, ranking.tie_break, leaders) if ranking.tie_break else leaders


def _with_teams(f: RoutineFrame, seats: Expr) -> Expr:
    teams = f.plan.rules.teams
    if len(set(teams)) == len(teams):
        return seats
    sides = [sum(1 << seat for seat, own in enumerate(teams) if own == team) for team in set(teams)]
    return ops.union(ops.select(ops.op("&", seats, side), side, 0) for side in sides)
