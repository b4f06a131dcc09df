"""`nightdsl serve`, in separate browsers."""

import pytest
from nightdsl.cli.server import limits
from nightdsl.interpreter.records.reader import read_record
from nightdsl.interpreter.records.replays import restore
from nightdsl.interpreter.records.writer import record_text
from support.browser_tabs import DESKTOP, PHONE, PLAY_TO_THE_END, told
from support.servers import Process, play_out, served

RULEBOOKS = "4mation", "midsummer", "jailbreak", "4am"
# A person who is quick, and no worse than the hint.
TAKE_HINTS = """async () => {
  const find = (selector) => document.querySelector(selector);
  while (!find(".ended, .failed")) {
    const hint = find("[data-tool=Hint]:enabled");
    (find("dialog .primary") ?? (find(".note.hint") ? find(".prompt .primary") : hint))?.click();
    await new Promise((go) => setTimeout(go, 10));
  }
}"""


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 10**6)
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr("nightdsl.cli.server.visitors.HINT_BOT", "search:20")
    return lambda *games: served(*games, database=tmp_path / "tables.sqlite")


def join(tab, invitation, name):
    tab.page.goto(invitation)
    tab.page.get_by_label("Your name").fill(name)
    tab.keys("Enter")
    tab("#name").wait_for(state="detached")
    return tab


def seated(browsers, server, *bots):
    host = server.client()
    table = host.ask("open", game=0, players=len(bots), bots=bots)
    link = f"{server.address}#{table['invitation']}"
    return host, link, join(browsers(DESKTOP), link, "Ann"), join(browsers(PHONE), link, "Bob")


def finish(tabs, script=PLAY_TO_THE_END):
    for tab in tabs:
        tab.page.evaluate(f"void ({script})()")
    for tab in tabs:
        tab(".ended").wait_for(timeout=240_000)
        if tab("dialog[open]").count():
            tab.page.keyboard.press("Escape")


def download(tab, path):
    with tab.page.expect_download() as saved:
        tab.press("Download record")
    saved.value.save_as(path)
    return read_record(path)


@pytest.mark.parametrize("name", [*RULEBOOKS, "draft", "bluff", "dice"])
def test_a_desktop_and_a_phone_play_to_the_end(serve, browsers, tmp_path, name):
    with serve(name) as server:
        fewest = server.client().ask("offer", game=0)["counts"][0]
        *_, ann, bob = seated(browsers, server, "", "", *["random"] * (fewest - 2))
        finish([ann, bob], PLAY_TO_THE_END if name in RULEBOOKS else TAKE_HINTS)
        state = restore(download(bob, tmp_path / "a.record"))
    assert state.is_over
    for seat, tab in enumerate([ann, bob]):
        lines = [x.replace("Player 1", "Ann").replace("Player 2", "Bob") for x in told(state, seat)]
        assert all(x == y for x, y in zip(tab.log(), lines, strict=True) if "[" not in y)


FRAMES = """(async () => {
  const { match } = await (await import("#local/record.js")).readRecord(it);
  const { Frames } = await import("#local/frames.js");
  const viewers = Array.from({ length: match.game.players + 2 }, (_, viewer) => viewer);
  return viewers.map((viewer) => new Frames(match, viewer).all().map(({ frame }) => frame));
})()"""


