"""Every bundled game and variant keeps every promise, at every player count."""

import random

import pytest
from promises import checks
from promises.tables import is_variant, random_run, seeds, tables, watched

# Random play never gets as far as a meld in one, and in the other a pick follows it. OpenSpiel
# judges their combinations instead.
UNLAID = ("gin_rummy", "dou_dizhu")


@pytest.mark.parametrize(("name", "players"), tables())
def test_promises(name, players, monkeypatch):
    # The kernel runs as plain Python here, where a full search for a world would take hours.
    monkeypatch.setattr("nightdsl.interpreter.api.state.MOST_TESTS", 100)
    game = watched(name, players)
    work = dict.fromkeys(checks.PROMISES, 0)
    for seed in seeds(name, players):
        print("seed", seed)  # shown on failure
        run = random_run(game, seed, 50 if is_variant(name) else 130)
        for promise in checks.PROMISES:
            work[promise] += promise(run, random.Random(seed)) or 0
    assert work[checks.secrets_stay_secret] or not game.has_secrets, "no twin lasted a move"
    assert work[checks.combinations_are_complete] or not game.rules.combinations or name in UNLAID
