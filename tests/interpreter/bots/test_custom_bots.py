"""Users' own Python bots, in each command that seats bots."""

import gc
import json
import re
import sys
import textwrap
from pathlib import Path

import pytest
from nightdsl.interpreter.api.state import Played, State
from nightdsl.interpreter.bots.custom import Decision
from nightdsl.interpreter.records.reader import read_record
from support import ROOT, game


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def write_bot(body, before=""):
    choose = f"class Bot:\n    def choose(self, decision):\n{textwrap.indent(body, ' ' * 8)}\n"
    Path("mybot.py").write_text(before + choose)
    return "mybot.py:Bot"


def test_run_seats_it_and_its_printing_stays_out_of_the_results(cli):
    Path("helper_of_mybot.py").write_text("LAST = -1")
    spec = write_bot(
        "print('thinking')\nreturn decision.legal_moves()[LAST]",
        "from helper_of_mybot import LAST\n",
    )
    result = cli("run", "tic_tac_toe", "--bots", spec, "--json")
    assert [move["move"] for move in json.loads(result.out)["moves"]][:2] == ["mark c3", "mark b3"]
    assert result.err.startswith("thinking\n")


def test_play_seats_it_and_resumes_only_when_it_is_named_again(cli):
    spec = write_bot("return str(decision.legal_moves()[0])")
    out = cli("play", "tic_tac_toe", "--bots", spec, stdin="b2\n").out
    again = out.rpartition("To carry on: nightdsl ")[2].split()
    assert again == ["play", "--resume", "tic_tac_toe.record", "--bots", spec]
    cli(*again, stdin="c3\n")
    assert read_record("tic_tac_toe.record").steps[1::2] == (
        Played(1, "mark a1"),
        Played(1, "mark b1"),
    )


def test_simulate_seats_it(cli):
    spec = write_bot("return decision.legal_moves()[0]")
    result = cli("simulate", "tic_tac_toe", "--bots", spec, "--games", 6, "--json")
    report = json.loads(result.out)  # Taking the first free cell wins for X on the seventh move.
    assert (report["wins"], report["decisions"]["mean"]) == ([6, 0], 7)
    result = cli("simulate", "tic_tac_toe", "--bots", write_bot("return 'a1'"), "--games", 6)
    assert result.code == 1 and "chose `a1`" in result.err


def test_the_same_seed_gives_the_same_game(cli):
    spec = write_bot(
        "world = decision.resample()\n"
        "return decision.random.choice(world.legal_moves()[world.seed % 2 - 1:])"
    )
    games = [cli("run", "4mation", "--bots", spec, "--seed", s, "--json").out for s in (1, 1, 2)]
    first, again, other = (json.loads(each)["moves"] for each in games)
    assert first == again != other


def test_a_decision_holds_nothing_that_its_seat_does_not_know():
    state = game("midsummer").start(1)
    for _ in range(6):
        state.apply(state.legal_moves()[0])
    seat, twin = state.to_move, state.resample(state.to_move, 99)
    decision, twins = Decision(state, 7), Decision(twin, 7)
    assert state.view(None) != twin.view(None)
    assert decision.view() == twins.view() == state.view(seat)
    assert decision.narration() == twins.narration() != []
    assert decision.legal_moves() == state.legal_moves()
    assert decision.resample().block == twins.resample().block != decision.resample().block

    reached, waiting = {}, [vars(decision)]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict | list | tuple | State) and id(each) not in reached:
            reached[id(each)] = each
            waiting += gc.get_referents(each)
    [world] = (each for each in reached.values() if isinstance(each, State))
    assert world.view(None) != state.view(None) and world.history == []


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", r"seed 4, failed.\n.*mybot.py\", line 3, in choose(.|\n)*ZeroDivision"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return 'a1'", r"playing Pink .* chose `a1`.* That space is taken. \(rule `free`\)"),
        ("return decision.game.start().legal_moves()[0]", "chose `place a1`.* taken"),
        ("pass", "returned None"),
        ("return 3", "returned a value of type `int`"),
    ],
)
def test_a_bot_that_goes_wrong_is_named_with_its_own_lines(cli, body, message):
    result = cli("run", "4mation", "--seed", 4, "--bots", write_bot(body))
    assert result.code == 1 and "The bot `mybot.py:Bot`" in result.err
    assert re.search(message, result.err)
    assert "custom.py" not in result.err and "contextlib" not in result.err


@pytest.mark.parametrize(
    ("spec", "before", "code", "message"),
    [
        ("other.py:Bot", "", 2, "There is no file called `other.py`"),
        ("mybot.py", "", 2, "Try `mybot.py:Bot`"),
        ("mybot.py:bot", "", 2, "Did you mean `Bot`?"),
        ("mybot.py:three", "three = 3\n", 2, "`three` in `mybot.py` is not a bot"),
        ("mybot.py:Bot", "def broken(:\n", 1, "SyntaxError"),
        ("mybot.py:Bot", "import not_installed\n", 1, "No module named 'not_installed'"),
        (
            "mybot.py:Needy",
            "class Needy:\n    def __init__(self, x): pass\n    def choose(self, d): pass\n",
            1,
            "It is given no arguments.",
        ),
    ],
)
def test_a_bot_that_cannot_be_seated_is_explained(cli, spec, before, code, message):
    write_bot("pass", before)
    result = cli("run", "4mation", "--bots", spec)
    assert (result.code, result.out) == (code, "")
    assert message in result.err


def test_the_manuals_samples_run(cli):
    page = (ROOT / "docs/research.md").read_text(encoding="utf-8")
    bot, loop = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    Path("mybot.py").write_text(bot)
    result = cli("run", "tic_tac_toe", "--bots", "mybot.py:Bot,random", "--seed", 1)
    assert result.code == 0 and "X wins." in result.out
    pytest.importorskip("pettingzoo")
    exec(loop, names := {})
    assert names["env"].agents == [] and names["reward"] in (-1, 1)
