"""A game carries on from its save, and no other file is ever written over."""

from pathlib import Path

import pytest
from nightdsl.cli.terminal import saves
from nightdsl.grammar.base.diagnostics import mistake
from nightdsl.interpreter.records.reader import read_record
from support import ROOT

OPENING = ["d4", "1", "1"]


@pytest.fixture
def mine(play):
    """A designer's own copy of a game, in a folder, and a save of it."""
    path = Path("drafts/mine.ngl")
    path.parent.mkdir()
    path.write_bytes((ROOT / "games/4mation.ngl").read_bytes())
    play(path, typed=OPENING)
    return path


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_game_in_several_sessions_is_the_game_in_one(play, cli):
    typed = ["roll", "roll", "stop"] * 6
    play("pig", "--bots", "search:20", "--save", "whole", typed=typed)
    play("pig", "--bots", "search:20", "--save", "parts", typed=typed[:4])
    play("--resume", "parts", typed=[*typed[4:9], "quit", "roll"])
    play("--resume", "parts", typed=["undo", "undo", *typed[7:]])
    assert Path("parts").read_text() == Path("whole").read_text()
    assert cli("replay", "parts").code == 0


def test_a_finished_game_is_shown_and_not_written(play):
    play("tic_tac_toe", "--as", "all", typed=["a1", "a2", "b1", "b2", "c1"])
    save = Path("tic_tac_toe.record")
    save.write_text(text := "# A note of mine\n" + save.read_text())
    assert "X wins." in play("--resume", save).out
    assert save.read_text() == text and list(Path().iterdir()) == [save]


def test_each_new_game_gets_a_new_file_and_a_glance_gets_none(play):
    for typed in (["d4"], ["e4"], ["quit"]):
        play("4mation", typed=typed)
    first = {path.name: read_record(path).steps[0].text for path in Path().iterdir()}
    assert first == {"4mation.record": "place d4", "4mation-2.record": "place e4"}


def test_save_makes_a_copy_that_later_moves_leave_alone(play):
    Path("notes.txt").write_text("mine")
    out = play("4mation", typed=["d4", "save notes.txt", 'save "before it"', "1"]).out
    assert "will not be replaced" in out and Path("notes.txt").read_text() == "mine"
    assert (read_record("before it").moves, read_record("4mation.record").moves) == (2, 4)


def test_a_named_save_is_never_an_existing_file(play):
    play("4mation", "--save", "game", typed=OPENING)
    before = Path("game").read_bytes()
    result = play("4mation", "--save", "game", typed=OPENING)
    assert result.code == 2 and "--resume game" in result.err
    assert Path("game").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("end of record\n", "", "truncated-record"),
        ("seed: 3", "seed: three", "damaged-record"),
        ("person,random", "person", "`table seats`"),
        ("person,random", "person,clever", "`table seats`"),
        ("| play:", "| pley:", "error["),
    ],
)
def test_a_damaged_save_is_explained_and_left_alone(play, old, new, message):
    play("4mation", "--save", "game", typed=OPENING)
    edit(Path("game"), old, new)
    before = Path("game").read_bytes()
    result = play("--resume", "game", typed=["1"])
    assert result.code == 1 and message in result.err
    assert Path("game").read_bytes() == before and len(list(Path().iterdir())) == 1


def test_unchanged_rules_carry_on_in_the_same_file(play, mine):
    edit(Path("mine.record"), "| play:", "| play:  ")
    for arguments in ([], [mine]):
        assert (
            "changed"
            not in play(*arguments, "--resume", "mine.record", typed=["1"]).out.split("──")[0]
        )
    assert read_record("mine.record").moves > 6 and not Path("mine-2.record").exists()


@pytest.mark.parametrize(
    ("is_named", "message", "goal"), [(False, "by the saved rules", 4), (True, "differ", 6)]
)
def test_changed_rules_are_pointed_out_and_go_on_in_a_new_file(play, mine, is_named, message, goal):
    before = Path("mine.record").read_bytes()
    edit(mine, "goal = 4", "goal = 6")
    result = play(*[mine] * is_named, "--resume", "mine.record", typed=["1"])
    assert message in " ".join(result.out.split())
    assert Path("mine.record").read_bytes() == before
    assert f"option goal = {goal}" in Path("mine-2.record").read_text(encoding="utf-8")


def test_changed_rules_that_refuse_the_saved_game_say_so(play, mine):
    before = Path("mine.record").read_bytes()
    edit(mine, "spot is empty", "spot is empty and spot is not d4")
    result = play(mine, "--resume", "mine.record")
    assert result.code == 1
    assert "The rules have changed" in result.err and "--resume mine.record" in result.err
    assert Path("mine.record").read_bytes() == before


def test_a_file_that_something_else_has_written_is_left_to_it(play):
    play("4mation", "--save", "game.record", typed=OPENING)
    record = read_record("game.record")
    save = saves.SaveFile(Path("game.record"), b"what this session last saw")
    Path("game.record").write_text("another terminal's game")
    save.write(record)
    assert Path("game.record").read_text() == "another terminal's game"
    assert read_record("game-2.record") == record


def test_a_full_disk_is_reported_once_and_the_game_can_be_saved_elsewhere(play, monkeypatch):
    write = saves.write_atomically

    def fail_here(path, content):
        if path.name == "full":
            raise mistake("cannot-write", None, "No space is left.")
        write(path, content)

    monkeypatch.setattr(saves, "write_atomically", fail_here)
    result = play("4mation", "--save", "full", typed=["d4", "1", "save other", "1"])
    assert result.out.count("No space is left.") == 1
    assert read_record("other").moves == 6


def test_a_save_never_starts_a_python_file(play):
    play("4mation", "--save", "game", typed=OPENING)
    Path("bot.py").write_text("open('ran', 'w')")
    edit(Path("game"), "person,random", "person,bot.py:Bot")
    result = play("--resume", "game")
    assert result.code == 2 and "--bots bot.py:Bot" in result.err
    assert not Path("ran").exists()
