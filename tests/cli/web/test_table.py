"""What a person can do at the table."""

import pytest
from nightdsl import load
from nightdsl.cli.web.page import Opening
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.records.replays import restore
from nightdsl.interpreter.records.writer import record_of
from nightdsl.interpreter.verify.examples import example_state
from PIL import Image
from support import ROOT, game, rulebook
from support.browser_tabs import LANDSCAPE, PHONE, after, bots_play, moves_in, told, written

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

CHORES = """
game "Chores"
players 2
values chore: sweep, dust
flag done per player per chore, seen by owner
action tick(job in chore): done of job = true
play:
    take turns: choose tick
ending tidy: player wins when done of sweep and done of dust
layout done: sheet
"""


def test_a_board_marks_the_last_move_and_the_legal_ones_and_refuses_in_the_rule_s_words(tab):
    state = after("4mation", "place d1")
    tab.sit(state)
    assert tab.all(".cell.last", "aria-label") == ["d1, Blue's cube, last move"]
    assert tab.all(".cell.legal", "data-cell") == [move.args[0] for move in state.legal_moves()]
    for cell in ("g7", "d1"):
        tab.cell(cell).click()
        assert tab.texts(".refusal") == [state.why_not(cell).sentence]
    tab.cell("d2").tap()
    assert moves_in(tab.record()) == ["place d1", "place d2"]
    # The two sides' pieces differ in more than colour.
    assert len(set(tab.all(".cell .emblem", "class"))) == 2


def test_a_score_sheet_ticks_only_the_boxes_that_are_seen_to_be_filled(tab):
    state = written(tab, CHORES).start(1)
    state.apply("tick sweep")
    state.apply("tick dust")
    tab.sit(state, "person,random")
    assert tab.texts(".score-sheet td")[1::2] == ["hidden", "hidden"]
    assert tab.texts(".score-sheet td")[0] == "✓"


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
    assert tab.texts(".refusal") == [state.why_not("pass").sentence]
    for cards in (["Love", "Love"], ["Puck", "Bottom", "Helena"], ["Puck", "Oberon"]):
        tab.pick(*cards)
        tab.press("Lay")
        assert tab.texts(".refusal") == [state.why_not(" ".join(cards)).sentence]
        tab.press("Clear")

    tab.pick("Helena")
    assert tab.all(".card.legal", "data-face") == ["Helena", "Love", "Love"]
    tab.pick("Love")
    assert tab.texts(".prompt .move") == ["Lay pair: 2s", "Lay pair: 5s"]
    tab.press("Lay pair: 5s")
    state.apply("lay Helena Love as pair of 5")
    assert restore(tab.record()).view(None) == state.view(None)


def test_counters_are_shown_on_their_cells(tab):
    tab.sit(load(ROOT / "tests" / "language" / "counters_on_things.ngl").start(1))
    tab.cell("b1").click()
    tab.press("Sow b1")
    assert tab.texts(".cell .amounts") == ["2", "0", "4", "2"]
    assert tab.all(".cell.last", "data-cell") == ["b1"]


def test_cards_that_only_carry_counters_are_laid_out_for_every_seat(tab):
    state = load(ROOT / "tests" / "language" / "kalah.ngl").start(1)
    tab.sit(bots_play(state, 3))
    seeds = [str(v["value"]) for v in state.view(0)["values"] if v["name"] == "seeds"]
    assert sorted(tab.texts(".pit b")) == sorted(seeds)
    assert tab.texts(".pit small") == [f"pit {n}" for n in (6, 5, 4, 3, 2, 1, 1, 2, 3, 4, 5, 6)]
    assert tab("button.legal").count() == len(state.legal_moves())


def test_a_finished_trick_stays_on_show(tab):
    state = game("hearts").start(1)
    while not any("takes the trick" in line for line in told(state, 0)):
        bots_play(state, 1)
    tab.sit(state)
    taker = next(line for line in told(state, 0) if "takes the trick" in line).split(" takes")[0]
    assert tab.texts(".taker .by > :last-child") == [taker]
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
    tab.keys("Enter")
    best = make_bots("search:5000", game("jailbreak"), 5)[0].choose(game("jailbreak").start(5))
    assert moves_in(tab.record()) == [best.text]

    while tab.record().moves < 6:
        tab(".move").or_(tab(".card.legal")).last.click()
        tab.settle()
        tab.wait()
    before, log = tab.record(), tab.log()
    tab.reload()
    assert (tab.record(), tab.log()) == (before, log)
    while tab('[data-tool="Undo"]').is_enabled():
        tab.press("Undo")
    assert tab.record() == start


