"""Reversing, skipping and dropping out, beside a model of the manual's words, at every count."""

import random

import pytest
from promises.tables import watched


def next_in(seat, step, seats, out):
    """Those who are out are not offered the turn, so a skip that they owe is still owed."""
    circle = [(seat + step * distance) % seats for distance in range(1, seats + 1)]
    return next((other for other in circle if other not in out), seat)


def expected_seats(seats):
    """Yields each seat that should move, and is sent the action and the seat that it named."""
    expelled = set()
    for round_ in range(3):
        seat, step, out, skipped = round_ % seats, 1, set(expelled), set()
        for _ in range(12):
            if len(out) == seats:
                break
            while seat in out | skipped:
                skipped.discard(seat)
                seat = next_in(seat, step, seats, out)
            action, who = yield seat
            step *= -1 if action == "reverse" else 1
            if action == "skip":
                skipped.add(who)
            if action in ("drop", "expel"):
                out.add(who)
            if action == "expel":
                expelled.add(who)
            if action == "invite":
                out.discard(who)
                expelled.discard(who)
            seat = who if action == "call" else next_in(seat, step, seats, out)
    yield -1


def check_turn_order(seats):
    game, emptied = watched("musical_chairs", seats), 0
    for seed in range(25):
        state, model, dice = game.start(seed), expected_seats(seats), random.Random(seed)
        assert state.to_move == next(model)
        while not state.is_over:
            action = dice.choice(sorted({move.action for move in state.legal_moves()}))
            move = dice.choice([move for move in state.legal_moves() if move.action == action])
            state.apply(move)
            who = game.seat_names.index(move.args[0]) if move.args else None
            assert state.to_move == model.send((action, who)), state.history
        emptied += len(state.history) < 36
    assert emptied or seats > 4, "no round ran out of players"


@pytest.mark.parametrize("seats", range(1, 7))
def test_the_order_of_play(seats):
    check_turn_order(seats)
