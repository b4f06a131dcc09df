"""Keys, origins and limits."""

import json
import random
from urllib.request import ProxyHandler, build_opener

import pytest
from nightdsl.cli.server import limits
from support import ROOT
from support.servers import Process, Refused
from websockets.exceptions import ConnectionClosed


def test_it_listens_on_loopback_and_the_page_holds_no_game(tmp_path):
    with Process("serve", "pig", "--database", "t.sqlite", folder=tmp_path) as server:
        fetch = build_opener(ProxyHandler({})).open
        pages = [fetch(server.address + x).read() for x in ("", "t.sqlite", "a/../../etc/passwd")]
        assert server.address.startswith("http://127.0.0.1:")
        assert len(set(pages)) == 1
        assert server.key.encode() not in pages[0]
        assert (tmp_path / "t.sqlite").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("key", ["", "x" * 22, "' OR 1 --", "é"])
def test_only_a_key_lets_anyone_in(serve, key):
    server = serve("pig")
    server.table("", "")
    server.key = key
    with pytest.raises(Refused, match="no-such-table"):
        server.client()


def test_origins(serve):
    server = serve("pig", origins=["https://example.org"])
    own, port = server.address.rstrip("/"), server.address.rstrip("/").rpartition(":")[2]
    for origin in (own, "https://example.org"):
        assert server.client(origin=origin)["hosting"]["games"] == ["Pig"]
    strangers = "null", "http://example.org", "http://127.0.0.1:1", f"http://rebound.example:{port}"
    for origin in (*strangers, "http://["):
        with pytest.raises(Refused, match="wrong-origin"):
            server.client(origin=origin)


def test_a_guest_cannot_ask_what_a_host_can_and_nobody_can_seat_a_program(serve, tmp_path):
    host, ann, _ = serve("pig").table("", "")
    for ask in ("open", "offer", "tables", "reseat", "close", "delete"):
        with pytest.raises(Refused, match="bad-request"):
            ann.ask(ask, game=0, table=1, seat=1, bots=["", ""])
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for bot in (f"{tmp_path / 'bot.py'}:Bot", f"search:{limits.BOT_SIMULATIONS + 1}", "expert@100"):
        with pytest.raises(Refused, match="no-such-bot"):
            host.ask("open", game=0, bots=["", bot])
        with pytest.raises(Refused, match="no-such-bot"):
            host.ask("reseat", table=1, seat=1, bot=bot)
    assert not (tmp_path / "ran").exists()


def test_a_message_may_be_only_so_large(serve):
    _, ann, _ = serve("pig").table("", "")
    with pytest.raises(Refused, match="bad-note"):
        ann.ask("note", frame=0, text="x" * (limits.NOTE_LETTERS + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        ann.ask("note", frame=0, text="x" * limits.MESSAGE_BYTES)


def test_requests_may_come_only_so_fast(serve, monkeypatch):
    _, ann, bob = serve("pig").table("", "")
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    with pytest.raises(Refused, match="too-large"):
        ann.ask("explore", ways=[[1] * 100] * 60)
    with pytest.raises(Refused, match="too-fast"):
        for _ in range(limits.REQUESTS_AT_ONCE):
            ann.ask("sync")
    bob.ask("sync")


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("TABLES", "too-many-tables"),
        ("CONNECTIONS", "server-full"),
        ("CONNECTIONS_A_TABLE", "table-full"),
        ("CONNECTIONS_A_SEAT", "table-full"),
        ("REMARKS", "too-many-notes"),
    ],
)
def test_each_count_has_a_limit(serve, monkeypatch, limit, name):
    server = serve("pig")
    host, ann, _ = server.table("", "")
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(Refused, match=name):
        host.ask("open", game=0, bots=["", ""])
        server.client(ann.key)
        server.again(ann)
        for text in "ab":
            ann.ask("note", frame=0, text=text)


def test_the_manual_states_the_limits():
    manual = (ROOT / "docs" / "online.md").read_text("utf-8").partition("\n## Limits")[2]
    numbers = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert [name for name, value in numbers.items() if f"{value:,}" not in manual] == []


@pytest.mark.parametrize("name", ["midsummer", "gem_trader", "tiles"])
def test_nonsense_is_refused_and_changes_nothing(serve, name):
    server = serve(name)
    _, *guests = server.table("", "")
    mover = next(guest for guest in guests if guest.moves)
    before, dice = (list(mover.frames), mover.moves), random.Random(1)
    for _ in range(200):
        code = dice.choice(before[1]) ^ dice.getrandbits(dice.choice([3, 14, 30, 52])) << 1
        faces = [dice.randrange(dice.choice([5, 10**6])) for _ in range(dice.randrange(4))]
        assert isinstance(mover.ask("why", attempts=[{"code": code, "faces": faces}]), list)
        assert len(mover.ask("explore", ways=[[code], [before[1][0], code]])) == 2
    wrong = [{"codes": [-1]}, {"codes": "1"}, {"codes": [1.5]}, {"codes": [1], "seconds": -1}, {}]
    for fields in wrong:
        with pytest.raises(Refused, match="bad-request"):
            mover.ask("play", ticket=0, **fields)
    for text in ("", "[", json.dumps({"ask": "sync"}), b"\xff", '{"id": 1, "a": ' + "[" * 60000):
        mover = server.again(mover)
        mover.socket.send(text)
        with pytest.raises(Refused, match="bad-request"):
            mover.until_refused()
    mover = server.again(mover)
    assert (mover.frames, mover.moves) == before
