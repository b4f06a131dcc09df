"""Turns, rounds and the order of play."""

from __future__ import annotations

from typing import assert_never

from ....grammar.model import statements as s
from ...core import layout, ops
from ...core.nodes import ZERO, Expr, InMode, Local
from ...kernel import turns
from ..expressions import scalars
from ..writer import named, number
from . import effects
from .scopes import RoutineFrame


def take_turns(f: RoutineFrame, node: s.TakeTurns) -> None:
    seat, done = f.local(f.scalar(node.start)), f.local(0)
    f.bound[node.player] = (seat,)
    is_bounded = node.once and not f.plan.changes_order
    with f.taking_turns(), f.loop(node.span, f.plan.seats + 1 if is_bounded else None) as label:
        if f.plan.changes_order:
            _find_turn(f, node, seat, done, label)
        else:
            f.leave(label, ops.bit(done, seat) if node.once else ZERO)
            _test_until(f, node, label)
        if node.once:
            f.set(done, ops.op("|", done, ops.op("<<", 1, seat)))
        f.store(layout.TURN, seat)
        effects.moment(f, "turn", seat, node.body)
        is_given = ops.op("<=", 0, ops.state(layout.NEXT)) if f.plan.changes_order else ZERO
        with f.when(ops.negate(is_given)):
            f.set(seat, scalars.beside(f, seat, 1))


def _test_until(f: RoutineFrame, node: s.TakeTurns | s.RepeatRound, label: int) -> None:
    if node.until is not None:
        f.leave(label, f.scalar(node.until))


def _find_turn(f: RoutineFrame, node: s.TakeTurns, seat: Local, done: Local, label: int) -> None:
    found = f.result_of(turns.find_turn, seat, done if node.once else 0, int(node.once))
    f.set(seat, ops.add(ops.op("&", found, turns.SEAT_MASK), -1))
    with f.when(ops.op("<=", 0, seat)):
        _test_until(f, node, label)
    f.call(turns.begin_turn, found)
    f.leave(label, ops.op("<", seat, 0))
    if node.once:
        f.set(done, ops.op("|", done, ops.op(">>", found, turns.MISSED_SHIFT)))


def repeat_round(f: RoutineFrame, node: s.RepeatRound) -> None:
    with f.loop(node.span, None) as label:
        _test_until(f, node, label)
        f.drop_checkpoint()
        f.store(layout.ROUND, ops.add(ops.state(layout.ROUND), 1))
        if f.plan.changes_order:
            f.store(layout.OUT, ops.state(layout.ELIMINATED))
            f.store(layout.SKIPPED, 0)
            f.store(layout.DIRECTION, 1)
            f.store(
                layout.NEXT, ops.select(ops.state(layout.NEXT_LAPSES), -1, ops.state(layout.NEXT))
            )
        f.tell("round", "round", node.span, ["Round ", number(ops.state(layout.ROUND))])
        effects.moment(f, "round", f.pin(f.scalar(node.player)), node.body)
        if f.plan.rules.score_is_public:
            with f.when(InMode("narrating")):
                for seat in range(f.plan.seats):
                    f.call("score_parts", seat)


def change_order(f: RoutineFrame, node: s.ChangeOrder) -> None:
    seat: Expr = f.pin(f.scalar(node.player))
    change, span, bit, who = node.change, node.span, ops.op("<<", 1, seat), named("player", seat)

    def add_to(*registers: int) -> None:
        for register in registers:
            f.store(register, ops.op("|", ops.state(register), bit))

    match change:
        case "reverse_order":
            f.store(layout.DIRECTION, ops.op("-", 0, ops.state(layout.DIRECTION)))
            f.tell("detail", change, span, ["The order of play is reversed."])
        case "skip_turn":
            add_to(layout.SKIPPED)
            f.tell("detail", change, span, [who, " will miss a turn."])
        case "play_next":
            f.store(layout.NEXT, seat)
            f.store(layout.NEXT_LAPSES, ops.state(layout.IN_TURN))
            f.tell("note", change, span, [who, " has the next turn."])
        case "drop_out":
            add_to(layout.OUT)
            f.tell("detail", change, span, [who, " takes no more turns."])
        case "eliminate":
            add_to(layout.OUT, layout.ELIMINATED)
            f.tell("detail", change, span, [who, " is out of the game."])
        case "rejoin":
            for register in (layout.OUT, layout.ELIMINATED):
                f.store(register, ops.without(ops.state(register), bit))
            f.tell("detail", change, span, [who, " is back in."])
        case _:
            assert_never(change)
