"""`choose`: listing the moves, waiting for one, and carrying it out."""

from __future__ import annotations

from collections.abc import Sequence

from ....grammar.base.words import listed
from ....grammar.model import statements as s
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import ONE, ZERO, Expr
from ...core.program import DECISION_LIMIT, DECLINE
from ...kernel import knowledge
from .. import flow
from ..actions.moves import Moves, MovesByAction, action_of
from ..expressions import lists, sentences
from ..writer import Writer, named, number
from . import arguments, effects
from .scopes import RoutineFrame


def list_moves(f: Writer, choice: s.Choose, moves: MovesByAction, player: Expr) -> Expr:
    count = f.local(0)
    for action in choice.actions:
        f.set(count, f.result_of(moves[action].lister, player, count))
    if choice.may:
        with f.when(ONE if choice in f.plan.rules.secrecy.always_asked else count):
            f.store(count, DECLINE, "moves")
            f.set(count, ops.add(count, 1))
    return count


def on_offer(moves: MovesByAction, node: s.Choose) -> list[Moves]:
    return sorted((moves[action] for action in node.actions), key=lambda x: x.index)


def choose(f: RoutineFrame, node: s.Choose, then_leave: int | None = None) -> None:
    """`then_leave` is a block to leave if a move is made."""
    player, first = f.pin(f.scalar(node.player)), f.moves[node.actions[0]]
    with f.block() as done:
        with f.block() as no_move:
            code = decide(f, node, player, no_move, is_needed=not node.may and not node.if_able)
            if node.may:
                with f.when(ops.op("==", code, DECLINE)):
                    decline(f, node, player)
                    f.leave(no_move)
            carry_out(f, node, player, code, keeps_captures=False)
            if not isinstance(node, s.Ask):
                test_endings(f, node, player)
            f.leave(done if then_leave is None else then_leave)
        capture(f, first, is_held=False)
        f.run(node.otherwise)


def decide(f: RoutineFrame, node: s.Choose, player: Expr, no_move: int, *, is_needed: bool) -> Expr:
    """The code of the player's move. If they have none, it fails or leaves the block `no_move`."""
    plan, offered = f.plan, on_offer(f.moves, node)
    is_private = node in plan.rules.secrecy.private
    has_picks = any(each.pick for each in offered)
    resume = f.result_of(flow.ANCHOR) if is_private or has_picks else ZERO
    if is_private:
        _take_checkpoint(f, player, resume)
    capture(f, offered[0], is_held=True)
    count = list_moves(f, node, f.moves, player)
    with f.when(ops.negate(count)):
        if is_needed:
            _fail_for_no_move(f, node, player)
        f.leave(no_move)
    if plan.has_private_choice and not is_private:
        with f.when(core.InMode("tracking")):
            f.call(knowledge.drop_others_checkpoint, player)
    if has_picks:
        _take_checkpoint(f, player, resume)
    f.store(layout.TO_MOVE, player)
    code = _wait_for_move(f, node, offered, player, count)
    _count_decision(f, node)
    return code


def carry_out(
    f: RoutineFrame, node: s.Choose, player: Expr, code: Expr, *, keeps_captures: bool
) -> None:
    offered = on_offer(f.moves, node)
    f.drop_checkpoint()
    if not isinstance(node, s.Ask):
        _act(f, offered, player, code)
        return
    with lists.keeping(f):
        arguments.begin(f, offered[0], player, code, pauses=f.plan.graph.pauses.during(*node.body))
        if not keeps_captures:
            capture(f, offered[0], is_held=False)
        f.run(node.body)


def _take_checkpoint(f: RoutineFrame, player: Expr, resume: Expr) -> None:
    with f.when(core.InMode("tracking")):
        f.call(knowledge.take_checkpoint, player, resume)


def capture(f: RoutineFrame, moves: Moves, *, is_held: bool) -> None:
    """Put in the block the names that a choice uses, or wipe them from it."""
    for var, places in moves.captured.items():
        for at, part in zip(places, f.bound[var], strict=False):
            f.store(at, part if is_held else 0)


def _wait_for_move(
    f: RoutineFrame, node: s.Choose, offered: Sequence[Moves], player: Expr, count: Expr
) -> Expr:
    """Returns the move's code. Any things that it picks are left in the block."""
    first = offered[0]
    if question := first.action.question:
        f.bound[first.action.legality.player] = (player,)
        f.tell("question", "asked", question.span, sentences.sentence(f, question), f.just(player))
    elif own := node.question:
        f.tell("question", "asked", own.span, sentences.sentence(f, own), f.just(player))
    if node in f.repeats:
        made, wanted = f.repeats[node]
        with f.when(core.InMode("narrating")), f.when(ops.op("<", 1, wanted)):
            words = [number(ops.add(made, 1)), " of ", number(wanted)]
            f.emit("repeat", node.span, words, f.just(player))
    if question and first.pick and not node.may:  # The only move would be to start picking.
        code = f.local(first.index)
        arguments.pick_in_steps(f, first, player, code, must_ask=True)
        return code
    f.store(layout.CHOICE, f.plan.choices.setdefault(node, len(f.plan.choices)))
    code = f.result_of(flow.PAUSE, count)
    for each in offered:
        if each.pick:
            with f.when(each.has_code(code)):
                arguments.pick_in_steps(f, each, player, code, must_ask=False)
    return code


def decline(f: RoutineFrame, node: s.Choose, player: Expr) -> None:
    is_private = node in f.plan.rules.secrecy.private
    offered = listed([f.plan.rules.label(action.name) for action in node.actions], "or")
    is_pick = isinstance(node, s.Ask) and node.actions[0].legality.params
    words = [
        named("player", player),
        " chooses nothing." if is_pick else f" declines to {offered}.",
    ]
    f.tell("move", "declined", node.span, words, f.just(player) if is_private else None)
    if not is_private:
        f.drop_checkpoint()


def _fail_for_no_move(f: RoutineFrame, node: s.Choose, player: Expr) -> None:
    offered = listed([f"`{action.name}`" for action in node.actions], "or")
    if isinstance(node, s.Ask) and node.actions[0].legality.params:
        offered = f"`{node.actions[0].legality.params[0].var.name}`"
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
        if offered[0].action in f.plan.rules.secrecy.proofs:
            with f.when(core.InMode("tracking")):
                f.call(offered[0].prover, player, code)
        effects.invoke(f, offered[0].action.routine, [player, code])
        return
    half = len(offered) // 2
    with f.aside() as earlier:
        _act(f, offered[:half], player, code)
    with f.aside() as later:
        _act(f, offered[half:], player, code)
    f.branch(ops.op("<", action_of(code), offered[half].index), earlier, later)


def test_endings(f: RoutineFrame, node: s.Choose, player: Expr) -> None:
    """Endings are tested even if the action has ended its turn or round."""
    endings, routines = f.plan.rules.flow.after_action, [action.routine for action in node.actions]
    if endings.hooks.after:
        may_be_over = any(routine in f.plan.leaving for routine in routines)
        with f.when(ops.negate(ops.state(layout.ENDING)) if may_be_over else ONE):
            effects.invoke(f, endings, [player])
    f.unwind(endings, *routines)
