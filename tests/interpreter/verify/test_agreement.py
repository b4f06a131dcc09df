"""The two engines offer the same moves, and reach the same block, after every move."""

import nightdsl
import pytest
from nightdsl.interpreter.api.errors import RuleFailure, failure_diagnostic
from nightdsl.interpreter.api.events import split
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.bots.search_state import bot_fields
from nightdsl.interpreter.kernel.machine import Halted
from nightdsl.interpreter.wasm import Driver, Export, Instance, compile_module
from support import ROOT, game, game_names, player_counts
from support.generated_games import generated_game
from support.lockstep import LANGUAGE_TESTS, Lockstep, play_game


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


def check_generated_game(seed, folder):
    """How many moves were made, and how many games failed."""
    path = folder / f"game{seed}.ngl"
    path.write_text(generated_game(seed), encoding="utf-8")
    lockstep = Lockstep(nightdsl.load(path).program, check_refusals=True)
    return [sum(column) for column in zip(*(lockstep.play(i, 30) for i in range(3)), strict=True)]


def test_generated_games(tmp_path):
    results = [check_generated_game(seed, tmp_path) for seed in range(10)]
    moves, failures = map(sum, zip(*results, strict=True))
    assert moves > 300 and 0 < failures < 20


FAILURES = ("endless-loop", "no-ending", "no-move", "nothing-there", "out-of-range", "too-few")


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_is_the_same_error(name):
    failing = nightdsl.load(ROOT / "tests" / "diagnostics" / f"{name}.ngl")
    with pytest.raises(RuleFailure) as interpreted:
        state, bots = failing.start(1), make_bots("random", failing, 1)
        while not state.is_over:
            state.apply(bots[state.to_move].choose(state))
    program = failing.program
    engine = Instance(
        compile_module(program, Driver({"play": Export(play_game)}, bot_fields(program)))
    )
    with pytest.raises(Halted):
        engine.call("play", 1, 0)
    [event] = split(program, engine.take_events())
    assert (failure_diagnostic(program, event),) == interpreted.value.diagnostics
