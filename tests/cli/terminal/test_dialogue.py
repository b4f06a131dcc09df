"""`nightdsl play` with piped input: what is shown, and what each typed line does."""

import io
import random
import re
import sys
from pathlib import Path

import pytest
from nightdsl.cli.terminal.menu import Menu
from nightdsl.cli.terminal.table import Table
from nightdsl.cli.text.output import plain
from nightdsl.interpreter.api.state import Played
from nightdsl.interpreter.records.reader import read_record
from support import ROOT, game, game_names

CLASHING = """\
game "Clash"
players 1
counter turns
action undo "{player} undoes a knot.": turns += 1
action rest: turns += 1
play:
    take turns: choose undo or rest
ending done: player wins when turns is 3
"""
HEAPS = """\
game "Heaps"
players 1
board yard, 2 by 2
values goods: wood, ore
counter seeds per cell = 3
counter price per goods
counter tally, unlisted
action rest: tally += 1
action load(n in 1 to 2):
    seeds of b1 = 6 * n
    price of ore = n
play:
    take turns: choose load or rest
ending done: player wins when tally is 3
"""


def moves_of(seat, save):
    steps = read_record(save).steps
    return [step.text for step in steps if isinstance(step, Played) and step.seat == seat]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("4mation", ["d4", "d4", "a1", "1"]),
        ("midsummer", ["pass", "lysander lysander", "6", "help"]),
        ("jailbreak", ["8 1", "3 4 5", "take wild", "decline"]),
        ("4am", ["doris", "10", "rules healer"]),
    ],
)
def test_transcript(play, golden, name, typed):
    result = play(name, typed=typed)
    assert (result.code, result.err) == (0, "")
    assert result.out == golden


