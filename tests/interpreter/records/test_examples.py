"""Any position can be saved as an example, and an example can say how chance falls."""

import pytest
from nightdsl.grammar.loading.files import find_game
from nightdsl.grammar.loading.loader import load_rulebook
from nightdsl.interpreter.records.examples import example_text
from nightdsl.interpreter.verify.examples import example_state
from support import ROOT, game
from support.browser_tabs import bots_play

GIVEN = ROOT / "tests" / "language" / "given_chance.ngl"


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("midsummer", 40),
        ("jailbreak", 30),
        ("4am", 20),
        ("dice", 9),
        ("draft", 5),
        ("bluff", 25),
        ("backgammon", 8),
        ("kuhn_poker", 9),
    ],
)
def test_the_example_reaches_the_same_position(cli, tmp_path, name, moves):
    state = bots_play(game(name).start(5), moves)
    text = example_text('The "same"', state, {})
    (path := tmp_path / "a.ngl").write_text(
        f"{find_game(name)[0].read_text('utf-8')}\n{text}", "utf-8"
    )
    assert example_state(load_rulebook(path), 'The "same"').view(None) == state.view(None)
    assert cli("fmt", "--check", path).code == 0


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ('given "roll die": "7"', "`die` cannot give 7 here"),
        ('given "roll dice": "1"', "It decided `shuffle deck` and `roll die`"),
        ('given "shuffle deck": "Kng"', "Did you mean `King`"),
        ('given "throw die": "1"', "a shuffle, a roll or a blind draw"),
    ],
)
def test_chance_that_cannot_be_fails_the_example(cli, tmp_path, step, words):
    example = f'example "Wrong":\n    {step}\n    do "throw"\n'
    (path := tmp_path / "a.ngl").write_text(GIVEN.read_text("utf-8") + example, "utf-8")
    result = cli("test", path)
    assert (result.code, words in result.err) == (1, True)


def test_the_wrong_winner_is_named_as_the_game_spells_it(cli, tmp_path):
    rules = find_game("tic_tac_toe")[0].read_text("utf-8")
    (path := tmp_path / "a.ngl").write_text(rules.replace(", X wins", ", O wins"), "utf-8")
    assert "O should have won, but X did." in cli("test", path).err
