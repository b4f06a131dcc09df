"""What a person can do at the table."""

import pytest
from attrs import evolve
from nightdsl import load
from nightdsl.cli.web.page import Opening
from nightdsl.interpreter.api.events import Chance
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.records.reader import read_record
from nightdsl.interpreter.records.replays import game_for, restore
from nightdsl.interpreter.records.writer import record_of, record_text
from nightdsl.interpreter.verify.examples import example_state
from support import ROOT, game, rulebook
from support.browser_tabs import PHONE, told

MARKUP = "<img src=x onerror=window.ran=1></script><!--<b>&amp;"

HANDS = """
variant "Known hands" of "midsummer"
example "Opening":
    given hand holds Puck, Bottom, Helena, Helena, Oberon, Love, Love
"""

HOSTILE = f"""
game "{MARKUP}"
players 2
cards thing:
    | name       | text       | symbol |
    | {MARKUP}   | {MARKUP}   | <i>    |
    | Plain      |            |        |
display thing, colour "red; background: url(x.png)"
zone table, face up
zone hand per player, face up
action take(card in table) "<u>{{player}}</u> takes {{card}}.":
    rule plain "{MARKUP}": card is not Plain
    move card to hand
play:
    move thing to table
    take turns: choose take
ending done "{MARKUP}": player wins when any hand
"""

BETS = """
game "Bets"
players 2
counter pot
counter bets, unlisted
pile deck, face down
zone hand per player, seen by owner
cards chip:
    | value |
    | 1     |
action bet(amount in 1 to 50):
    pot += amount
    bets += 1
action draw: deal 2 from deck to hand
play:
    move chip to deck
    take turns: choose bet or draw
ending rich: player wins when pot > 99
"""


def written(tab, text):
    path = tab.folder / "written.ngl"
    path.write_text(text, encoding="utf-8")
    return load(path)


def after(name, *moves, seed=1):
    state = game(name).start(seed)
    for move in moves:
        state.apply(move)
    return state


def bots_play(state, moves):
    bots = make_bots("random", state.game, state.seed)
    for _ in range(moves):
        if not state.is_over:
            state.apply(bots[state.to_move].choose(state))
    return state


def moves_in(record):
    return [step.text for step in record.steps if not isinstance(step, Chance)]


def test_a_board_marks_the_last_move_and_the_legal_ones_and_refuses_in_the_rule_s_words(tab):
    state = after("4mation", "place d1")
    tab.sit(state)
    assert tab.all(".cell.last", "aria-label") == ["d1, Blue's cube, the last, last move"]
    assert tab.all(".cell.legal", "data-cell") == [move.args[0] for move in state.legal_moves()]
    for cell in ("g7", "d1"):
        tab.cell(cell).click()
        assert tab.texts(".refusal .sentence") == [state.why_not(cell).sentence]
    tab.cell("d2").tap()
    assert moves_in(tab.record()) == ["place d1", "place d2"]
    # The two sides' pieces differ in more than colour.
    assert len(set(tab.all(".cell .emblem", "class"))) == 2


def test_a_piece_is_moved_in_two_clicks_and_a_column_in_one(tab):
    tab.sit(after("breakthrough"))
    tab.cell("b7").click()
    assert tab.all(".cell.legal", "data-cell") == ["a6", "b6", "c6"]
    tab.cell("g7").click()
    tab.cell("h6").click()
    assert moves_in(tab.record()) == [after("breakthrough").parse_move("g7 h6").text]

    tab.sit(after("connect_four"))
    for _ in range(7):
        tab.cell("c6").click()
    assert len(moves_in(tab.record())) == tab(".cell .piece").count() == 6
    assert tab(".refusal").count() == 1


def test_cards_are_selected_refused_and_given_a_value(tab):
    state = example_state(written(tab, HANDS).rulebook, "Opening")
    tab.sit(state, example="Opening")
    tab.press("I am Player 1")
    tab.press("Pass")
    assert tab.texts(".refusal .sentence") == [state.why_not("pass").sentence]
    for cards in (["Love", "Love"], ["Puck", "Bottom", "Helena"], ["Puck", "Oberon"]):
        tab.pick(*cards)
        tab.press("Lay")
        assert tab.texts(".refusal .sentence") == [state.why_not(" ".join(cards)).sentence]
        tab.press("Clear")

    tab.pick("Helena")
    assert tab.all(".card.legal", "data-face") == ["Helena", "Love", "Love"]
    tab.pick("Love")
    assert tab.texts(".move.primary") == ["Lay pair: 2s", "Lay pair: 5s"]
    tab.press("Lay pair: 5s")
    state.apply("lay Helena Love as pair of 5")
    assert restore(tab.record()).view(None) == state.view(None)


