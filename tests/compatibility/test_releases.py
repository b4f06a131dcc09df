"""What was frozen at each release still works. Never edit those folders to make this pass."""

import json
import random
import runpy
import shutil
from pathlib import Path

import nightdsl
import pytest
from compatibility.surface import surface
from compatibility.tables import standing
from nightdsl.cli.server import limits
from support.servers import play_out, served

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/surface.txt"))


def frozen(pattern):
    paths = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    assert paths
    return [pytest.param(path, id=path.relative_to(HERE).as_posix()) for path in paths]


@pytest.mark.parametrize("path", frozen("games/*.ngl"))
def test_a_game_still_passes_its_examples(cli, path):
    assert nightdsl.load(path).start(1).legal_moves()
    assert cli("test", path).code == 0


@pytest.mark.parametrize("path", frozen("project"))
def test_a_designers_own_files_still_pass_their_examples(cli, path):
    result = cli("test", path)
    assert (result.code, result.err) == (0, "")
    assert "passed" in result.out


@pytest.mark.parametrize("path", [*frozen("project/program.py"), *frozen("project/training.py")])
def test_a_program_still_gets_the_answers_that_it_asserts(path, tmp_path, monkeypatch):
    if path.stem == "training":
        pytest.importorskip("pettingzoo")
    monkeypatch.chdir(shutil.copytree(path.parents[1], tmp_path / "copy") / "project")
    runpy.run_path(path.name)


@pytest.mark.parametrize("path", frozen("project/bot.py"))
def test_a_bot_still_plays(cli, path):
    result = cli("run", path.with_name("orchard.ngl"), "--bots", f"{path}:Bot", "--seed", 2)
    assert (result.code, result.out.count(" keeps ")) == (0, 4)


@pytest.mark.parametrize("path", frozen("records/*.record"))
def test_a_record_still_replays_to_the_same_end(cli, path):
    result = cli("replay", path)
    assert (result.code, result.err) == (0, "")


@pytest.mark.parametrize("path", frozen("records/saved.record"))
def test_a_save_still_resumes(cli, path, tmp_path):
    result = cli("play", "--resume", shutil.copy(path, tmp_path), stdin="moves\nquit\n")
    assert result.code == 0
    assert "Your hand" in result.out


@pytest.mark.parametrize("path", frozen("server/tables.sqlite"))
def test_a_server_s_tables_still_open_whole_and_play_on(path, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 10**6)
    monkeypatch.setattr("os.fsync", lambda _: None)
    shown = json.loads(path.with_name("shown.json").read_text(encoding="utf-8"))
    with served("pig", database=Path(shutil.copy(path, tmp_path))) as server:
        guests = [server.client(each["key"], each["token"]) for each in shown["guests"]]
        assert list(map(standing, guests)) == [each["standing"] for each in shown["guests"]]
        text = server.client(shown["host"]).ask("download", table=shown["finished"])["text"]
        (tmp_path / "a.record").write_text(text, encoding="utf-8")
        kept = path.parents[1] / "records" / "with_notes.record"
        assert nightdsl.read_record(tmp_path / "a.record") == nightdsl.read_record(kept)
        for key in {guest.key for guest in guests if guest.moves}:
            table = [guest for guest in guests if guest.key == key]
            frames = len(table[0].frames)
            play_out(table, random.Random(1).choice, 12)
            assert len(table[0].frames) > frames


@pytest.mark.parametrize("path", frozen("surface.txt"))
def test_no_flag_key_column_name_or_argument_has_gone(cli, monkeypatch, path):
    monkeypatch.chdir(path.parent)
    promised = set(path.read_text(encoding="utf-8").splitlines())
    assert sorted(promised - surface(lambda *words: cli(*words).out)) == []
