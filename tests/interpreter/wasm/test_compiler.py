"""A compiled game reaches the same block as its core does, evaluated with the kernel in Python."""

import nightdsl
import pytest
from nightdsl.interpreter.api.errors import RuleFailure, failure_diagnostic
from nightdsl.interpreter.api.events import split
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.bots.search_state import bot_fields
from nightdsl.interpreter.kernel.machine import Halted
from nightdsl.interpreter.wasm import Driver, Export, Instance, compile_module
from support import LANGUAGE_TESTS, ROOT, game, game_names, player_counts
from support.builds import Builds, play_game
from support.generated import trial


@pytest.mark.parametrize("name", game_names())
def test_bundled_games(name):
    # Variants have other names, and so between them the player counts are covered.
    counts = player_counts(name)
    builds = Builds(game(name, counts[len(name) % len(counts)]).program)
    made = seed = 0
    while made < 100:
        moves, has_failed = builds.play(seed, most=200)
        assert moves and not has_failed
        made, seed = made + moves, seed + 1


@pytest.mark.parametrize("path", LANGUAGE_TESTS, ids=lambda path: path.stem)
def test_the_languages_own_games(path):
    builds = Builds(nightdsl.load(path).program)
    for seed in range(3):
        moves, has_failed = builds.play(seed, most=40)
        assert moves and not has_failed


def test_generated_games():
    games = (game for _, game in filter(None, map(trial.accepted, range(100, 112))))
    each = [Builds(game.program, check_refusals=True) for game in games]
    results = [builds.play(seed, 30) for builds in each for seed in range(3)]
    moves, failures = map(sum, zip(*results, strict=True))
    assert moves > 150 and 0 < failures < 20


FAILURES = ("endless-loop", "no-ending", "no-move", "nothing-there", "out-of-range", "too-few")


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_is_the_same_error(name):
    failing = nightdsl.load(ROOT / "tests" / "diagnostics" / f"{name}.ngl")
    with pytest.raises(RuleFailure) as narrated:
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
    assert (failure_diagnostic(program, event),) == narrated.value.diagnostics
