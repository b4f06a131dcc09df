"""`take turns`, rounds, and the order of play."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import assert_never

from ...grammar.model import statements as s
from .effects import with_triggers
from .scope import EndRound, EndTurn, Flow, GameOver, Scope
from .table import TurnOrder


def take_turns(scope: Scope, node: s.TakeTurns) -> Flow:
    """Round the table from a seat, until `until` holds or nobody is left.

    Skips, `play_next` and the direction belong to the table, so an inner loop shares them.
    """
    order = scope.table.order
    seat = scope.value(node.start)
    had_turn: set[int] = set()  # Only `once` keeps count. A turn that is missed has been had.
    with _giving_the_turn_back(order):
        while order.still_in - had_turn:
            player, skipped = _whose_turn(order, seat, had_turn, once=node.once)
            if player is None:  # All who were left have missed their turn.
                order.use_up(skipped)
                return
            turn = scope.naming(node.player, player)
            if node.until and turn.value(node.until):
                return
            order.use_up(skipped)
            if node.once:
                had_turn |= {player, *skipped}
            order.turn_player = player
            yield from _turn_or_round(turn, scope.table.rules.flow.turn, player, node.body, EndTurn)
            seat = order.next_to(player)


def _whose_turn(
    order: TurnOrder, seat: int | None, had_turn: set[int], *, once: bool
) -> tuple[int | None, set[int]]:
    """Who would play if the turn came to `seat`, and who would miss theirs on the way."""
    if order.plays_next is not None:  # They play even if they have had their one turn.
        seat, had_turn = order.plays_next, had_turn - {order.plays_next}
    waiting, must_skip = order.still_in - had_turn, order.skipping - had_turn
    skipped: set[int] = set()
    while waiting and seat is not None:
        if seat in must_skip - skipped:
            skipped.add(seat)
            if once:
                waiting.discard(seat)
        elif seat in waiting:
            return seat, skipped
        seat = order.next_to(seat)
    return None, skipped


@contextmanager
def _giving_the_turn_back(order: TurnOrder) -> Iterator[None]:
    """After a `take turns`, `turn_player` is as it was before. There are two exceptions.

    An ending leaves it as it is. `end round` leaves it as the outermost loop has it.
    """
    player_afterwards, was_in_turn = order.turn_player, order.is_in_turn
    order.is_in_turn = True
    try:
        yield
    except (GameOver, EndRound) as ended:
        if isinstance(ended, GameOver) or not was_in_turn:
            player_afterwards = order.turn_player
        raise
    finally:
        order.turn_player, order.is_in_turn = player_afterwards, was_in_turn


def repeat_round(scope: Scope, node: s.RepeatRound) -> Flow:
    table, order = scope.table, scope.table.order
    while not (node.until and scope.value(node.until)):
        table.round += 1
        order.direction, order.out, order.skipping = 1, set(order.eliminated), set()
        if order.was_named_in_turn:  # A `play_next` from between turns says who starts.
            order.plays_next = None
        table.tell("round", table.round)
        player = scope.value(node.player)
        yield from _turn_or_round(scope, table.rules.flow.round, player, node.body, EndRound)


def _turn_or_round(
    scope: Scope, moment: s.Routine, player: int, body: s.Block, ended_by: type[Exception]
) -> Flow:
    """Ending it goes on to its `after` triggers. Ending it in one of those skips the rest."""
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
            order.plays_next, order.was_named_in_turn = player, order.is_in_turn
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
