"""Each .ngl file here shows one behaviour of the language, with its expectations as examples."""

import random
from pathlib import Path

import nightdsl
import pytest
from nightdsl.interpreter.verify.examples import run_examples
from support import game_names, rulebook

FILES = sorted(Path(__file__).parent.glob("*.ngl"))


@pytest.mark.parametrize("name", [*map(str, FILES), *game_names()], ids=lambda n: Path(n).stem)
def test_examples_pass(name):
    results = list(run_examples(rulebook(name)))
    assert [str(result.failure) for result in results if result.failure] == []
    assert results or rulebook(name).changes


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_plays_to_its_end_at_every_player_count(path):
    players = nightdsl.load(path).rules.players
    for count in range(players.least, players.most + 1):
        state, chooser = nightdsl.load(path, count).start(count), random.Random(count)
        while not state.is_over:
            state.apply(chooser.choice(state.legal_moves()).text)
        assert state.outcome.ending


@pytest.mark.parametrize(
    "step",
    [
        "expect 1 is count(players)",
        "expect 2 moves",
        "expect ending done",
        'do "fly"',
        'allow "go 1"',
        'refuse "go 2"',
        'refuse "go 1" by other',
        'refuse "nonsense"',
        "skip until false",
        "choose go",
    ],
)
def test_each_kind_of_step_can_fail(tmp_path, step):
    path = tmp_path / "game.ngl"
    path.write_text(
        "players 2\naction go(n in 1 to 2):\n"
        '    rule two "Two.": n is 2\n    rule other "Other.": n > 0\n'
        "play: choose go\nending done after game: nobody wins\n"
        f'example "It":\n    {step}\n'
    )
    (result,) = run_examples(rulebook(str(path)))
    assert (result.failure.name, result.failure.span.line) == ("example-failed", 8)
