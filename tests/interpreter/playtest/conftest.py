import json
from functools import cache
from pathlib import Path

import nightdsl
import pytest
from nightdsl.interpreter.playtest.lineups import Lineup
from nightdsl.interpreter.playtest.sampling import Sample, Session
from nightdsl.interpreter.playtest.workers import Threads

DICE = Path(__file__).with_name("dice.ngl")


@pytest.fixture(scope="session")
def dice():
    """`dice(players=3, head_start=2)` is a small game of luck whose every figure can be planted."""
    return cache(lambda players=None, **options: nightdsl.load(DICE, players, options))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, but for dice.ngl."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dice.ngl").write_bytes(DICE.read_bytes())
    return tmp_path


@pytest.fixture
def stall(folder):
    """Adds stall.ngl, a market whose cards are all equal."""
    (folder / "stall.ngl").write_bytes(DICE.with_name("stall.ngl").read_bytes())
    return "stall.ngl"


@pytest.fixture
def session():
    with Threads(1) as workers:
        yield Session(workers)


@pytest.fixture
def played(session):
    def play(game, games, bots="random", first=0):
        sample = Sample(game, Lineup.parse(bots, game), first, games)
        session.play([sample])
        return sample

    return play


@pytest.fixture
def data(cli, folder):
    """A command's JSON. The bots are random unless the command says otherwise."""

    def run(command, *words, code=0):
        result = cli(command, "--bots", "random", *words, "--json")
        assert result.code == code, result.err
        return json.loads(result.out, parse_constant=pytest.fail)

    return run