@pytest.mark.parametrize("name", ["midsummer", "bluff", "draft", "gem_trader", "tiles"])
def test_the_server_makes_the_same_frames_as_the_exported_page(serve, tab, name):
    with serve(name) as server:
        host, *guests = server.table("", "", "")
        play_out(guests, lambda moves: moves[len(moves) // 2], 40)
        host.ask("close", table=1)
        [room] = server.inside.rooms.values()
        sent = [host.ask("replay", table=1, viewer=viewer)["frames"] for viewer in range(5)]
        tab.open(room.match.edition.game)
        assert tab.inside(FRAMES, record_text(room.match.record())) == sent


def test_from_the_host_s_link_to_the_notes_with_a_crash_between(browsers, tmp_path):
    with Process("serve", "pig", "4mation", "--database", "t.sqlite", folder=tmp_path) as server:
        host = browsers(DESKTOP)
        host.page.goto(server.link.replace("/#", "/under/a/path#"))
        host.page.get_by_label("Game", exact=True).select_option(label="4Mation")
        host.page.get_by_text("Options").click()
        host.press("Open the table")
        link = host.page.get_by_label("Invitation").input_value()
        ann = join(browsers(DESKTOP), link, "<img src=x>")
        bob, watcher = join(browsers(PHONE), link, "Bob"), browsers(DESKTOP)
        watcher.page.goto(link)
        ann.cell("d4").click()
        bob(".deciding").wait_for()
        assert [x.page.title() for x in (ann, bob)] == ["4Mation", "● Your turn · 4Mation"]
        bob.cell("a1").click()
        bob(".refusal").wait_for()
        bob.press("Note")
        bob("textarea").fill("<script>Why not</script> a1?")
        bob.press("Send")
        bob(".thanks").wait_for()

        server.kill()
        bob(".offline").wait_for()
        bob.cell("d5").click()  # It is sent when the server is back.
        server.start()
        ann(".deciding").wait_for()
        ann.reload()
        assert len(ann.log()) == 2
        bob.press("Undo")
        ann.press("Agree")
        bob(".deciding").wait_for()
        watcher.page.get_by_text("Waiting for Bob").wait_for()
        watcher("#log p").nth(1).wait_for(state="detached")
        assert (len(watcher.log()), watcher("#table .legal").count()) == (1, 0)

        bob.menu("Play on another device")
        tablet = browsers(DESKTOP)
        tablet.page.goto(bob.page.get_by_label("Your own link").input_value())
        tablet(".deciding").wait_for()
        assert tablet.page.url == link
        host.page.get_by_role("button", name="Seat a bot").first.click()
        finish([tablet])
        tablet.press("4 of 5")
        tablet.page.get_by_text("Thank you").wait_for()

        host.press("Replay, with notes")
        summary = host(".summary").inner_text()
        for words in ("Bob gave 4 of 5", "<script>Why not</script> a1?", "1 time", "took back"):
            assert words in summary
        host(".summary li button").first.click()
        assert "tried place a1" in host(".remarks").inner_text()
        assert "Bob (Pink) thought here for" in host(".remarks").inner_text()
        assert "<img src=x>" in host(".strip").inner_text()
        host(".prompt").get_by_role("button", name="Close").click()
        assert download(host, tmp_path / "a.record").table["name 2"] == "Bob"


def test_a_choice_at_once_is_not_disturbed_by_another_s(serve, browsers):
    with serve("draft") as server:
        *_, ann, bob = seated(browsers, server, "", "")
        for tab in (ann, bob):
            tab(".hands .card.legal").first.click()
        bob(".prompt .primary").click()
        bob.page.get_by_text("Waiting for Ann").wait_for()
        ann('[data-plate="1"] .plate:not(.to-move)').wait_for()
        ann(".prompt .primary").click()
        bob(".deciding").wait_for()
        assert "Ann has chosen." in bob.log()


def test_a_connection_that_has_gone_silent_is_made_again(serve, browsers):
    with serve("4mation") as server:
        *_, ann, bob = seated(browsers, server, "", "")
        ann(".deciding").wait_for()
        link = '(await import("#online/main.js")).opened.page.link'
        ann.page.evaluate(f"async () => void (({link}).socket.send = () => {{}})")
        ann.cell("d4").click()
        ann.page.evaluate(f"async () => [({link}).beat(), ({link}).beat()]")
        bob(".deciding").wait_for()
        assert len(bob.log()) == 1


def test_a_link_that_leads_nowhere_says_so(serve, browsers):
    with serve("pig") as server:
        tab = browsers(PHONE)
        tab.page.goto(server.link[:-1])
        assert "leads to no table" in tab(".dead-end").inner_text()
