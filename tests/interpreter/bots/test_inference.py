"""Made-up worlds agree with what a move has proved by being legal."""

import random

import nightdsl
import pytest
from support import game


def hand_of(state, seat):
    zones = state.view(None)["zones"]
    return next(x["cards"] for x in zones if (x["name"], x["owner"]) == ("hand", seat))


def suit(card):
    return card.split()[-1]


@pytest.mark.parametrize("seed", range(3))
def test_nobody_is_given_a_suit_that_they_did_not_follow(seed):
    state, dice, lacking, trick = game("hearts").start(seed), random.Random(seed), set(), []
    while not state.is_over:
        for viewer in range(4):
            world = state.resample(viewer, dice.getrandbits(32))
            assert not lacking & {(s, suit(card)) for s in range(4) for card in hand_of(world, s)}
        move = dice.choice(state.legal_moves())
        if move.action == "play":
            trick = [*trick[: len(trick) % 4], suit(move.args[0])]
            lacking |= {(state.to_move, trick[0])} if trick[-1] != trick[0] else set()
        state.apply(move)
    assert lacking


def test_an_argument_that_nobody_hears_proves_nothing(tmp_path):
    text = """players 2
cards chip:
    | value       |
    | each 1 to 4 |
pile deck, face down
zone hand per player, seen by owner
action deny(n in 1 to 4) "{sentence}":
    rule honest "You hold it.": no card in hand where value of card is n
play:
    move chip to deck
    shuffle deck
    deal 1 from deck to hand
    take turns once: choose deny
ending done after game: nobody wins
"""
    possible = {}
    for sentence in ("{player} has no {n}.", "{player} shrugs."):
        (tmp_path / "deny.ngl").write_text(text.replace("{sentence}", sentence), encoding="utf-8")
        state = nightdsl.load(tmp_path / "deny.ngl").start(1)
        state.apply(state.legal_moves()[0])
        possible[sentence] = len({hand_of(state.resample(1, seed), 0)[0] for seed in range(50)})
    assert list(possible.values()) == [3, 4]
