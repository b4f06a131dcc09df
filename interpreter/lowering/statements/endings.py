"""Ending the game."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ...core import layout, ops
from ...core.nodes import Expr, InMode
from ..expressions import bitsets, sentences, sets
from ..expressions.frame import Item
from ..writer import unsaid
from .scopes import RoutineFrame


def end_game(f: RoutineFrame, node: s.EndingTest) -> None:
    ending, alive = node.ending, sets.players_without(f, layout.ELIMINATED)
    f.drop_checkpoint()
    named = _ranked(f, node.who, alive) if isinstance(node.who, s.Ranking) else f.bits(node.who)[0]
    sides = _with_teams(f, f.pin(named))
    f.store(layout.WINNERS, ops.without(alive, sides) if ending.is_loss else sides)
    f.store(layout.ENDING, f.plan.rules.endings.index(ending) + 1)
    f.mark("ending", ending.name, ending.span, f"Ending `{ending.name}` applies.")
    if node.when and f.plan.rules.board:
        with f.when(InMode("narrating")), f.observing():
            _highlight(f, f.simple(node.when))
    if node.sentence and node.sentence.parts:
        f.tell("ending", "said", node.span, sentences.sentence(f, node.sentence))
    f.exit("game")


def _highlight(f: RoutineFrame, holds: e.Expr) -> None:
    """Point out the line, or the chain of cells, that a condition has found."""
    match holds:
        case e.And(left, right):
            _highlight(f, left)
            _highlight(f, right)
        case e.HasLine(_, length, cells):
            f.emit(
                "highlight",
                holds.span,
                [sentences.gap(f, cells), unsaid(length)],
                f.places.everyone,
            )
        case e.HasAny(e.Filter(_, items) as found) if t.kind_of(items.type) == "cell":
            cells = items if isinstance(items, e.Reach) else found
            f.emit("highlight", holds.span, [sentences.gap(f, cells), unsaid(0)], f.places.everyone)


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