def test_the_page_answers_while_a_bot_thinks_and_undo_stops_it(tab):
    tab.sit(game("reversi").start(1), "person,search:1000000")
    tab(".cell.legal").first.click()
    assert tab(".prompt .busy").text_content() == "White is thinking"
    tab.press("Undo")
    assert moves_in(tab.record()) == []
    assert tab.inside('(await import("#local/table.js")).thinker.worker') is None


def test_two_people_never_see_each_other_s_hands(tab):
    state = bots_play(game("crazy_eights", 2).start(2), 0)
    tab.sit(state)
    for _ in range(2):
        seat = state.to_move
        hands = [z["cards"] for z in state.view(None)["zones"] if z["name"] == "hand"]

        def named(cards):
            text = tab.page.evaluate("document.querySelector('#page').innerHTML")
            return [card for card in cards if card in text]

        if tab.page.get_by_role("button", name="Hide my cards").count():
            tab.press("Hide my cards")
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
    tab.keys("ArrowUp", "ArrowRight", "ArrowRight", "Enter", "ArrowUp", "Space", "u")
    assert moves_in(tab.record()) == ["place c2"]

    state = game("goofspiel").start(1)
    tab.sit(state)
    tab.keys("Escape", "m", "Escape")
    tab(".curtain .primary").focus()
    tab.keys("Enter", "ArrowRight", "ArrowRight", "Space", "ArrowDown", "Enter")
    assert moves_in(tab.record()) == ["bid 3"]


def test_a_phone_shows_the_hand_and_the_buttons_without_scrolling(tab):
    tab.page.set_viewport_size(PHONE)
    tab.sit(game("midsummer").start(1), "person,random")
    bar = tab(".prompt").bounding_box()
    boxes = [card.bounding_box() for card in tab("button.card").all()]
    assert len(boxes) == 12
    assert all(box["y"] + box["height"] <= bar["y"] and box["width"] >= 44 for box in boxes)
    assert tab.page.evaluate("table.scrollHeight - table.clientHeight") == 0
    assert tab("#log").is_hidden()
    tab.press("Log")
    assert tab("#log").is_visible()


def test_markup_stays_text(tab):
    tab.sit(written(tab, HOSTILE).start(1))
    assert tab.page.title() == MARKUP
    assert tab.texts(".card .title")[0].replace(" ", "") == MARKUP.replace(" ", "")
    tab.pick("Plain")
    assert tab.texts(".refusal") == [MARKUP]
    tab("button.legal").dblclick()
    assert tab.log()[-1] == MARKUP
    assert f"<u>Player 1</u> takes {MARKUP}." in tab.log()
    tab.press("Rules")
    assert MARKUP in tab(".rulebook").text_content()
    assert (tab("img, u").count(), tab.page.evaluate("window.ran")) == (0, None)
    assert restore(tab.record()).is_over


def test_a_number_is_chosen_from_a_list_and_failing_rules_say_why(tab, cli):
    state = written(tab, BETS).start(1)
    tab.sit(state)
    tab.take_screen()
    tab.page.get_by_label("amount").select_option(label="37")
    tab.press("Bet")
    tab.take_screen()
    assert tab.texts(".middle-table .chip") == ["pot 37"]
    tab("button.held").click()
    assert "too few cards" in tab(".failed .refusal").text_content()
    replayed = cli("replay", tab.download())
    assert (replayed.code, "too few cards" in replayed.err) == (1, True)
    tab.press("Undo")
    assert moves_in(tab.record()) == ["bet 37"]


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


