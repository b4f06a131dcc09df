"""Bots, records and playtests, through the Python API."""

import json
import re

import nightdsl
import pytest
from support import ROOT

QUICK = {"games": 40, "bots": "random", "seed": 3}
FLAGS = "--games", 40, "--bots", "random", "--seed", 3, "--json"


def test_the_version_is_the_command_s(cli):
    assert cli("--version").out == f"nightdsl {nightdsl.__version__}\n"
    assert re.fullmatch(r"\d+\.\d+\.\d+", nightdsl.__version__)


def test_bots_play_as_they_do_in_run_and_the_record_is_the_game(cli, tmp_path):
    game = nightdsl.load("midsummer", players=3)
    state, bots = game.start(7), nightdsl.make_bots(game, "search:20", 7)
    while not state.is_over:
        state.apply(bots[state.to_move].choose(state))
    nightdsl.write_record(state, path := tmp_path / "a.record")
    words = "run", "midsummer", "--players", 3, "--seed", 7, "--bots", "search:20", "--json"
    ran, record = json.loads(cli(*words).out), nightdsl.read_record(path)
    assert record["moves"] == [{**move, "seconds": None} for move in ran["moves"]]
    assert (record["outcome"], nightdsl.replay(path).view(None)) == (ran["outcome"], ran["view"])
    assert json.loads(json.dumps(record)) == record
    with pytest.raises(nightdsl.FileError, match="After move"):
        nightdsl.replay(path, nightdsl.load("midsummer", 3, {"starting_points": 1}))


def test_an_unfinished_record_plays_on_with_the_same_luck(tmp_path):
    state = nightdsl.load("pig").start(1)
    state.apply("roll")
    nightdsl.write_record(state, tmp_path / "a.record")
    later = nightdsl.replay(tmp_path / "a.record")
    for each in (state, later):
        for _ in range(5):
            each.apply(each.legal_moves()[0])
    assert later.history == state.history


def test_a_record_is_never_of_a_made_up_world_or_over_another_file(tmp_path):
    state = nightdsl.load("kuhn_poker").start(1)
    (path := tmp_path / "thesis.txt").write_text("Mine")
    for wrong, target in ((state.resample(0).copy(), tmp_path / "a.record"), (state, path)):
        with pytest.raises(nightdsl.UsageError):
            nightdsl.write_record(wrong, target)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["Mine"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: nightdsl.simulate(
                "midsummer", players=3, options={"starting_points": 9}, **QUICK
            ),
            ["simulate", "midsummer", "--players", 3, "--set", "starting_points=9"],
        ),
        (
            lambda: nightdsl.compare("4mation", ["4mation-five", {"goal": 3}], **QUICK),
            ["compare", "4mation", "4mation-five", "goal=3"],
        ),
        (
            lambda: nightdsl.sweep("pig", {"goal": range(10, 12)}, aims=["decisions=9"], **QUICK),
            ["sweep", "pig", "--vary", "goal=10..11", "--aim", "decisions=9"],
        ),
        (
            lambda: nightdsl.balance("pig", only=["roll"], **QUICK),
            ["balance", "pig", "--only", "roll"],
        ),
    ],
    ids=["simulate", "compare", "sweep", "balance"],
)
def test_a_playtest_gives_what_its_command_prints(cli, capsys, call, words):
    found = call()
    assert capsys.readouterr() == ("", "")
    assert found == json.loads(cli(*words, *FLAGS).out)


def test_slips_are_refused():
    with pytest.raises(TypeError, match="gmes"):
        nightdsl.simulate("pig", gmes=3)
    for slip in (
        lambda: nightdsl.compare("4mation", "4mation-five"),
        lambda: nightdsl.sweep("pig", {"goal": [3]}),
        lambda: nightdsl.simulate("pig", jobs=0),
        lambda: nightdsl.simulate("pig", report=ROOT / "README.md"),
    ):
        with pytest.raises(nightdsl.UsageError):
            slip()
