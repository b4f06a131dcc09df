"""`choose`: listing the moves, waiting for one, and carrying it out."""

from __future__ import annotations

from collections.abc import Sequence

from ....grammar.base.words import listed, spaced
from ....grammar.model import statements as s
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import ONE, Expr
from ...core.program import ACTION_BITS, DECISION_LIMIT, DECLINE
from ...kernel import knowledge
from .. import flow
from ..actions.moves import Moves, MovesByAction
from ..writer import Writer, named
from . import effects
from .scopes import RoutineFrame


def list_moves(f: Writer, choice: s.Choose, moves: MovesByAction, player: Expr) -> Expr:
    count = f.local(0)
    for action in choice.actions:
        f.set(count, f.result_of(moves[action].lister, player, count))
    if choice.may:
        with f.when(count):
            f.store(count, DECLINE, "moves")
            f.set(count, ops.add(count, 1))
    return count


def choose(f: RoutineFrame, node: s.Choose) -> None:
    plan, player = f.plan, f.pin(f.scalar(node.player))
    is_private = node in plan.rules.secrecy.private
    if is_private:
        resume = f.result_of(flow.ANCHOR)
        with f.when(core.InMode("tracking")):
            f.call(knowledge.take_checkpoint, player, resume)
    count = list_moves(f, node, f.moves, player)
    with f.block() as done:
        with f.when(ops.negate(count)):
            if not node.may and not node.if_able:
                _fail_for_no_move(f, node, player)
            f.leave(done)
        if plan.has_private_choice and not is_private:
            with f.when(core.InMode("tracking")):
                f.call(knowledge.drop_others_checkpoint, player)
        f.store(layout.TO_MOVE, player)
        f.store(layout.CHOICE, plan.choices.setdefault(node, len(plan.choices)))
        code = f.result_of(flow.PAUSE, count)
        _count_decision(f, node)
        if node.may:
            with f.when(ops.op("==", code, DECLINE)):
                offered = listed([spaced(action.name) for action in node.actions], "or")
                words = [named("player", player), f" declines to {offered}."]
                f.tell("move", "declined", node.span, words, f.just(player) if is_private else None)
                f.leave(done)
        f.drop_checkpoint()
        _act(f, sorted((f.moves[x] for x in node.actions), key=lambda x: x.index), player, code)
        _test_endings(f, node, player)


def _fail_for_no_move(f: RoutineFrame, node: s.Choose, player: Expr) -> None:
    offered = listed([f"`{action.name}`" for action in node.actions], "or")
    words = [named("player", player), f" must choose {offered}, but has no legal move."]
    hint = "Write `if able` to skip the decision then, or offer something more."
    f.fail("no-move", node.span, words, hint)


def _count_decision(f: RoutineFrame, node: s.Choose) -> None:
    f.store(layout.DECISIONS, ops.add(ops.state(layout.DECISIONS), 1))
    with f.when(ops.op("<=", DECISION_LIMIT, ops.state(layout.DECISIONS))):
        message = f"The game has gone on for {DECISION_LIMIT:,} decisions without ending."
        f.fail("endless-game", node.span, [message], "Check that an ending can be reached.")


def _act(f: RoutineFrame, offered: Sequence[Moves], player: Expr, code: Expr) -> None:
    """A binary search for the action that a code belongs to."""
    if len(offered) == 1:
        effects.invoke(f, offered[0].action.routine, [player, code])
        return
    half = len(offered) // 2
    with f.aside() as earlier:
        _act(f, offered[:half], player, code)
    with f.aside() as later:
        _act(f, offered[half:], player, code)
    index = ops.op("&", code, (1 << ACTION_BITS) - 1)
    f.branch(ops.op("<", index, offered[half].index), earlier, later)


def _test_endings(f: RoutineFrame, node: s.Choose, player: Expr) -> None:
    """They are tested even if the action has ended its turn or round."""
    endings, routines = f.plan.rules.flow.after_action, [action.routine for action in node.actions]
    if endings.hooks.after:
        may_be_over = any(routine in f.plan.leaving for routine in routines)
        with f.when(ops.negate(ops.state(layout.ENDING)) if may_be_over else ONE):
            effects.invoke(f, endings, [player])
    f.unwind(endings, *routines)
