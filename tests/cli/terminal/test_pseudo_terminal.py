"""`nightdsl play` in a real pseudo-terminal, as a person meets it."""

import os
import re
import signal
from pathlib import Path

import pytest
from nightdsl.interpreter.records.reader import read_record
from support import NIGHTDSL, game, restore_signals

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="pexpect has no terminal on Windows")

CLEAR_SCROLLBACK = "\x1b[3J"
UP = "\x1b[A"


@pytest.fixture
def terminal():
    children = []

    def start(*arguments, term="xterm", **environment):
        # Nothing here would answer prompt-toolkit's question of where the cursor is.
        environment |= {"TERM": term, "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"}
        inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        child = pexpect.spawn(
            NIGHTDSL[0],
            [*NIGHTDSL[1:], "play", *arguments],
            env=inherited | environment,
            encoding="utf-8",
            dimensions=(40, 100),
            timeout=60,
            preexec_fn=restore_signals,
        )
        child.delaybeforesend = None
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def enter(child, prompt, text):
    """Returns what was shown before the prompt."""
    child.expect_exact("\x1b[?2004h")  # prompt-toolkit has begun to read a new line
    shown = child.before
    child.expect_exact(prompt)
    child.send(text + "\r")
    return shown


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.before


@pytest.mark.parametrize("name", ["4mation", "midsummer", "jailbreak", "4am"])
def test_a_whole_game(terminal, cli, name):
    shorter = {"midsummer": "starting_points=5", "jailbreak": "rounds=1", "4am": "picks=1"}
    settings = ["--set", shorter[name]] if name in shorter else []
    child = terminal(name, "--seed", "2", "--players", "2", "--bots", "random", *settings)
    while child.expect_exact(["\x1b[?2004h", "To see it again"]) == 0:
        child.send(re.findall(r"\x1b\[36m *(\d+)\)", child.before)[0] + "\r")
    finish(child)
    assert child.exitstatus == 0
    assert read_record(f"{name}.record").result is not None
    assert cli("replay", f"{name}.record").code == 0


def test_tab_completes_a_move(terminal):
    child = terminal("midsummer", "--seed", "3", "--bots", "random")
    child.expect_exact("Player 1>")
    child.send("tit")
    child.expect_exact("lay Titania Titania as pair of 7")
    child.send("\t\r")
    child.expect_exact("lays Titania Titania")
    child.expect_exact("\x1b[?2004h")
    child.sendeof()
    assert "--resume midsummer.record" in finish(child)
    assert child.exitstatus == 0


@pytest.mark.parametrize("how", ["ctrl-c", "SIGHUP", "SIGKILL"])
def test_a_game_survives_its_process(terminal, play, how):
    child = terminal("4mation", "--seed", "3", "--bots", "random")
    enter(child, "Blue>", "d4")
    child.expect_exact("\x1b[?2004h")
    if how == "ctrl-c":
        child.sendintr()
        assert "--resume 4mation.record" in finish(child)
        assert child.exitstatus == 130
    else:
        child.kill(getattr(signal, how))
        finish(child)
    play("--resume", "4mation.record", typed=["1"])
    play("4mation", "--save", "unbroken", typed=["d4", "1"])
    assert Path("4mation.record").read_text() == Path("unbroken").read_text()


def test_ctrl_c_stops_a_bot_that_is_thinking(terminal):
    child = terminal("midsummer", "--seed", "3", "--bots", "search:1000000")
    enter(child, "Player 1>", "1")
    child.expect_exact("lays Bottom Bottom")
    child.sendintr()
    assert "The game is saved." in finish(child)
    assert (child.exitstatus, read_record("midsummer.record").moves) == (130, 1)


def test_two_people_never_see_each_others_cards(terminal):
    zones = game("kuhn_poker").start(3).view(None)["zones"]
    first, second = ({*zone["cards"]} for zone in zones if zone["name"] == "hand")

    def cards(shown):
        return set(re.findall("Jack|Queen|King", shown))

    child = terminal("kuhn_poker", "--seed", "3", "--as", "all")
    assert cards(enter(child, "Pass the screen to Player 1", "")) == set()
    # With one Enter too many, which must not answer the question that comes next.
    assert cards(enter(child, "Player 1>", "check\r")) == first
    between = enter(child, "Pass the screen to Player 2", "")
    assert "\x1b[2J" in between and CLEAR_SCROLLBACK in between and not cards(between)
    shown = enter(child, "Player 2>", UP + "log")  # The other seat's typing does not come back.
    assert cards(shown) == second and "checks" in shown
    assert "Player 2 draws" in enter(child, "Player 2>", "undo")
    between = enter(child, "Pass the screen to Player 1", "")
    assert "last move is taken back" in between.partition(CLEAR_SCROLLBACK)[2]
    assert cards(enter(child, "Player 1>", "quit")) == first
    assert CLEAR_SCROLLBACK in finish(child)


def test_a_plain_terminal_gets_no_escape_codes(terminal):
    child = terminal("4mation", "--as", "all", term="dumb", PYTHONIOENCODING="ascii")
    child.expect_exact("Blue> ")
    child.sendline("d4")
    child.expect_exact("Pink> ")
    assert "\x1b" not in child.before and "+[X]+" in child.before