def test_the_player_count_is_chosen_and_the_rulebook_is_shown(tab, cli):
    path = tab.folder / "game.html"
    cli("export", "midsummer", "--set", "starting_points=12", "-o", path)
    tab.visit(path)
    tab.press("Read the rules")
    assert "12 points" in tab(".rulebook").text_content()
    assert rulebook("midsummer").title in tab("dialog h2").text_content()
    tab.press("Close")
    tab.press("2")
    tab.page.get_by_label("Player 3", exact=True).wait_for(state="detached")
    tab.press("Start")
    assert tab.texts(".score b") == ["12", "12"]
    assert restore(tab.record()).game.players == 2


def test_several_cards_are_picked_by_clicking_and_taken_back_together(tab):
    state = load(ROOT / "tests" / "language" / "picks.ngl").start(1)
    tab.sit(state, "person,random")
    for name in ("5", "2"):
        tab(f'.hands [data-face="{name}"]').first.click()
    tab.press("Shed: 2 and 5")
    tab("#log .move").first.wait_for()
    assert "Player 1 sheds 2 and 5." in tab.log()
    tab.press("Undo")
    assert not any("sheds" in line for line in tab.log())
    assert moves_in(tab.record()) == []


def language_game(name):
    return load(ROOT / "tests" / "language" / f"{name}.ngl")


def test_a_double_tap_or_a_held_key_never_lands_on_what_has_just_appeared(tab):
    tab.page.set_viewport_size(PHONE)
    state = game("kuhn_poker").start(1)
    tab.sit(state)
    tab.take_screen()
    # All in one task of the page's, so that a slow machine cannot make a double tap a slow one.
    pressed = tab.page.evaluate("""async () => {
      document.querySelector(".move").click();
      while (!document.querySelector(".curtain")) await new Promise((go) => setTimeout(go));
      const button = document.querySelector(".curtain .primary");
      const { x, y } = button.getBoundingClientRect();
      const key = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
      return [document.elementFromPoint(x + 9, y + 9) === button, button.dispatchEvent(key)];
    }""")
    assert pressed == [False, False]
    tab.settle()
    tab(".curtain .primary").focus()
    tab.page.keyboard.down("Enter")
    tab(".deciding").wait_for()
    tab.settle()
    tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    assert len(moves_in(tab.record())) == 1


def test_a_shared_game_is_not_reviewed_from_the_other_s_seat_and_a_last_draw_is_seen(tab):
    state = game("jailbreak", 2).start(1)
    while "draw" not in [move.text for move in state.legal_moves()]:
        bots_play(state, 1)
    tab.sit(state)
    tab.take_screen()
    name = state.game.seat_names[state.to_move]
    while not tab(".curtain").count():
        tab.press("Draw")
        tab.settle()
    assert tab.texts(".curtain .primary") == ["Hide my cards"]
    assert tab(".hands .fresh").count() > 0
    tab.menu("Step through this game")
    assert tab.texts(".reviewing option") == [f"As {name}", "As an onlooker"]


def drag(tab, source, target):
    tab.settle()
    source.hover()
    tab.page.mouse.down()
    box = target.bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
    tab.page.mouse.up()


def test_a_piece_goes_to_its_destination_however_the_action_is_written(tab):
    state = language_game("draughts").start(1)
    move = state.legal_moves()[0]
    tab.sit(state)
    before = {cell for cell, held in state.view(0)["board"]["cells"].items() if held}
    state.apply(move)
    (goal,) = {cell for cell, held in state.view(0)["board"]["cells"].items() if held} - before
    drag(tab, tab.cell(move.args[0]), tab.cell(goal))
    assert moves_in(tab.record()) == [move.text]
    # The board has turned to face the other player.
    assert tab.cell("a1").bounding_box()["y"] < tab.cell("b4").bounding_box()["y"]


def test_a_card_is_dragged_to_the_table(tab):
    state = game("crazy_eights", 2).start(2)
    move = next(move for move in state.legal_moves() if move.action == "play")
    tab.sit(state)
    tab.take_screen()
    drag(tab, tab(f'button[data-face="{move.args[0]}"]'), tab(".middle-table .plays"))
    assert moves_in(tab.record()) == [move.text]


