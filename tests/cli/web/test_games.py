"""Whole games on the page, judged by the interpreter."""

import json
import os

import pytest
from nightdsl import load
from nightdsl.interpreter.api.state import Played
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.records.reader import read_record
from nightdsl.interpreter.records.replays import restore
from support import ROOT, game, game_names
from support.browser_tabs import PHONE, PLAY_TO_THE_END, told, whole_moves

# For whole games, which take some minutes: NIGHTDSL_PAGE_MOVES=1000
MOVES = int(os.environ.get("NIGHTDSL_PAGE_MOVES", "6"))
RULEBOOKS = {"4mation": 2, "midsummer": 2, "jailbreak": 2, "4am": 2}
# Those of the language's small games that put something on the table which no bundled game does.
SMALL_GAMES = (
    "combinations",
    "counters_on_cards",
    "counters_on_things",
    "dice",
    "draughts",
    "kalah",
    "picks",
    "goods",
    "hexagons",
    "several_boards",
    "large_board",
    "peeking",
    "reaction",
    "sealed_bids",
)

OVERFLOWING = """() => [...document.querySelectorAll("#top *, .strip *, #table *")]
  .filter((e) => !e.closest(".map, .tiled .board"))
  .filter((e) => e.getBoundingClientRect().right > innerWidth || e.getBoundingClientRect().left < 0)
  .map((e) => e.outerHTML)"""


def check_scores_add_up(tab, state):
    tables = tab("dialog .scores").evaluate_all(
        """(all) => all.map((table) => [...table.rows].map((row) =>
          [...row.cells].slice(1).map((cell) => cell.innerText || cell.textContent)))"""
    )
    for _, *rows, totals in tables:
        figures = [[int(cell.replace("−", "-") or 0) for cell in row] for row in (*rows, totals)]
        assert [sum(column[:-1]) for column in zip(*figures, strict=True)] == figures[-1]
    names = [cell.splitlines()[-1] for cell in tables[0][0]]
    scores = dict(zip(state.game.seat_names, state.outcome.scores, strict=True))
    assert tables[0][-1] == [str(scores[name]).replace("-", "−") for name in names]
    assert state.game.seat_names.index(names[0]) in state.outcome.winners
    tab.press("See the table")


@pytest.mark.parametrize("name", RULEBOOKS)
def test_a_rulebook_game_is_clicked_to_its_end_and_its_record_replays(tab, cli, name):
    path = tab.folder / "game.html"
    assert cli("export", name, "-o", path).code == 0
    assert path.stat().st_size < 1_000_000
    tab.visit(path)
    loaded = game(name, RULEBOOKS[name])
    if tab(".counts").count():
        tab.press(str(loaded.players))
        tab(".sitter").nth(loaded.players).wait_for(state="detached")
    tab.page.get_by_label("Pace").select_option(label="No waiting")
    tab.page.get_by_label("Seed").fill("7")
    for seat in loaded.seat_names[1:]:
        tab.page.get_by_label(seat, exact=True).select_option(label="Easy bot")
    tab.press("Start")
    tab.page.evaluate(PLAY_TO_THE_END)
    if loaded.rules.score:
        check_scores_add_up(tab, restore(tab.record(), loaded))

    downloaded = tab.download()
    replayed = cli("replay", downloaded, "--json")
    assert (replayed.code, json.loads(replayed.out)["difference"]) == (0, None)
    record = read_record(downloaded)
    assert record.result is not None
    assert tab.log() == told(restore(record, loaded), 0)
    winners = [loaded.seat_names[seat] for seat in record.result.winners]
    assert sorted(tab.texts(".plate.won .who b")) == winners

    # The page's seed and bots are those of the command line.
    state, bots = loaded.start(7), make_bots("search:50", loaded, 7)
    for step in record.steps:
        if isinstance(step, Played):
            state.apply(bots[step.seat].choose(state) if step.seat else step.text)
    assert tuple(state.history) == record.steps


def check_random_moves(tab, loaded, most):
    state = loaded.start(3)
    tab.page.set_viewport_size(PHONE)
    tab.sit(state)
    moves, offers = whole_moves(state, make_bots("random", loaded, 3), most)
    assert tab.make(moves) == offers
    assert tab.record().steps == tuple(state.history)
    assert tab.page.evaluate(OVERFLOWING) == []
    return state


@pytest.mark.parametrize("name", game_names())
def test_every_bundled_game_can_be_played_on_a_phone(tab, name):
    check_random_moves(tab, game(name), MOVES)


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_the_rest_of_the_language_can_be_played(tab, name):
    state = check_random_moves(tab, load(ROOT / "tests" / "language" / f"{name}.ngl"), MOVES + 2)
    tab.inside("page.reviewPlayed()")
    tab.inside("[page.screen.lookAs(page.screen.game.narrator), page.screen.goTo(Infinity)]")
    assert tab.log() == told(state, None)