def test_counters_are_shown_on_their_cells(tab):
    tab.sit(load(ROOT / "tests" / "language" / "counters_on_things.ngl").start(1))
    tab.cell("b1").click()
    assert tab.texts(".cell .amounts") == ["2", "0", "4", "2"]
    assert tab.all(".cell.last", "data-cell") == ["b1"]


def test_cards_that_only_carry_counters_are_laid_out_for_every_seat(tab):
    state = load(ROOT / "tests" / "language" / "kalah.ngl").start(1)
    tab.sit(bots_play(state, 3))
    seeds = [f"seeds {v['value']}" for v in state.view(0)["values"] if v["name"] == "seeds"]
    assert sorted(tab.texts(".fixtures .counters")) == sorted(seeds)
    assert tab("button.legal").count() == len(state.legal_moves())


def test_a_finished_trick_stays_on_show(tab):
    state = game("hearts").start(1)
    while not any("takes the trick" in line for line in told(state, 0)):
        bots_play(state, 1)
    tab.sit(state)
    played = [step.text.removeprefix("play ") for step in state.history[-4:]]
    assert tab.all(".gone .card", "data-face") == played
    assert tab.texts(".gone .by > :last-child") == [
        state.game.seat_names[step.seat] for step in state.history[-4:]
    ]


def test_hint_undo_and_reload(tab):
    tab.sit(game("jailbreak").start(5), "person,search:20")
    start = tab.record()
    tab.press("Hint")
    tab(".hint").wait_for()
    tab(".move.primary").click()
    best = make_bots("search:5000", game("jailbreak"), 5)[0].choose(game("jailbreak").start(5))
    assert moves_in(tab.record()) == [best.text]

    while tab.record().moves < 6:
        tab("button.stack.legal").or_(tab(".move")).first.click()
        tab.wait()
    before, log = tab.record(), tab.log()
    tab.reload()
    assert (tab.record(), tab.log()) == (before, log)
    while tab('[data-key="Undo"]').is_enabled():
        tab.press("Undo")
    assert tab.record() == start


def test_the_page_answers_while_a_bot_thinks_and_undo_stops_it(tab):
    tab.sit(game("reversi").start(1), "person,search:1000000")
    tab(".cell.legal").first.click()
    assert tab.texts(".prompt .waiting") == ["White is thinking"]
    tab.press("Undo")
    assert moves_in(tab.record()) == []
    assert tab.page.evaluate("page.thinker.worker") is None


def test_two_people_never_see_each_other_s_hands(tab):
    state = bots_play(game("crazy_eights", 2).start(2), 0)
    tab.sit(state)
    for _ in range(2):
        seat = state.to_move
        hands = [z["cards"] for z in state.view(None)["zones"] if z["name"] == "hand"]

        def named(cards):
            text = tab.page.evaluate("[table, log, spoken].map((e) => e.innerHTML).join()")
            return [card for card in cards if card in text]

        assert named([*hands[0], *hands[1]]) == []
        tab.press(f"I am {state.game.seat_names[seat]}")
        assert (named(hands[seat]), named(hands[1 - seat])) == (hands[seat], [])
        while state.to_move == seat:
            move = state.legal_moves()[0]
            if move.action == "play":
                tab.pick(*move.args)
            tab(f'[data-move="{move.text}"]').click()
            state.apply(move)


