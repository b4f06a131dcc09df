"""`liking`: how well a line of a strategy likes a move."""

from __future__ import annotations

from ...grammar.model.strategies import Match
from ...grammar.model.types import NUMBER_LIMIT
from ..core import layout, ops
from ..core.program import DECLINE
from .actions.moves import MovesByAction, action_of, field_of
from .actions.steps import begun
from .expressions.dispatch import ExpressionWriter
from .expressions.frame import Frame, Item
from .plan import Plan
from .writer import Writer


def write_liking(plan: Plan, by_action: MovesByAction) -> None:
    """(line, code) -> a number that is higher for a better move.

    The lines of all the strategies are numbered in one sequence.
    """
    f = Writer(plan, "liking", 2)
    line, code = f.params
    index = f.local(action_of(code))
    preferences = [each for strategy in plan.rules.strategies for each in strategy.preferences]
    for number, preference in enumerate(preferences):
        with f.when(ops.op("==", line, number)):
            for match in preference.matches:
                with f.when(ops.op("==", index, _action_index(by_action, match))):
                    judge = _write_judge(plan, by_action, match)
                    rank = f.result_of(judge, ops.state(layout.TO_MOVE), code)
                    f.store(layout.STEPS, 0)
                    f.give(ops.negate(rank) if preference.is_avoided else rank)
            f.give(int(preference.is_avoided))
    f.publish()


def _action_index(by_action: MovesByAction, match: Match) -> int:
    if match.action is None:
        return DECLINE
    moves = by_action[match.action]
    return {None: moves.index, "pick": moves.steps, "done": moves.done}[match.step]


def _write_judge(plan: Plan, by_action: MovesByAction, match: Match) -> str:
    """(player, code) -> 0 if the move is not matched, and otherwise its rank, from 1."""
    f: Frame
    job = f"judge {len(plan.functions)} of"
    if match.action is None or match.step == "done":
        f = ExpressionWriter(plan, job, 2, "strategy")
        f.bound[match.player] = (f.params[0],)
    else:
        moves = by_action[match.action]
        f = moves.writer(job)
        moves.name_arguments(f, f.pin(begun(f)) if match.thing else f.params[1])
        if match.thing:
            f.name_item(match.thing, Item(field_of(f, f.params[1], moves.thing)))
    if match.test:
        with f.when(ops.negate(f.scalar(match.test))):
            f.give(0)
    f.give(ops.add(f.scalar(match.key), NUMBER_LIMIT + 1) if match.key else 1)
    return f.publish()