@pytest.mark.parametrize("name", game_names())
def test_every_table_fits_and_every_number_picks_its_own_move(name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    state, table, chooser = game(name).start(1), Table(game(name)), random.Random(1)
    for step in range(40):
        if state.is_over:
            break
        if step % 5 == 0:
            menu = Menu(state)
            listing = menu.lines(in_full=True)
            shown = re.findall(r"(\d+)\) ", "\n".join(map(plain, listing)))
            assert sorted(map(int, shown)) == sorted(menu.numbers.values())
            assert [menu.pick(str(menu.numbers[move])) for move in menu.moves] == menu.moves
            assert len(menu.lines()) <= 13
            lines = [*table.lines(state.view(state.to_move), None, menu.moves), *listing]
            assert max(len(plain(line).rstrip()) for line in lines) < 80
        state.apply(chooser.choice(state.legal_moves()))


def test_a_refusal_is_the_rules_own_sentence_and_changes_nothing(play):
    result = play("4mation", "--as", "all", typed=["d4", "a1", "d5"])
    assert "Go next to the cube that was placed last, on d4. (rule follow)" in result.out
    assert moves_of(1, "4mation.record") == ["place d5"]


def test_a_cards_number_is_never_taken_for_a_place_in_the_list(play):
    result = play("jailbreak", typed=["3"])
    assert " 3) 3 " in result.out and " 9) 3 3" in result.out
    assert moves_of(0, "jailbreak.record") == ["play 3 as set of 3"]


@pytest.mark.parametrize(("answer", "number"), [("4", 6), ("3", 4), ("6", 6), ("of 4", 4)])
def test_an_ambiguous_entry_asks_which(play, answer, number):
    """The candidates are 3) the pair of 4 and 4) the pair of 6. Move 6) is another pair."""
    result = play("midsummer", typed=["lysander lysander", answer])
    assert "Which do you mean?" in result.out
    assert moves_of(0, "midsummer.record") == [f"lay Lysander Lysander as pair of {number}"]


def test_beginnings_of_words_are_enough_but_one_alone_is_confirmed(play):
    assert "Do you mean this?" in play("midsummer", typed=["obe"]).out
    assert not Path("midsummer.record").exists()
    play("midsummer", typed=["obe obe"])
    assert moves_of(0, "midsummer.record") == ["lay Oberon Oberon as pair of 8"]


def test_a_long_list_is_cut_short_until_it_is_asked_for(play):
    out = play("4mation", "--set", "size=16", typed=["moves", "moves p1"]).out
    before, everything, some, _ = out.split("Blue> ")
    assert "256 in all" in before and "p16" not in before
    assert "256) p16" in everything
    assert re.findall(r"place (\w+)", some) == ["p1", *(f"p{row}" for row in range(10, 17))]


def test_the_hint_finds_a_win_and_does_not_move(play):
    out = play("tic_tac_toe", "--as", "all", typed=["a1", "a2", "b1", "b2", "hint"]).out
    assert re.search(r"would choose \d\) mark c1", out)
    assert read_record("tic_tac_toe.record").moves == 4


@pytest.mark.parametrize(
    ("rival", "adviser"),
    [("random", "search bot"), ("expert@0.01:5", "expert"), ("expert@0.01/2:5", "expert")],
)
def test_the_hint_comes_from_the_expert_if_one_is_playing(play, rival, adviser):
    assert f"The {adviser} would choose" in play("kuhn_poker", "--bots", rival, typed=["hint"]).out


def test_undo_returns_to_the_same_position_and_the_same_future(play):
    play("jailbreak", "--save", "straight", typed=["3", "draw", "draw"])
    typed = ["undo", "4", "draw", "undo", "undo", "3", "draw", "draw", "undo", "draw"]
    result = play("jailbreak", "--save", "undone", typed=typed)
    assert "There is no move to take back." in result.out
    assert Path("undone").read_text() == Path("straight").read_text()


def test_a_move_may_have_the_name_of_a_command(play):
    Path("clash.ngl").write_text(CLASHING)
    result = play("clash.ngl", "--as", "all", typed=["rest", "undo", "undo", "help"])
    assert moves_of(0, "clash.record") == ["rest", "undo", "undo"]
    result = play("clash.ngl", "--as", "all", typed=["rest", "undo", "/undo", "help"])
    assert moves_of(0, "clash-2.record") == ["rest"]
    assert "  /undo " in result.out


def test_nothing_hidden_is_shown_by_any_command(play):
    out = play("kuhn_poker", typed=["table", "log", "moves", "hint"]).out
    view = game("kuhn_poker").start(3).view(0)
    [[own]] = [z["cards"] for z in view["zones"] if z["name"] == "hand" and z["owner"] == 0]
    assert set(re.findall("Jack|Queen|King", out)) == {own}


def test_from_an_example_the_person_takes_the_seat_to_move(play):
    result = play("4mation", "--from", "example a", typed=["d3", "d2"])
    assert "You are Pink" in result.out and "(rule follow)" in result.out
    record = read_record("4mation.record")
    assert record.example.startswith("Rulebook example A")
    assert record.steps[0] == Played(1, "place d2")
    assert (
        "Pink's `place d2` is taken back." in play("--resume", "4mation.record", typed=["undo"]).out
    )


def test_web_opens_the_same_seats_and_position_and_saves_nothing(play, monkeypatch):
    from nightdsl.cli.web import launch

    opened = []
    monkeypatch.setattr(launch, "open_table", lambda game, record, bots: opened.append(record))
    play("midsummer", "--web", "--as", "2", "--bots", "random,search:5,search")
    record = opened.pop()
    assert (record.seed, record.moves) == (3, 0)
    assert record.table["seats"] == "random,person,search:5,search:1000"
    assert list(Path().iterdir()) == []
    play("4mation", typed=["d4"])
    play("--resume", "4mation.record", "--web")
    assert opened.pop() == read_record("4mation.record")


def test_counters_are_shown_where_they_lie_unless_they_are_unlisted(play):
    Path("heaps.ngl").write_text(HEAPS)
    out = play("heaps.ngl", "--as", "all", typed=["2"]).out
    assert "  Seeds\n   2   3   3\n   1   3  12\n       a   b\n" in out
    assert re.search("Price +wood: 0 +ore: 2\n", out)
    assert "1) load 1  2) load 2  3) rest" in out and "tally" not in out


def test_seats_and_bots(play):
    play("midsummer", "--as", "2,player 4", "--bots", "random,search:5", "--save", "s")
    assert read_record("s").table["seats"] == "random,person,search:5,person"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a game"),
        (["4mation", "--as", "3"], "There is no seat `3`"),
        (["4mation", "--as", "all", "--bots", "random"], "none for --bots"),
        (["midsummer", "--bots", "random,random"], "2 bots were named for 3 free seats"),
        (["4mation", "--bots", "clever"], "There is no bot called `clever`"),
        (["4mation", "--from", "dead end"], "could be several examples"),
        (["4mation", "--from", "zebra"], "no example called `zebra`"),
        (["4mation", "--from", "A diagonal wins"], "nothing to play"),
        (["4mation", "--from", "example a", "--players", "2"], "--players cannot be used"),
        (["--resume", "x", "--seed", "1"], "--seed cannot be used"),
        (["--resume", "x"], "There is no file called `x`"),
        (["old.record"], "--resume old.record"),
        (["4mation", "--save", "no/such"], "There is no folder"),
        (["4mation", "--web", "--save", "s"], "--save cannot be used with --web"),
        (["4mation", "--web", "--bots", "mine.py:Bot"], "cannot play in the browser"),
    ],
)
def test_a_wrong_command_line_is_explained_and_leaves_no_file(cli, arguments, message):
    result = cli("play", *arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "typed", ["\x1b[2J", "9" * 5000, "²", "٣٣٣", "#", "/", "[bold]", "save \0"]
)
def test_nonsense_is_answered_and_stays_text(play, typed):
    result = play("4mation", "--as", "all", typed=[typed, "d4"])
    assert (result.code, result.err) == (0, "")
    assert "\x1b" not in result.out
    assert moves_of(0, "4mation.record") == ["place d4"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_piped_moves_may_come_from_windows(monkeypatch, encoding):
    from nightdsl.cli.app import main

    data = "d4\r\n\r\ncafé\r\nD5".encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
    with pytest.raises(SystemExit):
        main(["play", "4mation", "--as", "all"])
    assert [step.text for step in read_record("4mation.record").steps] == ["place d4", "place d5"]


def test_rules_that_fail_leave_the_last_good_position_saved(play):
    broken = CLASHING.replace("action rest: turns += 1", "action rest: turns = 1 / (turns - 1)")
    Path("clash.ngl").write_text(broken)
    result = play("clash.ngl", "--as", "all", typed=["undo", "rest"])
    assert result.code == 1 and "clash.ngl:5" in result.err
    assert moves_of(0, "clash.record") == ["undo"]


def test_a_pick_is_typed_whole_or_in_steps_and_taken_back_whole(play):
    typed = ["shed", "6", "4", "undo", "shed 6 3"]
    result = play(ROOT / "tests" / "language" / "picks.ngl", typed=typed)
    assert "Shed which cards? Pick any number.\nPicked so far: 4 and 6." in result.out
    assert "`shed` is taken back." in result.out
    assert "Player 1 sheds 3 and 6." in result.out
