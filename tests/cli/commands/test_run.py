import json
import re
import shlex
from pathlib import Path

import nightdsl
import pytest
from nightdsl.cli.text.board import BoardArtist
from nightdsl.cli.text.output import plain, trimmed
from nightdsl.grammar.base.words import width
from support import game_names, player_counts

RUN = ("run", "duel.ngl", "--seed", 1, "--bots", "random")
BOARD = """\
game "Board"
players {players}
board grid, {grid}
{pieces}
action wait
play:
{setup}
    take turns: choose wait
ending over: nobody wins
"""


def test_the_printed_command_repeats_the_game(cli, duel):
    Path("my rules.ngl").write_text('variant "V" of "duel.ngl"\nrule r after show: points += 1\n')
    words = ["--with", "my rules.ngl", "--players", 3, "--set", "least = 0", "--as", 2]
    first = cli("run", "duel.ngl", *words, "--bots", "random,search:5,random")
    assert first.code == 0
    again = shlex.split(first.out.rpartition("To see it again: nightdsl ")[2])
    assert cli(*again) == first


def test_a_seat_is_not_shown_what_is_hidden_from_it(cli, duel):
    whole, own = json.loads(cli(*RUN, "--json").out), cli(*RUN, "--as", "player 2", "--json")
    seen = json.loads(own.out)
    hands = [[z["cards"] for z in g["view"]["zones"] if z["name"] == "hand"] for g in (whole, seen)]
    assert hands == [[["8"], ["4"]], [[None], ["4"]]]
    assert seen["moves"] is None
    assert len(whole["moves"]) == 4
    for flags in ((), ("--explain",)):
        assert re.search(r"draws .*8 from", cli(*RUN, *flags).out)
        assert not re.search(r"draws .*8 from", cli(*RUN, "--as", 2, *flags).out)


def test_explaining(cli, duel, golden):
    duel("ending done", 'rule toll "A toll is paid." after show: points -= 1\nending done')
    assert cli(*RUN, "--explain").out == golden
    assert "duel.ngl:" not in cli(*RUN).out


def test_json(cli, duel, golden):
    assert cli(*RUN, "--json").out == golden


def test_rules_that_fail_give_the_seed_and_still_a_record(cli, duel):
    duel("count(hand) > 1", "count(hand) >= 0")
    result = cli(*RUN, "--record", "a.record")
    assert (result.code, result.out.count(" shows ")) == (1, 6)
    assert "error[no-move]" in result.err
    assert result.err.endswith("nightdsl run duel.ngl --seed 1 --bots random\n")
    assert "After move 6, the rules fail" in cli("replay", "a.record").err


def test_list_agrees_with_the_loader(cli):
    games = json.loads(cli("list", "--json").out)["games"]
    listed = {g["name"]: range(g["players"]["least"], g["players"]["most"] + 1) for g in games}
    assert listed == {name: player_counts(name) for name in game_names()}
    assert re.search(r"midsummer +A Midsummer Night's Dream +2 to 5 players", cli("list").out)


def drawn(tmp_path, pieces, *setup, grid="3 by 2", players="2", marked=()):
    text = BOARD.format(
        players=players, grid=grid, pieces=pieces, setup="\n".join(f"    {s}" for s in setup)
    )
    (tmp_path / "a.ngl").write_text(text, encoding="utf-8")
    game = nightdsl.load(tmp_path / "a.ngl")
    artist = BoardArtist(game)
    lines = [*artist.draw(game.start(1).view(None)["board"], marked), artist.legend()]
    return [plain(trimmed(line)) for line in lines]


def test_hexagonal_rows_lean_towards_their_neighbours(tmp_path):
    ring = "put stone of seat(2) on neighbours(b2)"
    grid = "3 by 3, hexagonal, without c3"
    assert drawn(tmp_path, "pieces stone per player", ring, grid=grid, marked={"b2"}) == [
        "    3  ○   ○",
        "  2  ○ [ · ] ○",
        "1  ·   ○   ○",
        "   a   b   c",
        "● Player 1   ○ Player 2",
    ]


@pytest.mark.parametrize(
    ("pieces", "row"),
    [
        ("pieces king per player\npieces rook per player", "1 K k ·"),
        ("pieces king per player\npieces knight per player", "1  king/1   king/2     ·"),
        (
            'pieces king per player\ndisplay king, symbol "王"\npieces rook per player',
            "1 王1 王2  ·",
        ),
    ],
)
def test_pieces_are_told_apart_without_colour(tmp_path, pieces, row):
    lines = drawn(tmp_path, pieces, "put king of seat(1) on a1", "put king of seat(2) on b1")
    assert lines[1] == row
    assert width(lines[0]) == width(lines[1]) == width(lines[2])
