"""Whole games on the page, judged by the interpreter."""

import json

import pytest
from nightdsl import load
from nightdsl.interpreter.api.state import Played
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.records.reader import read_record
from nightdsl.interpreter.records.replays import restore
from support import ROOT, game, game_names
from support.browser_tabs import PHONE, WAITING, told

RULEBOOKS = {"4mation": 2, "midsummer": 2, "jailbreak": 2, "4am": 2}
# Those of the language's small games that put something on the table which no bundled game does.
SMALL_GAMES = (
    "combinations",
    "counters_on_cards",
    "counters_on_things",
    "dice",
    "goods",
    "hexagons",
    "several_boards",
    "large_board",
    "peeking",
    "reaction",
    "sealed_bids",
)

# Where a hasty player clicks next: on, then a finished move, then a highlight, then any move.
NEXT_CLICK = """async (waiting) => {
  while (!document.querySelector(waiting)) await new Promise((go) => setTimeout(go, 5));
  if (document.querySelector(".ended, .failed")) return null;
  const wanted = ["dialog .primary", ".move.primary", "button.legal", ".move"];
  const target = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
  target.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

# Makes each move that is named, with only the things on the page. Returns what was on offer.
MAKE_MOVES = """(texts) => texts.map((text) => {
  document.querySelector("dialog")?.dispatchEvent(new Event("close"));
  document.querySelector(".curtain .primary")?.click();
  const { match, picking } = page.session;
  const [move, before] = [picking.moves.find((each) => each.text === text), match.end];
  for (const pick of move.picks) {
    const thing = withKey(document, pickKey(pick));
    if (!thing?.matches(".legal")) throw new Error(`${pick.id} of ${text} is not highlighted`);
    thing.click();
  }
  if (match.end === before) {
    const named = document.querySelector(`[data-move="${CSS.escape(text)}"]`);
    const form = document.querySelector(`.form[data-action="${CSS.escape(move.action.name)}"]`);
    for (const [i, parameter] of named ? [] : move.action.parameters.entries()) {
      const list = form.querySelectorAll("select")[i];
      list.value = argumentText(match.game, parameter, move.args[i]);
      list.dispatchEvent(new Event("change"));
    }
    (named ?? form.querySelector(".move")).click();
  }
  return picking.moves.map((each) => each.text);
})"""

OVERFLOWING = """() => [...document.querySelectorAll("#top *, #table *")]
  .filter((e) => e.getBoundingClientRect().right > innerWidth || e.getBoundingClientRect().left < 0)
  .map((e) => e.className)"""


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
    tab.page.get_by_label("Bots' pace").select_option(label="No waiting")
    tab.page.get_by_label("Seed").fill("7")
    for seat in loaded.seat_names[1:]:
        tab.page.get_by_label(seat, exact=True).select_option(label="Easy bot")
    tab.press("Start")
    while place := tab.page.evaluate(NEXT_CLICK, WAITING):
        tab.page.mouse.click(*place)

    downloaded = tab.download()
    replayed = cli("replay", downloaded, "--json")
    assert (replayed.code, json.loads(replayed.out)["difference"]) == (0, None)
    record = read_record(downloaded)
    assert record.result is not None
    assert tab.log() == told(restore(record, loaded), 0)
    winners = [loaded.seat_names[seat] for seat in record.result.winners]
    assert sorted(tab.texts(".seat.won h2")) == winners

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
    bots, moves, offers = make_bots("random", loaded, 3), [], []
    while not state.is_over and len(moves) < most:
        offers.append([move.text for move in state.legal_moves()])
        moves.append(bots[state.to_move].choose(state).text)
        state.apply(moves[-1])
    assert tab.page.evaluate(MAKE_MOVES, moves) == offers
    assert tab.record().steps == tuple(state.history)
    assert tab.page.evaluate(OVERFLOWING) == []
    return state


@pytest.mark.parametrize("name", game_names())
def test_every_bundled_game_can_be_played_on_a_phone(tab, name):
    check_random_moves(tab, game(name), 3)


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_the_rest_of_the_language_can_be_played(tab, name):
    state = check_random_moves(tab, load(ROOT / "tests" / "language" / f"{name}.ngl"), 8)
    tab.page.evaluate("page.show(new Review(page.session.match, page, page.session.game.narrator))")
    tab.page.evaluate("page.screen.goTo(Infinity)")
    assert tab.log() == told(state, None)
