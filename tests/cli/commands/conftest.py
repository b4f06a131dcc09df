from pathlib import Path

import pytest

# A shuffle, a roll, a blind draw, hidden hands, a rule, an option and scores, in four moves.
DUEL = """\
game "Duel"
players 2 to 3, 2 by default

option least = 1 "The lowest card that may be shown."

cards spot:
    | value       |
    | each 1 to 9 |

pile deck, face down
zone hand per player, seen by owner
zone shown per player, face up
counter points per player
counter die, 1 to 6
score points

action show(card in hand) "{player} shows {card}.":
    rule high_enough "Show at least {least}.": value of card >= least
    move card to shown
    roll die
    points += value of card + die

play:
    move spot in box to deck
    shuffle deck
    deal 3 from deck to each hand
    take turns: choose show

ending done "Each has one card left.":
    highest points wins when no player in players where count(hand) > 1

example "Showing scores the card and the die":
    given hand holds 1, 2, 9
    do "show 9"
    expect points of seat(1) is 9 + die
"""


@pytest.fixture
def duel(tmp_path, monkeypatch):
    """`duel("old", "new")` writes duel.ngl, with that change, in an empty current folder."""
    monkeypatch.chdir(tmp_path)

    def write(old="", new="", name="duel.ngl"):
        assert old in DUEL
        Path(name).write_text(DUEL.replace(old, new), encoding="utf-8")
        return name

    write()
    return write


@pytest.fixture
def recorded(cli, duel):
    """The record of one game of duel.ngl."""
    assert cli("run", "duel.ngl", "--seed", 1, "--bots", "random", "--record", "a.record").code == 0
    return Path("a.record")
