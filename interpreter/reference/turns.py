"""`take turns`, rounds, and the order of play."""

from __future__ import annotations

from contextlib import suppress
from typing import assert_never

from ...grammar.model import statements as s
from .effects import with_triggers
from .scope import EndRound, EndTurn, Flow, GameOver, Scope
from .table import TurnOrder


def take_turns(scope: Scope, node: s.TakeTurns) -> Flow:
    """Afterwards `turn_player` is as it was before, unless the round or the game has been ended."""
    order = scope.table.order
    outer_player, is_inner_loop = order.turn_player, order.is_in_turn
    try:
        yield from _go_round_the_table(scope, node)
    except (EndRound, GameOver) as ended:
        if isinstance(ended, GameOver) or not is_inner_loop:
            outer_player = order.turn_player
        raise
    finally:
        order.turn_player, order.is_in_turn = outer_player, is_inner_loop


def _go_round_the_table(scope: Scope, node: s.TakeTurns) -> Flow:
    order = scope.table.order
    seat = scope.value(node.start)
    done: set[int] = set()  # With `once`: those who have had their turn, or missed it.
    while order.still_in - done:
        player, skipped = _whose_turn(order, seat, done, once=node.once)
        turn = scope.naming(node.player, player)
        if player is not None and node.until and turn.value(node.until):
            return
        order.skipping -= skipped
        order.given = None
        if player is None:
            return
        if node.once:
            done |= {player, *skipped}
        order.turn_player, order.is_in_turn = player, True
        yield from _watched(turn, scope.table.rules.flow.turn, player, node.body, EndTurn)
        seat = order.next_to(player)


def _whose_turn(
    order: TurnOrder, seat: int | None, done: set[int], *, once: bool
) -> tuple[int | None, set[int]]:
    """Who plays when the turn comes to `seat`, and whose skips are used up on the way."""
    if order.given is not None:  # `play_next` can give another turn to a player who is done.
        seat, done = order.given, done - {order.given}
    skipped: set[int] = set()
    while order.still_in - done and seat is not None:
        if seat in order.skipping - skipped - done:
            skipped.add(seat)
            if once:
                done = done | {seat}
        elif seat in order.still_in - done:
            return seat, skipped
        seat = order.next_to(seat)
    return None, skipped


def repeat_round(scope: Scope, node: s.RepeatRound) -> Flow:
    table, order = scope.table, scope.table.order
    while not (node.until and scope.value(node.until)):
        table.round += 1
        order.direction, order.out, order.skipping = 1, set(order.eliminated), set()
        if order.was_given_in_turn:  # One that was given between turns says who starts.
            order.given = None
        table.tell("round", table.round)
        player = scope.value(node.player)
        yield from _watched(scope, table.rules.flow.round, player, node.body, EndRound)


def _watched(
    scope: Scope, moment: s.Routine, player: int, body: s.Block, ended_by: type[Exception]
) -> Flow:
    """One turn or round. Ending it still runs its `after` triggers, unless one of those does so."""
    scope.effort.step()
    watching = scope.with_only(moment.params, [player])
    with suppress(ended_by):
        yield from with_triggers(watching, moment.hooks, scope.run(body), ended_by)


def change_order(scope: Scope, node: s.ChangeOrder) -> None:
    order, player = scope.table.order, scope.value(node.player)
    match node.change:
        case "reverse_order":
            order.direction = -order.direction
        case "skip_turn":
            order.skipping.add(player)
        case "play_next":
            order.given, order.was_given_in_turn = player, order.is_in_turn
        case "drop_out":
            order.out.add(player)
        case "eliminate":
            order.out.add(player)
            order.eliminated.add(player)
        case "rejoin":
            order.out.discard(player)
            order.eliminated.discard(player)
        case _:
            assert_never(node.change)
    scope.table.tell(node.change, *([] if node.change == "reverse_order" else [player]))
