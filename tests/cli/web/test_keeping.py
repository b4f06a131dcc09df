"""Records and kept games: nothing is lost, or overwritten unasked."""

from attrs import evolve
from nightdsl.cli.web.page import Opening
from nightdsl.interpreter.api.game import Game
from nightdsl.interpreter.records.reader import parse_record, read_record
from nightdsl.interpreter.records.replays import game_for, restore
from nightdsl.interpreter.records.writer import record_of, record_text
from support import ROOT, game, rulebook
from support.browser_tabs import Tab, after, bots_play, moves_in, told


def test_a_record_is_stepped_through_from_any_seat(tab, cli):
    state = bots_play(game("4am").start(9), 1000)
    # Under another seed, so that every shuffle has to come from the record.
    path = tab.folder / "played.record"
    path.write_text(record_text(evolve(record_of(state), seed=10)), encoding="utf-8")
    assert cli("export", path, "-o", tab.folder / "played.html").code == 0
    tab.visit(tab.folder / "played.html")
    tab.press("Forward")
    tab.page.keyboard.press("ArrowRight")
    assert tab.log() == told(bots_play(game("4am").start(9), 2), None)
    tab.press("End")
    assert tab.log() == told(state, None)
    tab.page.get_by_label("Point of view").select_option(label="As Player 2")
    assert tab.log() == told(state, 1)


def test_a_download_is_a_save_that_plays_on_with_the_same_luck(tab, cli):
    state = bots_play(game("pig").start(4), 6)
    state.seed = 5  # so that only the saved generator can give the next rolls
    tab.open(game("pig"))
    tab.upload(record_text(record_of(state, save=True)).replace("\n", "\r\n").encode("utf-16"))
    tab.press("End")
    tab.press("Play from here")
    for _ in range(4):
        tab.press("Roll")
        state.apply("roll")
    path = tab.download()
    saved = read_record(path)
    assert (saved.steps, saved.table) == (tuple(state.history), {"seats": "person,person"})
    assert restore(saved, game("pig")).block == state.block
    assert cli("play", "--resume", path, "--save", path, stdin="roll\nquit\n").code == 0
    state.apply("roll")
    assert read_record(path).steps == tuple(state.history)


def test_a_record_that_does_not_fit_is_explained_and_the_game_is_kept(tab):
    text = record_text(record_of(after("4mation", "d4", "d5", "e5")))
    other = record_text(record_of(bots_play(game("4mation-five").start(1), 3)))
    tab.sit(after("4mation", "a1"))
    for damaged, reason in [
        ("", "is not a record"),
        (b"\x89PNG\r\n\x00\xff", "is not a record"),
        (text[:-20], "cut short"),
        (text.replace("record 1", "record 2"), "newer nightdsl"),
        (text.replace("seat 2:", "saet 2:"), "is damaged"),
        (text.replace("seed: 1", "seed: -1"), "“seed” line"),
        (text.replace("players: 2", "players: 3"), "is for 3"),
        (text.replace("seat 2: place d5", "seat 2: place a7"), "do not allow move 2"),
        (text.replace("seat 2:", "shuffle deck: 1\nseat 2:"), "differently after move 1"),
        (other, "other rules"),
        (record_text(record_of(after("pig"))), "another game, Pig"),
    ]:
        tab.upload(damaged)
        assert reason in tab("dialog").text_content()
        tab.press("OK")
    tab.press("Close")
    assert moves_in(tab.record()) == ["place a1"]


def kept_in(tab):
    entries = tab.page.evaluate("Object.entries(localStorage)")
    return [text for key, text in entries if key.startswith("nightdsl game ")]


def keep_in_browser(tab, text, key=None):
    """As release 0.1.0 did, under the page's own key unless another is given."""
    own = "nightdsl game " + tab.inside('(await import("#local/game.js")).PAGE.key')
    tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key or own, text])
    tab.reload()


