"""What tests import: the bundled games at each player count, and the command line's result."""

import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

ROOT = Path(__file__).parents[2]
LANGUAGE_TESTS = sorted((ROOT / "tests" / "language").glob("*.ngl"))
# For tests that need a real process: [*NIGHTDSL, "run", "midsummer"].
NIGHTDSL = [sys.executable, "-c", "from nightdsl.cli.app import main; main()"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run_process(*arguments, stdin="", **options):
    """The command in a process of its own. The `cli` fixture is much quicker."""
    done = subprocess.run(
        [*NIGHTDSL, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    return Result(done.returncode, done.stdout, done.stderr)


def restore_signals():
    """For `preexec_fn`, so that a child process can be interrupted or hung up on.

    A test run ignores Ctrl-C if it is in the background, and hang-ups under nohup. Its children
    would inherit that.
    """
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class TextGolden(SingleFileSnapshotExtension):
    """One readable text file for each snapshot."""

    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@cache
def rulebook(name):
    """A bundled game or variant, read once in each process."""
    from nightdsl.grammar.loading.loader import load_rulebook

    return load_rulebook(name)


@cache
def game(name, players=None):
    """A bundled game or variant, checked and lowered once in each process."""
    from nightdsl.interpreter.api.game import Game

    return Game(rulebook(name), players)


def game_names():
    from nightdsl.grammar.loading.loader import bundled_games

    return sorted(bundled_games())


def player_counts(name):
    from nightdsl.grammar.syntax import nodes as syntax

    (players,) = (d for d in rulebook(name).declarations if isinstance(d, syntax.Players))
    return range(players.least, players.most + 1)


def every_table():
    """For `parametrize(("name", "players"), every_table())`: each game and variant, each count."""
    return [
        pytest.param(name, players, id=f"{name}-{players}")
        for name in game_names()
        for players in player_counts(name)
    ]
