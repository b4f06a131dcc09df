"""`anyone may choose` and `everyone at once`. `kernel.sealed` has the places of sealed moves."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ....grammar.model import statements as s
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import ZERO, Const, Expr
from ...core.program import ACTION_BITS, DECLINE
from ...kernel import chance, picks, sealed
from ..actions import steps
from ..actions.announcements import announce_sealed
from ..actions.moves import MovesByAction
from ..plan import Plan
from ..writer import Writer, named
from . import decisions, effects
from .scopes import RoutineFrame


def poll(f: RoutineFrame, node: s.Poll) -> None:
    last, players = f.local(f.scalar(node.last)), f.local(f.bits(node.players)[0])

    @contextmanager
    def each_player(*, may_ask_again: bool = False) -> Iterator[Expr]:
        """With `may_ask_again`, it goes round once more for the seats of `Layout.ask_again_at`."""
        seats = f.plan.seats
        turns = seats * (1 + may_ask_again)
        with f.counting(node.span, 1, Const(turns + 1), turns) as offset:
            seat = f.local(ops.op("%", ops.add(last, offset), seats))
            f.bound[node.var] = (seat,)
            is_due = ops.bit(players, seat)
            if may_ask_again:
                is_again = ops.bit(ops.state(f.plan.ask_again_at), seat)
                is_due = ops.op("&", is_due, ops.op("|", ops.op("<=", offset, seats), is_again))
            with f.when(is_due):
                yield seat

    if not node.is_at_once:
        with f.block() as taken:
            with each_player():
                decisions.choose(f, node.choice, taken)
            f.run(node.otherwise)
        return

    def tidy() -> None:
        f.call(sealed.forget, f.plan.sealed_at[node])
        decisions.capture(f, f.moves[node.choice.actions[0]], is_held=False)

    with f.tidying(tidy):
        with each_player(may_ask_again=True) as seat:
            _seal(f, node, seat)
            f.call(sealed.note_asked, seat)
        with each_player() as seat:
            _unseal(f, node, seat)
    if not isinstance(node.choice, s.Ask) and f.plan.rules.flow.after_action.hooks.after:
        with each_player() as seat:
            effects.invoke(f, f.plan.rules.flow.after_action, [seat])
            f.unwind(f.plan.rules.flow.after_action)


def _seal(f: RoutineFrame, node: s.Poll, seat: Expr) -> None:
    choice = node.choice
    with f.block() as no_move:
        is_needed = not choice.may and not choice.if_able
        code = decisions.decide(f, choice, seat, no_move, is_needed=is_needed)
        f.drop_checkpoint()
        who = named("player", seat)
        with f.when(core.InMode("narrating")):
            for moves in decisions.on_offer(f.moves, choice):
                with f.when(moves.has_code(code)):
                    announce_sealed(f, moves, seat, code)
        with f.when(ops.op("==", code, DECLINE) if choice.may else ZERO):
            f.tell("move", "sealed", node.span, [who, " has chosen to decline."], f.just(seat))
        f.tell("move", "sealed", node.span, [who, " has chosen."], f.all_but(f.just(seat)))
        f.call(sealed.seal, f.plan.sealed_at[node], seat, code)
        f.store(layout.CHOICE, 0)  # It would show whether the move had a pick.


def _unseal(f: RoutineFrame, node: s.Poll, seat: Expr) -> None:
    choice = node.choice
    code = f.result_of(sealed.unseal, f.plan.sealed_at[node], seat)
    with f.block() as done:
        f.leave(done, ops.op("<", code, 0))
        with f.when(code), f.when(ops.negate(_is_still_legal(f, choice, seat, code))):
            f.call(sealed.drop_picked)
            f.set(code, 0)  # The paused flow must keep no move that nobody has heard of.
            f.set(code, decisions.decide(f, choice, seat, done, is_needed=False))
        with f.when(ops.op("==", code, DECLINE) if choice.may else ZERO):
            decisions.decline(f, choice, seat)
            f.leave(done)
        decisions.carry_out(f, choice, seat, code, keeps_captures=True)
        if not isinstance(choice, s.Ask) and any(
            x.routine in f.plan.leaving for x in choice.actions
        ):
            with f.when(ops.state(layout.LEAVING)):
                decisions.test_endings(f, choice, seat)


def _is_still_legal(f: RoutineFrame, choice: s.Choose, seat: Expr, code: Expr) -> Expr:
    is_legal = f.result_of(sealed.is_listed, code, decisions.list_moves(f, choice, f.moves, seat))
    for moves in decisions.on_offer(f.moves, choice):
        if moves.pick:
            with f.when(ops.op("&", is_legal, moves.has_code(code))):
                f.set(is_legal, f.result_of(steps.write_pick_judge(moves), seat, code))
    return is_legal


def write_reseal(plan: Plan, by_action: MovesByAction) -> None:
    """(viewer): for a resample, put a random legal move in place of each other seat's."""
    f = Writer(plan, "reseal", 1)
    for node, at in plan.sealed_at.items():
        with f.when(ops.state(layout.ENDING)):
            f.call(sealed.forget, at)
        with f.counting(node.span, 0, Const(plan.seats), plan.seats) as seat:
            is_hidden = ops.op("!=", seat, f.params[0])
            with f.when(ops.op("&", is_hidden, f.result_of(sealed.is_sealed, at, seat))):
                f.call(sealed.set_aside_picked, at, seat)
                code = _random_move(f, node.choice, by_action, seat)
                f.call(sealed.take_back_picked, at, seat, code)
    f.store(layout.STEPS, 0)
    f.publish()


def _random_move(f: Writer, choice: s.Choose, by_action: MovesByAction, seat: Expr) -> Expr:
    """If the seat has no legal move this gives `NO_MOVE`, so that it will be asked again."""

    def one_of(count: Expr) -> Expr:
        return core.Load("moves", f.result_of(chance.below, count))

    code, count = f.local(sealed.NO_MOVE), decisions.list_moves(f, choice, by_action, seat)
    with f.when(count):
        f.set(code, one_of(count))
    for moves in decisions.on_offer(by_action, choice):
        if moves.pick:
            with f.when(moves.has_code(code)), f.loop(choice.span, 1) as label:
                step = f.local(one_of(f.result_of(moves.step_lister, seat, code)))
                f.leave(label, ops.op("==", step, moves.done))
                f.call(picks.add_picked, ops.op(">>", step, ACTION_BITS))
    return code
