"""`balance`, on games whose truth is known."""

import csv
import json
import shlex

import nightdsl
import pytest
from nightdsl.interpreter.bots import BotSpec
from nightdsl.interpreter.playtest.balance import restricted
from nightdsl.interpreter.playtest.balance.study import balance
from nightdsl.interpreter.playtest.balance.things import Catalogue
from nightdsl.interpreter.playtest.balance.tournament import Tournament
from nightdsl.interpreter.playtest.balance.weighing import Arm, Scales
from nightdsl.interpreter.playtest.lineups import Lineup
from nightdsl.interpreter.playtest.sampling import Session, Watcher
from nightdsl.interpreter.playtest.workers import Threads
from support import game

PLANTED = "--set", "Amber.points=7", "--set", "Slate.points=-1"
BOXES = """game "Boxes"
players 1
values boxes: small, large, empty
counter points per player
action open(which in boxes): points += if which is small then 1 else if which is large then 5 else 0
play:
    repeat 4 times: choose open
ending done after game: highest points wins
"""
THROWS = """game "Throws"
players 2
values shapes: stone, cloth, blade
marker shown per player on shapes
action show(shape in shapes): shown = shape
play:
    everyone at once: choose show
ending level after game: nobody wins when shown is shown of opponent
ending beaten after game:
    (p in players where (shown of p - shown of opponent of p + 3) mod 3 is 1) wins
strategy stones:
    prefer show stone
strategy cloths:
    prefer show cloth
strategy blades:
    prefer show blade
"""


def verdicts(found, kind="cards"):
    return {each["name"]: each["verdict"] for each in found[kind]}


def said(found, topic):
    return " ".join(each["text"] for each in found["findings"] if each["topic"] == topic)


@pytest.mark.parametrize("bots", ["random", "search:30"])
def test_planted_cards_are_found_and_no_others(data, stall, folder, bots):
    found = data("balance", stall, *PLANTED, "--games", 1500, "--bots", bots, "--csv", "out.csv")
    named = verdicts(found)
    assert (named.pop("Amber"), named.pop("Slate")) == ("strong", "weak")
    assert set(named.values()) <= {"fair", "unclear"}
    rows = csv.DictReader((folder / "out.csv").read_text().splitlines())
    assert {x["name"]: x["verdict"] for x in rows if x["kind"] == "card"} == verdicts(found)


def test_equal_cards_are_fair_and_the_command_repeats(cli, data, stall):
    found = data("balance", stall, "--only", "stone")
    assert set(verdicts(found).values()) == {"fair"}
    assert json.loads(cli(*shlex.split(found["command"])[1:], "--json").out) == found


def test_restrictions_have_their_exact_effects(data, folder):
    (folder / "boxes.ngl").write_text(BOXES)
    found = data("balance", "boxes.ngl", "--games", 4000)
    large = next(each for each in found["choices"] if each["name"] == "open large")
    # A box at random is worth 2, and one of the other two is worth a half.
    effects = [large[how]["value"] for how in ("never", "once", "always")]
    assert effects == pytest.approx([4 * (0.5 - 2), 5 - 2, 4 * (5 - 2)], abs=0.6)
    assert (large["offers"], large["verdict"]) == (4, "strong")
    assert large["taken"]["value"] == pytest.approx(1 / 3, abs=0.03)
    assert large["leavers"]["value"] == pytest.approx(2, abs=0.3)


def test_games_are_spent_where_there_is_doubt(data, stall):
    deals = {x["name"]: x["deals"] for x in data("balance", stall, *PLANTED)["cards"]}
    assert 2 * deals["Amber"] < max(deals.values())


def test_a_pair_that_the_bots_have_not_found(data, stall):
    cells = "--set", "Amber.points=0", "--set", "Basalt.points=0", "--set", "combo=9"
    found = data(
        "balance", stall, *cells, "--bots", "search:10", "--only", "stone", "--games", 3000
    )
    assert [pair["names"] for pair in found["pairs"] if pair["found"]] == [["Amber", "Basalt"]]
    assert verdicts(found)["Amber"] != "weak"
    assert not [x for x in data("balance", stall, *PLANTED)["pairs"] if x["found"]]