def test_a_player_is_chosen_by_their_seat(tab):
    tab.sit(game("bluff").start(1), "person,random")
    tab.press("Steal…")
    tab(".plate.legal").last.click()
    assert moves_in(tab.record())[0] == "steal Player 4"


def test_enter_makes_the_hinted_move(tab):
    state = game("euchre").start(1)
    tab.sit(state)
    tab.take_screen()
    tab.keys("h")
    hinted = tab(".hint").text_content().removeprefix("Hint: ").lower()
    tab.keys("Enter")
    assert [move.lower().replace("_", " ") for move in moves_in(tab.record())] == [hinted]


def test_a_winning_line_and_a_wild_s_value_are_marked(tab):
    tab.sit(after("tic_tac_toe", "a1", "a2", "b2", "a3", "c3"))
    assert tab.all(".cell.winning", "data-cell") == ["a1", "b2", "c3"]

    state = example_state(written(tab, HANDS).rulebook, "Opening")
    state.apply("lay Helena Love as pair of 5")
    tab.sit(state, example="Opening")
    assert tab.texts(".plays .counters") == ["as 5", "as 5"]


def test_events_are_shown_one_after_another(tab):
    state = game("tic_tac_toe").start(1)
    tab.sit(state, "person,random")
    tab.pace(300)
    counts = tab.page.evaluate("""async () => {
      const [seen, pieces] = [new Set(), () => document.querySelectorAll(".cell .piece").length];
      const watcher = new MutationObserver(() => seen.add(pieces()));
      watcher.observe(table, { subtree: true, childList: true });
      document.querySelector(".cell.legal").click();
      while (!seen.has(2)) await new Promise((go) => setTimeout(go, 5));
      return [...seen];
    }""")
    assert counts == [1, 2]


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE], ids=["upright", "sideways"])
def test_on_a_phone_every_score_and_button_is_in_view_and_large_enough(tab, size):
    tab.page.set_viewport_size(size)
    tab.sit(game("bluff", 6).start(1), "person,random")
    boxes = [each.bounding_box() for each in tab(":is(.prompt, #tools, .strip) button").all()]
    assert len(boxes) > 15
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= size["height"]
        assert box["x"] + box["width"] <= size["width"]


def test_a_card_s_picture_is_drawn_and_a_large_supply_is_stacked(tab):
    Image.new("RGB", (40, 30), "teal").save(tab.folder / "chip.png")
    text = BETS.replace("cards chip:", "cards chip, 30 copies:").replace(
        "pile deck, face down", "zone deck, face up"
    )
    text = text.replace(
        "action draw: deal 2 from deck to hand", "action draw(card in deck): move card to hand"
    )
    tab.sit(written(tab, text + 'display chip, picture "chip.png"\n').start(1))
    assert (tab(".card").count(), tab.texts(".stack .count")) == (1, ["30"])
    assert (
        tab(".card img").evaluate("(image) => image.decode().then(() => image.naturalWidth)") == 40
    )


def test_a_piece_s_target_is_not_taken_for_the_start_of_another_move(tab):
    state = language_game("large_board").start(1)
    while not (shoves := [x for x in state.legal_moves() if x.action == "shove"]):
        bots_play(state, 1)
    tab.sit(state)
    before = {cell for cell, held in state.view(0)["board"]["cells"].items() if held}
    state.apply(shoves[0])
    (goal,) = {cell for cell, held in state.view(0)["board"]["cells"].items() if held} - before
    tab.cell(shoves[0].args[0]).click()
    tab.cell(goal).click()
    assert moves_in(tab.record())[-1] == shoves[0].text


def test_a_card_that_only_one_action_takes_says_why_the_other_does_not(tab):
    rules = """game "Pies"
players 1
cards pie:
    | name  | cost |
    | Apple | 0    |
    | Pecan | 2    |
zone hand, face up
action show(card in hand):
    rule afford "That is too dear.": cost of card < 1
    move card to box
action scrap(card in hand): move card to box
play:
    move pie to hand
    choose show or scrap
ending done after game: everyone wins
"""
    tab.sit(written(tab, rules).start(1))
    tab.pick("Pecan")
    tab(".prompt .barred").click()
    assert tab(".refusal").inner_text() == "That is too dear."