def test_it_can_be_played_by_keyboard_alone(tab):
    tab.sit(after("4mation"))
    tab.cell("a1").focus()
    for key in ("ArrowUp", "ArrowRight", "ArrowRight", "Enter", "ArrowUp", "Space", "u"):
        tab.page.keyboard.press(key)
    assert moves_in(tab.record()) == ["place c2"]

    state = game("goofspiel").start(1)
    tab.sit(state)
    for key in ("Escape", "m", "Escape"):
        tab.page.keyboard.press(key)
    tab(".curtain .primary").focus()
    for key in ("Enter", "ArrowRight", "ArrowRight", "Space", "ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    assert moves_in(tab.record()) == ["bid 3"]


def test_a_phone_shows_the_hand_and_the_buttons_without_scrolling(tab):
    tab.page.set_viewport_size(PHONE)
    tab.sit(game("midsummer").start(1), "person,random")
    bar = tab(".prompt").bounding_box()
    boxes = [card.bounding_box() for card in tab("button.card").all()]
    assert len(boxes) == 12
    assert all(box["y"] + box["height"] <= bar["y"] and box["width"] >= 34 for box in boxes)
    assert tab.page.evaluate("table.scrollHeight - table.clientHeight") == 0
    assert tab("#log").is_hidden()
    tab.press("Log")
    assert tab("#log").is_visible()


def test_markup_stays_text(tab):
    tab.sit(written(tab, HOSTILE).start(1))
    assert tab.page.title() == MARKUP
    assert tab.texts(".card .title")[0].replace(" ", "") == MARKUP.replace(" ", "")
    tab.pick("Plain")
    assert tab.texts(".refusal .sentence") == [MARKUP]
    tab("button.legal").dblclick()
    assert tab.log()[-1] == MARKUP
    assert f"<u>Player 1</u> takes {MARKUP}." in tab.log()
    tab.press("Rules")
    assert MARKUP in tab(".sheet").text_content()
    assert (tab("img, u").count(), tab.page.evaluate("window.ran")) == (0, None)
    assert restore(tab.record()).is_over


def test_a_number_is_chosen_from_a_list_and_failing_rules_say_why(tab, cli):
    state = written(tab, BETS).start(1)
    tab.sit(state)
    tab(".curtain .primary").click()
    tab.page.get_by_label("amount").select_option(label="37")
    tab.press("Bet")
    assert tab.texts(".middle-table .chip") == ["pot 37"]
    tab(".curtain .primary").click()
    tab("button.stack").click()
    assert "too few cards" in tab(".failed .refusal").text_content()
    replayed = cli("replay", tab.download())
    assert (replayed.code, "too few cards" in replayed.err) == (1, True)
    tab.press("Undo")
    assert moves_in(tab.record()) == ["bet 37"]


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
    ]:
        tab.upload(damaged)
        assert reason in tab("dialog").text_content()
        tab.press("OK")
    tab.press("Close")
    assert moves_in(tab.record()) == ["place a1"]


@pytest.mark.parametrize("lacking", ["Worker", "localStorage"])
def test_it_plays_where_the_browser_withholds_something(tab, lacking):
    state = game("tic_tac_toe").start(1)
    record = record_of(state, table={"seats": "person,random"})
    tab.open(state.game, Opening(record, plays_on=True))
    tab.page.evaluate(
        """(name) => {
          const real = Object.getOwnPropertyDescriptor(window, name);
          window.giveBack = () => Object.defineProperty(window, name, real);
          Object.defineProperty(window, name, { get() { throw new DOMException("denied"); } });
        }""",
        lacking,
    )
    tab.cell("b2").click()
    tab.wait()
    assert tab.record().moves == 2
    tab.page.evaluate("giveBack()")


def test_the_player_count_is_chosen_and_the_rules_sheet_is_shown(tab, cli):
    path = tab.folder / "game.html"
    cli("export", "midsummer", "--set", "starting_points=12", "-o", path)
    tab.visit(path)
    tab.press("Read the rules")
    assert "starting_points = 12" in tab(".sheet").text_content()
    assert rulebook("midsummer").title in tab("dialog h2").text_content()
    tab.press("Close")
    tab.press("2")
    tab.page.get_by_label("Player 3", exact=True).wait_for(state="detached")
    tab.press("Start")
    assert tab.texts(".score b") == ["12", "12"]
    assert restore(tab.record()).game.players == 2


def keep_in_browser(tab, text, key=None):
    script = "([key, text]) => localStorage.setItem(key ?? GAME_KEY, text)"
    tab.page.evaluate(script, [key, text])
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
    assert tab.page.evaluate("keptRecord()") == path.read_text()


def test_a_game_kept_before_its_library_changed_is_found(tab):
    text = record_text(record_of(after("kuhn_poker", "check"), table={"seats": "person,person"}))
    tab.open(game("kuhn_poker"))
    keep_in_browser(tab, text.replace("counter stake", "counter  stake"), "nightdsl game earlier")
    tab.press("Step through")
    tab.press("Play from here")
    assert moves_in(tab.record()) == ["check"]


def test_several_cards_are_picked_by_clicking_and_taken_back_together(tab):
    state = load(ROOT / "tests" / "language" / "picks.ngl").start(1)
    tab.sit(state, "person,random")
    tab.press("Shed")
    assert "Shed: pick any number." in tab(".deciding .heading").text_content()
    tab.pick("5", "2")
    assert tab(".deciding .note").text_content() == "Picked so far: 2 and 5."
    tab.press("Done")
    tab.wait()
    assert "Player 1 sheds 2 and 5." in tab.log()
    tab.press("Undo")
    assert not any("sheds" in line for line in tab.log())
    assert tab.page.get_by_role("button", name="Shed", exact=True).count() == 1