def test_a_kept_game_that_an_earlier_release_ran_wrongly_still_opens(tab):
    path = ROOT / "tests" / "cli" / "commands" / "doubles.record"
    tab.open(game_for(read_record(path)))
    keep_in_browser(tab, path.read_text())
    assert "do not allow move 4" in tab("dialog").text_content()
    with tab.page.expect_download() as download:
        tab.press("Download it as it was")
    assert download.value.path().read_text() == path.read_text()
    tab.press("Step through")
    assert "Move 3 of 3." in tab(".reviewing").text_content()
    assert kept_in(tab) == [path.read_text()]


def test_a_game_kept_before_its_library_changed_is_found(tab):
    text = record_text(record_of(after("kuhn_poker", "check"), table={"seats": "person,person"}))
    tab.open(game("kuhn_poker"))
    keep_in_browser(tab, text.replace("counter stake", "counter  stake"), "nightdsl game earlier")
    assert moves_in(tab.record()) == ["check"]
    assert len(kept_in(tab)) == 2


def games_in(tab):
    return sorted(moves_in(parse_record(text)) for text in kept_in(tab))


def test_a_stale_tab_never_overwrites_a_newer_game(tab):
    tab.sit(after("tic_tac_toe"))
    stale = Tab(tab.page.context.new_page(), tab.folder)
    stale.visit(tab.folder / "page.html")
    tab.cell("a1").click()
    tab.cell("b2").click()
    stale.press("Menu")
    stale.press("Close")
    stale.cell("c3").click()
    played = [moves_in(each.record()) for each in (tab, stale)]
    stale.page.close()
    tab.reload()
    assert [len(moves) for moves in played] == [2, 1]
    assert (moves_in(tab.record()), games_in(tab)) == (played[0], sorted(played))


def test_another_game_is_asked_about_and_the_old_one_can_be_opened_again(tab):
    tab.sit(after("4mation", "d4", "d5"))
    tab.menu("Step through this game")
    tab.press("Forward")
    for answer, kept in (("Cancel", 1), ("Play from here", 2)):
        tab.press("Play from here")
        tab("dialog").get_by_role("button", name=answer, exact=True).click()
        tab.settle()
        assert len(kept_in(tab)) == kept
    tab.menu("New game")
    tab.press("Start")
    tab.press("Start another game")
    tab.menu("New game")
    assert games_in(tab) == [[], ["place d4"], ["place d4", "place d5"]]
    tab(".kept").filter(has_text="2 moves").get_by_role("button", name="Open").click()
    tab(".deciding").wait_for()
    assert moves_in(tab.record()) == ["place d4", "place d5"]


def test_an_opened_record_is_downloaded_as_it_came_and_survives_a_reload(tab):
    short = Game(rulebook("pig"), 2, {"goal": "5"})
    text = record_text(record_of(bots_play(short.start(1), 1000)))
    tab.open(game("pig"))
    tab.upload(text)
    tab.press("OK")
    tab.press("Forward")
    tab.reload()
    tab.press("OK")
    assert tab(".reviewing .heading").text_content().startswith("Move 1 of")
    assert tab.download().read_text(encoding="utf-8") == text


def test_playing_from_a_review_takes_the_seat_that_was_being_watched(tab):
    state = bots_play(game("hearts").start(1), 2)
    tab.open(state.game, Opening(record_of(state, table={"seats": "random"}), plays_on=False))
    tab.page.get_by_label("Point of view").select_option(label="As Player 4")
    tab.page.get_by_label("Point of view").focus()
    tab.keys("ArrowRight")
    assert tab(".reviewing .heading").text_content().startswith("Move 1 of")
    tab.press("Play from here")
    assert tab.record().table == {"seats": "random,random,random,person"}


def test_a_round_s_result_is_still_there_after_a_reload(tab):
    state, twin = game("midsummer", 2).start(7), game("midsummer", 2).start(7)
    while twin.view(None)["round"] == 1:
        bots_play(twin, 1)
    for move in moves_in(record_of(twin))[:-1]:
        state.apply(move)
    tab.sit(state)
    tab.make([[state.parse_move(moves_in(record_of(twin))[-1]).code]])
    shown = tab("dialog .scores").text_content()
    tab.reload()
    assert tab("dialog .scores").text_content() == shown
    tab.press("Next round")
    tab.reload()
    assert tab("dialog").count() == 0
