"""Every command that writes a file keeps to one rule about what it may replace."""

from pathlib import Path

import pytest

PLAYTEST = "--games 4 --bots random"
WRITERS = [
    "run tic_tac_toe --bots random --record",
    "export tic_tac_toe --output",
    f"simulate tic_tac_toe {PLAYTEST} --csv",
    f"simulate tic_tac_toe {PLAYTEST} --report",
    f"compare pig goal=10 {PLAYTEST} --csv",
    f"sweep pig --vary goal=10,20 {PLAYTEST} --csv",
]
ONLY_NEW = ["play tic_tac_toe --save", "new"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def name_for(command):
    return "mine.ngl" if command == "new" else "mine.txt"


@pytest.mark.parametrize("command", [*WRITERS, *ONLY_NEW])
def test_someone_elses_file_is_left_alone(cli, command):
    path = Path(name_for(command))
    path.write_text("name,copies\nFox,2\n", encoding="utf-8")
    result = cli(*command.split(), path)
    assert (result.code, result.out) == (2, "")
    assert "will not be replaced" in result.err
    assert path.read_text(encoding="utf-8") == "name,copies\nFox,2\n"


@pytest.mark.parametrize("command", [*WRITERS, *ONLY_NEW])
def test_a_folder_and_a_missing_folder_are_refused_before_any_work(cli, command):
    name = name_for(command)
    Path(name).mkdir()
    for target, words in ((name, "is a folder"), (f"no/{name}", "There is no folder `no`")):
        result = cli(*command.split(), target)
        assert (result.code, result.out) == (2, "")
        assert words in result.err


@pytest.mark.parametrize("command", WRITERS)
def test_a_command_replaces_its_own_earlier_file(cli, command):
    assert cli(*command.split(), "out").code == 0
    path = Path("out")
    path.write_bytes(path.read_bytes() + b"# the old one\n")
    assert cli(*command.split(), "out").code == 0
    assert b"the old one" not in path.read_bytes()
