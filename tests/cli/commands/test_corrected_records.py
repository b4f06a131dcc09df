"""A record whose game an earlier release ran wrongly still opens, and says where it differs."""

import shutil
from pathlib import Path

import pytest

RECORD = Path(__file__).with_name("doubles.record")
DIFFERENCE = "After move 3, the rules end the game"


@pytest.fixture
def record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(RECORD, tmp_path))


def test_replay_tells_it_as_far_as_the_difference(cli, record):
    result = cli("replay", record)
    assert (result.code, result.out.count(" throw.")) == (1, 3)
    assert DIFFERENCE in result.err and "an earlier nightdsl" in result.err


def test_resuming_leaves_the_file_alone_and_saves_beside_it(cli, record):
    result = cli("play", "--resume", record.name)
    assert result.code == 0 and DIFFERENCE in result.out
    assert record.read_bytes() == RECORD.read_bytes()
    assert cli("replay", "doubles-2.record").code == 0


def test_a_move_at_which_the_rules_now_fail_can_be_made_again(cli, record):
    text = record.read_text().replace(
        "counter points per player", "counter points per player, 0 to 6"
    )
    record.write_text(text)
    result = cli("play", "--resume", record.name, stdin="quit\n")
    assert result.code == 0 and "Play goes on from there." in result.out
    assert Path("doubles-2.record").read_text().count(": throw\n") == 2


def test_it_can_be_exported(cli, record):
    result = cli("export", record)
    assert result.code == 0 and f"warning[rules-disagree]: {DIFFERENCE}" in result.err
    assert Path("doubles.html").exists()
