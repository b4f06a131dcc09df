"""An edge that the bots' own way of choosing at once may have made is not put down to the game."""

import json

import pytest

GAME = """game "Head start"
players 2
counter points per player
action bid(n in 1 to 2): points += n
play:
    points of seat(1) += 5
    ASKING
ending done after game: highest points wins
"""


@pytest.mark.parametrize(
    ("asking", "bots", "is_doubted"),
    [
        ("everyone at once: choose bid", "search:5", True),
        ("everyone at once: choose bid", "random", False),
        ("for each player: choose bid", "search:5", False),
    ],
)
def test_an_edge_is_qualified(cli, tmp_path, asking, bots, is_doubted):
    (path := tmp_path / "a.ngl").write_text(GAME.replace("ASKING", asking))
    found = json.loads(cli("simulate", path, "--bots", bots, "--games", 100, "--json").out)
    [seats] = (each for each in found["findings"] if each["topic"] == "seats")
    assert ("choose at once" in seats["caveat"], seats["tone"] == "plain") == (is_doubted,) * 2
