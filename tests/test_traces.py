"""Golden traces: one whole game of each bundled game and variant, at each player count.

A change to a game's rules, to their meaning or to narration shows as a diff in __snapshots__/.
Read it, and then accept it with: make test ARGS="tests/test_traces.py --snapshot-update"
"""

import pytest
from support import every_table, game


@pytest.mark.parametrize(("name", "players"), every_table())
def test_trace(cli, golden, monkeypatch, name, players):
    # Other tests have loaded the game already, which is a third of the time.
    monkeypatch.setattr("nightdsl.cli.commands.run.open_game", lambda *_: game(name, players))
    # A seed for each count, so that a game's traces do not all open alike.
    run = cli("run", name, "--players", players, "--seed", players, "--bots", "random")
    assert (run.code, run.err) == (0, "")
    assert run.out == golden
