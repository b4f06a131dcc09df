import json
import shlex
from pathlib import Path

import pytest
from nightdsl.interpreter.records.reader import read_record


def test_the_rulebooks_own_hand_of_14_is_impossible(cli):
    result = cli("check", "midsummer", "--set", "five_player_hand=14", "--games", 1)
    assert result.code == 1
    assert "70 cards are needed, and 50 exist" in result.err
    assert "with 5 players" in result.err
    assert result.err.count("error[") == 1


def test_a_sound_game(cli, duel):
    summary = "duel.ngl: no faults found. Played 2,000 trial games with 2 and 3 players.\n"
    assert cli("check", "duel.ngl") == (0, summary, "")


def test_a_rare_fault_is_found_with_a_command_that_shows_it(cli, duel):
    # Only a hand of 1, 2 and 3 is stuck at once: one deal in 84.
    duel("value of card >= least", "value of card >= 4 or any shown")
    (report,) = json.loads(cli("check", "duel.ngl", "--json").out)["files"]
    (fault,) = report["diagnostics"]
    assert (fault["name"], fault["player_counts"]) == ("no-move", [2, 3])
    assert fault["repeat"]["moves"] == 0
    assert 30 < fault["games"] < 90  # 5 seats in 2,000 games: 60 are expected
    shown = cli(*shlex.split(fault["repeat"]["command"])[1:])
    assert shown.code == 1
    assert fault["message"] in shown.err


def test_endless_loops_use_up_the_trials_work(cli, duel):
    duel("shuffle deck", "repeat until false: shuffle deck")
    (report,) = json.loads(cli("check", "duel.ngl", "--json").out)["files"]
    (fault,) = report["diagnostics"]
    assert (fault["name"], fault["games"]) == ("endless-loop", 40)


def test_each_finding_is_given_once_for_all_player_counts(cli, duel):
    warned = cli("check", duel("counter die", "counter spare\ncounter die"), "--games", 0)
    assert (warned.code, warned.err.count("warning[unused]")) == (0, 1)
    wrong = cli("check", duel("shuffle deck", "shuffle dekc"))
    assert (wrong.code, wrong.err.count("error[")) == (1, 1)


def test_a_mistake_in_an_example_is_found_without_running_it(cli, duel):
    result = cli("check", duel("9 + die", "9 + dye"), "--games", 0)
    assert (result.code, result.err.count("error[unknown-name]")) == (1, 1)


@pytest.mark.parametrize("words", [("check", "--games", 0), ("test",)])
def test_a_folder_is_its_games_and_one_fault_does_not_hide_the_rest(cli, duel, words):
    duel("shuffle deck", "shuffle deck deck", "broken.ngl")
    Path("library.ngl").write_text("let two = 2\n")
    result = cli(*words, ".", "--json")
    files = [(each["file"], each["ok"]) for each in json.loads(result.out)["files"]]
    assert (result.code, files) == (1, [("broken.ngl", False), ("duel.ngl", True)])


def test_examples_pass_and_fail(cli, duel):
    assert cli("test", "duel.ngl") == (0, "duel.ngl: 1 example passed.\n", "")
    result = cli("test", duel("card + die", "card"))
    assert (result.code, result.out) == (1, "duel.ngl: 1 of 1 example failed.\n")
    assert "Showing scores the card and the die" in result.err


def test_a_variant_is_told_which_examples_it_changed_and_passes(cli, duel):
    Path("v.ngl").write_text('variant "V" of "duel.ngl"\nrule r after show: points += 1\n')
    result = cli("test", "duel.ngl", "--with", "v.ngl")
    assert result.code == 0
    assert "0 of 1. These no longer do:\n    Showing scores" in result.out


@pytest.fixture
def records(cli, duel):
    Path("games").mkdir()
    Path("games/notes.txt").write_text("Not a record.")
    for seed, name in enumerate(["a.record", "b.txt"], 1):
        cli("run", "duel.ngl", "--seed", seed, "--bots", "random", "--record", f"games/{name}")
    return ("test", "duel.ngl", "--records", "games")


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("ending done", "ending over", "kept 4 of its 4 moves."),
        ("count(hand) > 1", "count(hand) > 0", "kept 4 of its 4 moves, and bots played the rest."),
        ("count(hand) > 1", "count(hand) > 2", "kept 2 of its 4 moves."),
        ("card >= least", "card >= 0 and (player is seat(1) or card is first(hand))", "kept 1 of"),
    ],
)
def test_updating_accepts_a_change(cli, duel, records, old, new, kept):
    assert cli(*records) == (0, "duel.ngl: 1 example passed and 2 records agreed.\n", "")
    before = read_record("games/a.record")
    duel(old, new)
    failed = cli(*records)
    assert (failed.code, read_record("games/a.record")) == (1, before)
    assert "--update" in failed.err

    updated = cli(*records, "--update")
    assert updated.code == 0
    assert f"Updated games/a.record: {kept}" in updated.out
    assert read_record("games/a.record").steps[:3] == before.steps[:3]
    assert cli(*records).code == cli("replay", "games/a.record").code == 0


def test_updating_leaves_alone_what_it_cannot_mend(cli, duel, records):
    Path("games/c.record").write_text("nightdsl rec")
    before = {path: path.read_bytes() for path in Path("games").iterdir()}
    duel("count(hand) > 1", "count(hand) >= 0")
    result = cli(*records, "--update")
    assert (result.code, "3 of 3 records failed" in result.out) == (1, True)
    assert {path: path.read_bytes() for path in Path("games").iterdir()} == before


def test_updating_never_runs_a_bot_that_a_record_names(cli, duel, records):
    Path("bot.py").write_text("open('ran', 'w').close()")
    path = Path("games/a.record")
    path.write_text(path.read_text().replace("bots: random", "bots: bot.py:Bot"))
    duel("count(hand) > 1", "count(hand) > 0")
    assert cli(*records, "--update").code == 0
    assert (read_record(path).moves, Path("ran").exists()) == (6, False)


def test_updating_never_turns_a_record_into_another_game(cli, records):
    before = Path("games/a.record").read_bytes()
    result = cli("test", "4mation", "--records", "games", "--update")
    assert (result.code, Path("games/a.record").read_bytes()) == (1, before)
    assert "is a record of Duel" in result.err
