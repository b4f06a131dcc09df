"""The command, and what goes into a page. None of this needs a browser."""

import json
import os
import re
import webbrowser

import pytest
from nightdsl.cli.looks.faces import card_faces
from nightdsl.cli.web import assets
from nightdsl.interpreter.records.reader import parse_record
from support import ROOT, game


def data_in(path):
    text = path.read_text(encoding="utf-8")
    return json.loads(
        re.search(r'<script type="application/json" id="game">(.*)</script>', text)[1]
    )


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_page_holds_every_player_count_unless_one_is_named(cli, tmp_path):
    result = cli("export", "pig")
    assert (result.code, result.out) == (0, "")
    assert "Wrote pig.html: Pig, for 2 to 6 players" in result.err
    assert sorted(data_in(tmp_path / "pig.html")["tables"]) == ["2", "3", "4", "5", "6"]
    assert cli("export", "pig", "--players", 3).code == 0
    assert list(data_in(tmp_path / "pig.html")["tables"]) == ["3"]


def test_the_same_game_gives_the_same_page_and_other_options_keep_their_own_games(cli, tmp_path):
    for name, settings in (("a", ()), ("b", ()), ("c", ("--set", "goal=5"))):
        cli("export", ROOT / "games" / "4mation.ngl", "-o", name, *settings)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert data_in(tmp_path / "a")["key"] != data_in(tmp_path / "c")["key"]
    assert str(ROOT) not in (tmp_path / "a").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        (["tic_tac_toe", "-o", "notes.txt"], 2, "is not an exported page"),
        (["tic_tac_toe", "-o", "nowhere/game.html"], 2, "There is no folder"),
        (["tic_tac_toe", "-o", "."], 2, "is a folder"),
        (["tic_tac_toe", "--players", "9"], 2, "9"),
        (["no_such_game"], 2, "no_such_game"),
        (["missing.record"], 2, "There is no file called"),
        (["missing.record", "--players", "2"], 2, "has its own rules"),
    ],
)
def test_a_wrong_command_writes_nothing(cli, tmp_path, arguments, code, reason):
    (tmp_path / "notes.txt").write_text("mine")
    result = cli("export", *arguments)
    assert (result.code, reason in result.err) == (code, True), result.err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.txt", "mine")]


def test_play_web_opens_a_page_with_the_seats_and_seed_and_clears_old_ones(
    cli, tmp_path, monkeypatch
):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    old = tmp_path / "pages" / "old.html"
    old.parent.mkdir()
    old.touch()
    os.utime(old, (0, 0))
    for _ in range(2):
        assert cli("play", "pig", "--web", "--seed", 8, "--as", 2, "--bots", "random").code == 0
    pages = list(old.parent.iterdir())
    assert sorted(opened) == sorted(page.as_uri() for page in pages)
    assert len({data_in(page)["key"] for page in pages}) == 2
    record = parse_record(data_in(pages[0])["opening"]["record"])
    assert (record.seed, record.table["seats"]) == (8, "random,person")


@pytest.mark.parametrize(
    ("name", "card", "printed"),
    [
        ("hearts", "queen of spades", ("Q", "", "♠", [])),
        ("hearts", "10 of hearts", ("10", "", "♥", [])),
        ("midsummer", "Helena", ("2/5", "Helena", "", ["penalty 1"])),
        ("jailbreak", "Wild", ("1–8", "Wild", "", [])),
        ("jailbreak", "Daybreak", ("", "Daybreak", "☀", [])),
        ("4am", "-8", ("-8", "", "", [])),
    ],
)
def test_what_is_printed_on_a_card(name, card, printed):
    names = [face.name for face in game(name).rules.faces]
    face = card_faces(game(name).rules)[names.index(card)]
    assert (face.index, face.title, face.symbol, list(face.notes)) == printed


def test_every_script_is_used_and_none_writes_markup():
    scripts = ROOT / "cli" / "web" / "scripts"
    texts = {
        x.relative_to(scripts).as_posix(): x.read_text("utf-8") for x in scripts.glob("*/*.js")
    }
    joined = "".join(texts.values())
    pages = {name: assets.modules(f"#{name}") for name in texts if name.endswith("/main.js")}
    assert set().union(*pages.values()) == {"preact", *(f"#{name}" for name in texts)}
    assert not any(name.startswith("#online/") for name in pages.pop("screens/main.js"))
    assert not any(name.startswith("#local/") for page in pages.values() for name in page)
    assert not re.search(r"[iI]nnerHTML|outerHTML|insertAdjacentHTML|document\.write", joined)
