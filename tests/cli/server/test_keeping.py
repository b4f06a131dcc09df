"""Nothing that was acknowledged is lost."""

import json
import random
import sqlite3
import threading
from contextlib import closing

import pytest
from nightdsl.cli.server.store import Store
from nightdsl.interpreter.records.reader import parse_record
from support import ROOT
from support.servers import PATIENCE, Process, Refused, play_out


def standing(guest):
    guest.ask("sync")
    return guest.frames, guest["now"], guest["roster"]["seat"], guest["roster"]["waiting"]


def test_a_killed_server_carries_on_with_the_rules_that_each_table_began_with(tmp_path):
    path = tmp_path / "mine.ngl"
    path.write_text((ROOT / "games" / "classics" / "pig.ngl").read_text("utf-8"), "utf-8")
    with Process("serve", path, "draft", "--database", "t.sqlite", folder=tmp_path) as server:
        (_, *pig), (_, *draft) = server.table("", ""), server.table("", "", "", game=1)
        play_out(pig, random.Random(1).choice, 9)
        play_out(draft[::-1], min, 5)  # Two have sealed their second choice.
        before, link = list(map(standing, pig + draft)), server.link
        server.kill()
        path.write_text((ROOT / "games" / "4mation.ngl").read_text("utf-8"), "utf-8")
        server.start()
        guests = list(map(server.again, pig + draft))
        assert (list(map(standing, guests)), server.link) == (before, link)
        assert guests[0]["game"]["rulebook"]["title"] == "Pig"
        assert server.table("", "")[0].table["title"] == "4Mation"
        play_out(guests[2:], min, 1)
        assert all(guest.moves for guest in guests[2:])
    assert "Carrying on with 2 tables." in server.errors.read_text()


@pytest.mark.parametrize("name", ["midsummer", "gem_trader", "dice", "bluff"])
def test_a_game_that_is_stored_and_loaded_goes_on_as_it_would_have(serve, name, tmp_path):
    _, *guests = serve(name).table("", "", "")
    play_out(guests, random.Random(1).choice, 7)
    serve.stop()
    endings = []
    for number in range(2):
        (copy := tmp_path / f"{number}.sqlite").write_bytes(
            (tmp_path / "tables.sqlite").read_bytes()
        )
        dice = random.Random(2)
        for moves in ([8], [1, 3, 4])[number]:
            server = serve(name, database=copy)
            play_out(back := list(map(server.again, guests)), dice.choice, moves)
        endings.append(list(map(standing, back)))
    assert endings[0] == endings[1]


def test_a_move_that_cannot_be_stored_is_refused_and_changes_nothing(serve, monkeypatch):
    _, ann, bob = serve("tic_tac_toe").table("", "")
    before = standing(ann), standing(bob)

    def fill_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch, pytest.raises(Refused, match="disk is full"):
        patch.setattr(Store, "_put", fill_disk)
        ann.play(ann.moves[0])
    assert (standing(ann), standing(bob)) == before
    ann.play(ann.moves[0])
    assert len(bob.moves) == 8


def test_a_move_is_on_the_disk_before_it_is_acknowledged(serve, monkeypatch):
    server = serve("tic_tac_toe")
    _, ann, _ = server.table("", "")
    move, writing, written = ann.moves[0], threading.Event(), threading.Event()
    monkeypatch.setattr("os.fsync", lambda _: writing.set() or written.wait())
    ann.socket.send(json.dumps({"id": 99, "ask": "play", "ticket": 0, "codes": [move]}))
    try:
        assert writing.wait(PATIENCE)
        with pytest.raises(TimeoutError):
            ann.socket.recv(0.1)
    finally:
        written.set()
    assert ann.receive()["id"] == 99


def test_a_game_that_a_later_release_runs_differently_says_so_and_stays_whole(serve, tmp_path):
    _, ann, bob = serve("tic_tac_toe").table("", "")
    play_out([ann, bob], most=3)
    serve.stop()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as db, db:
        db.execute(
            "UPDATE moves SET text = (SELECT text FROM moves WHERE number = 1) WHERE number = 2"
        )
    ann = serve("tic_tac_toe").again(ann)
    assert (ann["roster"]["status"], len(ann.frames), ann.moves) == ("closed", 2, [])
    assert "At move 2, the rules refuse" in ann["roster"]["trouble"]
    assert parse_record(ann.ask("download")["text"]).moves == 3


def test_a_deleted_table_sends_its_guests_away(serve):
    server = serve("pig")
    host, ann, _ = server.table("", "")
    host.ask("delete", table=host.table["id"])
    with pytest.raises(Refused, match="deleted"):
        ann.until_refused()
    assert host.ask("tables") == []


def spoil(path, kind):
    if kind == "text":
        path.write_text("My thesis. " * 100)
        return
    if kind == "newer":
        Store(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2" if kind == "newer" else "CREATE TABLE accounts (a)")


@pytest.mark.parametrize(
    ("kind", "words"),
    [("text", "not a database"), ("newer", "of version 2"), ("other", "another program's")],
)
def test_a_file_that_is_not_ours_to_use_is_left_alone(cli, tmp_path, kind, words):
    spoil(path := tmp_path / "tables.sqlite", kind)
    before = path.read_bytes()
    result = cli("serve", "pig", "--port", 0, "--database", path)
    assert (result.code, words in result.err, path.read_bytes()) == (1, True, before)


def test_two_servers_cannot_share_a_database_or_a_port(cli, serve, tmp_path):
    port = serve("pig").address.rstrip("/").rpartition(":")[2]
    database = ("--database", tmp_path / "tables.sqlite")
    assert "is in use, perhaps by" in cli("serve", "pig", "--port", 0, *database).err
    assert f"Port {port} is in use" in cli("serve", "pig", "--port", port, *database).err