def test_a_trap_and_a_dominant_strategy(data, stall, folder):
    (folder / "lure.ngl").write_text(
        'variant "Lure" of "stall.ngl"\n'
        "strategy lured:\n    prefer buy Slate, buy\n"
        "strategy greedy:\n    avoid buy Slate\n    prefer buy Amber\n"
    )
    found = data("balance", "lure.ngl", *PLANTED, "--bots", "lured+random", "--games", 400)
    assert [each["name"] for each in found["cards"] if each["trap"]] == ["Slate"]
    assert found["trust"]["in_doubt"] and found["findings"][0]["topic"] == "bots"
    assert "notable" not in {each["tone"] for each in found["findings"]}


def test_strategies_in_a_ring(data, folder):
    (folder / "throws.ngl").write_text(THROWS)
    found = data("balance", "throws.ngl", "--games", 60)
    ring = found["tournament"]["ring"]
    beaten = {"stones": "blades", "blades": "cloths", "cloths": "stones"}
    assert [beaten.get(name) for name in ring] == [*ring[1:], ring[0]]
    assert "in a ring" in said(found, "ring")


def test_a_champion_beats_all_the_rest():
    a, b, c = map(BotSpec.search, (1, 2, 3))
    assert Tournament([a, b, c], [], {a: [b, c], b: [], c: []}).champion == a
    assert Tournament([a, b, c], [], {a: [b], b: [c], c: []}).champion is None
    ring = Tournament([a, b, c], [], {a: [b], b: [c], c: [a]}).ring
    assert ring in ([a, b, c], [b, c, a], [c, a, b])


def test_winning_by_the_same_few_cards(data, stall):
    cells = [
        word
        for name in ("Chalk", "Flint", "Gneiss", "Marble", "Slate")
        for word in ("--set", f"{name}.points=-9")
    ]
    found = data("balance", stall, *cells, "--bots", "search:60", "--games", 100, "--only", "Amber")
    assert sorted(found["staples"]["names"]) == ["Amber", "Basalt"]


def test_a_restriction_that_never_lets_the_game_end(data, folder):
    endless = BOXES.replace("repeat 4 times", "repeat until points > 9")
    (folder / "boxes.ngl").write_text(endless)
    found = data("balance", "boxes.ngl", "--games", 30)
    assert verdicts(found, "choices")["open empty"] == "unclear"
    assert "never ended" in said(found, "unclear")


@pytest.mark.parametrize(
    ("name", "card", "how"),
    [
        ("deck_builder", "Barge", "buy"),
        ("gem_trader", "Jet Pit A", "buy"),
        ("draft", "Tea", "keep"),
        ("midsummer", "Puck", "lay"),
        ("4am", "7", "keep"),
    ],
)
def test_the_move_that_takes_a_card(name, card, how):
    catalogue = Catalogue(game(name))
    assert catalogue.things[catalogue.find(card)[0]].how == how


def test_a_forbidden_card_is_never_taken_while_there_is_a_choice(stall, session):
    rules = nightdsl.load(stall, options={"Amber.points": 1000})
    scales = Scales(rules, Lineup.parse("random", rules), 0)
    never, always = (Arm.of(0, how) for how in (restricted.NEVER, restricted.ALWAYS))
    scales.weigh(session, [never, always], 600)
    assert sum(scales.outcome(never, restricted.COPIES)) == 0
    assert scales.change(never).value < -0.2 < 0.2 < scales.change(always).value


def test_ctrl_c_reports_what_has_finished(stall):
    class Impatient(Watcher):
        rounds = 0

        def expect(self, work):
            self.rounds += 1

        def holding(self, is_held):
            if self.rounds == 3 and not is_held:
                raise KeyboardInterrupt

    with Threads(2) as workers:
        session = Session(workers, Impatient())
        result = balance(session, nightdsl.load(stall), bots="random")
    assert isinstance(session.stopped, KeyboardInterrupt) and 256 < result.deals < 512
    assert all(each.never for each in result.of_kind("card"))
