"""Made-up worlds agree with what the rules have disclosed, and nothing more is given away."""

import random
from collections import defaultdict
from contextlib import suppress

import nightdsl
import pytest
from nightdsl.interpreter.api.state import running
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.kernel.inference import reconcile
from nightdsl.interpreter.wasm import Driver, Export
from support import ROOT, game
from support.generated import trial


def value_of(state, name, owner, second):
    layout, places = state.game.program.layout, state.game.program.values
    [index] = (
        i
        for i, x in enumerate(places)
        if (x.name, x.owner, x.second.owner if x.second else None) == (name, owner, second)
    )
    return state.block[layout.value_at[index]]


def fleet(state, seat):
    cells = set()
    for ship, length in enumerate((2, 3, 3, 4, 5)):
        row, column = divmod(value_of(state, "stern", seat, ship), 10)
        north = value_of(state, "upright", seat, ship)
        cells |= {(column + i * (1 - north), row + i * north) for i in range(length)}
    return {f"{'abcdefghij'[column]}{row + 1}" for column, row in cells if max(column, row) < 10}


@pytest.mark.parametrize("seed", range(2))
def test_ships_lie_under_every_hit_and_no_miss(seed):
    state, dice, shots = game("battleship").start(seed), random.Random(seed), set()
    while len(shots) < 30:
        move = dice.choice(state.legal_moves())
        shots |= {move.args[0]} if (move.action, state.to_move) == ("fire", 0) else set()
        state.apply(move)
    worlds = [state.resample(0, each) for each in range(5)]
    hits = shots & fleet(state, 1)
    assert hits
    assert [shots & fleet(world, 1) for world in worlds] == [hits] * 5
    assert len({frozenset(fleet(world, 1)) for world in worlds}) == 5
    assert shots & fleet(worlds[0].resample(0, 9), 1) == hits


def test_a_search_believes_what_it_is_told():
    text = (ROOT / "tests/promises/games/tiny/told_colour.ngl").read_text(encoding="utf-8")
    text = text.replace("take turns once: choose wait", "choose guess").replace(
        "action wait",
        "flag right\naction guess(s in [red, blue]): right = shade of top of deck is s",
    )
    told = trial.load(
        text.replace("ending done", "ending good: player wins when right\nending bad")
    )
    for seed in range(12):
        state = told.start(seed)
        said = state.narration(0)
        guess = make_bots("search:20", told, seed)[0].choose(state).args[0]
        assert f"The top card is {guess}." in [event.text for event in said]


def test_a_secret_counter_that_the_rules_set_openly_is_known():
    text = """players 2
counter stash per player, 0 to 5000, seen by owner
action wait
play:
    for each player: stash = 7
    choose wait
ending done after game: nobody wins
"""
    state = trial.load(text).start(0)
    assert {value_of(state.resample(0, seed), "stash", 1, None) for seed in range(9)} == {7}


def test_nothing_is_disclosed_if_nobody_can_tell_whom_it_is_about():
    table = nightdsl.load(ROOT / "tests/promises/games/tiny/somebody_has_it.ngl")
    state = table.start(0)
    hands = {repr(state.resample(0, seed).view(None)["zones"]) for seed in range(20)}
    assert len(hands) == 2


def reconciling(_):
    return Driver({"reconcile": Export(reconcile)})


def check_evidence(table, games=12, steps=12):
    """The real world fits it, and seats that have been told the same hold the same. Counts both."""
    at, held, tested = table.program.layout.evidence_at, defaultdict(set), 0
    for seed in range(games):
        with suppress(nightdsl.RuleFailure):
            state, dice = table.start(seed), random.Random(seed % 2)
            for _ in range(steps):
                if state.is_over:
                    break
                for seat in range(table.players):
                    with running(state, reconciling) as runner:
                        assert runner.call("reconcile", seat, 0) == 0, (seed, seat)
                    tested += state.block[at] > 0
                    told = tuple(event.text for event in state.narration(seat))
                    kept = state.resample(seat, 1).block[at:].tobytes()
                    held[seat, state.to_move, told, repr(state.view(seat))].add(kept)
                state.apply(dice.choice(state.legal_moves()))
    assert all(len(kept) == 1 for kept in held.values())
    return tested


def disclosing(seeds):
    found = (trial.accepted(seed) for seed in seeds)
    return [(text, x) for text, x in filter(None, found) if x.program.layout.evidence_at]


@pytest.mark.parametrize("name", ["bluff", "hearts", "battleship"])
def test_the_evidence_in_a_bundled_game_is_true(name):
    assert check_evidence(game(name), games=3, steps=20)


def test_the_evidence_in_generated_games_is_true_and_gives_nothing_away():
    assert sum(check_evidence(table) for _, table in disclosing(range(60)))
