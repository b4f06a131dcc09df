"""The two engines offer the same moves, and reach the same block, after every move."""

import nightdsl
import pytest
from engine.lockstep import LANGUAGE_TESTS, Lockstep
from support import game, game_names, player_counts


@pytest.mark.parametrize("name", game_names())
def test_bundled_games(name):
    # Variants have other names, and so between them the player counts are covered.
    counts = player_counts(name)
    lockstep = Lockstep(game(name, counts[len(name) % len(counts)]).program)
    made = seed = 0
    while made < 100:
        moves, has_failed = lockstep.play(seed, most=200)
        assert moves and not has_failed
        made, seed = made + moves, seed + 1


@pytest.mark.parametrize("path", LANGUAGE_TESTS, ids=lambda path: path.stem)
def test_the_languages_own_games(path):
    lockstep = Lockstep(nightdsl.load(path).program)
    for seed in range(3):
        lockstep.play(seed, most=40)
