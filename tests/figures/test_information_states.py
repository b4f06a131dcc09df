"""Seats in poker can tell apart as many situations as game theory says: no more, and no fewer."""

from itertools import permutations

import pytest
from attrs import evolve
from support import game
from support.outside_figures import INFORMATION_STATES

DEALT = {"kuhn_poker": 2, "leduc_poker": 3}  # cards, from the top of the deck


def deals(name):
    (shuffle,) = game(name).start(0).history
    for top in permutations(sorted(shuffle.values), DEALT[name]):
        order = (*top, *(card for card in shuffle.values if card not in top))
        yield game(name).start(0, chance=lambda natural, order=order: evolve(natural, values=order))


@pytest.mark.parametrize("name", INFORMATION_STATES)
def test_information_states(name):
    moves_by_knowledge = {}
    waiting = list(deals(name))
    while waiting:
        state = waiting.pop()
        seat, moves = state.to_move, state.legal_moves()
        knowledge = repr(state.view(seat)), tuple(map(str, state.narration(seat)))
        assert moves_by_knowledge.setdefault(knowledge, moves) == moves
        for move in moves:
            child = state.copy()
            child.apply(move)
            if not child.is_over:
                waiting.append(child)
    assert len(moves_by_knowledge) == INFORMATION_STATES[name]
