"""A designer's own measures, the sources of points, the uses of cards, and trust in the bots."""

import csv
import json
import shlex
from pathlib import Path

import nightdsl
import pytest

PICKS = Path(__file__).with_name("picks.ngl")
MEASURED = """variant "Measured" of "dice.ngl"
measure at_six = round when points >= 6 "The round of the sixth point."
measure doubled = 2 * points
measure ahead = points > points of opponent
"""
GUESS = """game "Guess"
players 1
cards person:
    | name |
    | Spy  |
    | King |
zone hand per player, face up
zone table, face up
action play(card in hand):
    move card to table
    follow card
action guess(who in [King])
card Spy: choose guess
play:
    move Spy to hand
    choose play
ending over after game: everyone wins
"""


def said(found, topic):
    return " ".join(each["text"] for each in found["findings"] if each["topic"] == topic)


@pytest.fixture
def variant(folder):
    def write(*lines):
        (folder / "v.ngl").write_text("\n".join(['variant "V" of "dice.ngl"', *lines, ""]))
        return "v.ngl"

    return write


def test_measures_in_the_json_the_sheet_and_the_text(cli, data, folder):
    (folder / "m.ngl").write_text(MEASURED)
    found = data("simulate", "m.ngl", "--games", 6000, "--csv", "out.csv")
    at_six, doubled, ahead = found["own_measures"]
    rows = list(csv.DictReader((folder / "out.csv").read_text().splitlines()))
    for row in rows:
        score = int(row["Player 2 score"])
        assert int(row["Player 2 measure:doubled"]) == 2 * score
        assert bool(row["Player 2 measure:at_six"]) == (score >= 6)
        assert row["Player 2 measure:ahead"] == row["Player 2 won"]
    firsts = [row["Player 1 measure:at_six"] for row in rows]
    assert firsts.count("1") / 6000 == pytest.approx(1 / 12, abs=0.015)  # a throw, and a six
    reached = [int(x) for row in rows for key, x in row.items() if key.endswith("at_six") and x]
    assert at_six["mean"]["value"] == sum(reached) / len(reached)
    assert at_six["reached"]["value"] == len(reached) / 12_000
    assert doubled["mean"]["value"] == pytest.approx(2 * found["score"]["mean"])
    assert (ahead["for_winners"]["value"], ahead["reached"]) == (1, None)
    assert (
        "The round of the sixth point"
        in cli("simulate", "m.ngl", "--games", 9, "--bots", "random").out
    )


def test_measures_are_compared_and_aimed_at(data, folder):
    (folder / "m.ngl").write_text(MEASURED)
    assert (
        "measure:at_six"
        in data("compare", "m.ngl", "pay=2", "--games", 300)["variants"][0]["changed"]
    )
    found = data("sweep", "m.ngl", "--vary", "pay=1..3", "--aim", "doubled=27", "--games", 200)
    assert found["best"] == {"pay": "2"}


def test_a_measure_that_fails_is_reported_and_fails_no_game(cli, data, variant):
    name = variant("measure odd = 6 / (points mod 2)")
    found = data("simulate", name, "--games", 100)
    assert found["failed"] == 0 < found["own_measures"][0]["failed"] < 200
    assert "could not be worked out" in said(found, "measures")
    assert cli("check", name).code == 1


def test_a_variant_need_not_keep_a_measure_working(cli, data, folder):
    text = (folder / "dice.ngl").read_text() + "let spare = 1\nmeasure one = spare\n"
    (folder / "dice.ngl").write_text(text)
    (folder / "v.ngl").write_text('variant "V" of "dice.ngl"\nremove let spare\n')
    assert data("simulate", "v.ngl", "--games", 5)["own_measures"] == []
    result = cli("check", "v.ngl")
    assert result.code == 0 and "does not fit this variant" in result.out + result.err


def test_where_points_came_from_and_when(data, variant):
    name = variant(
        "let bonus = 2 * turns", "replace score points + bonus - 1", "set head_start = 4"
    )
    found = data("simulate", name, "--games", 20_000)
    points = {each["name"]: each["points"] for each in found["points"]}
    assert points == pytest.approx(
        {
            "bonus": 6,
            "throw: die * pay": 3 * 3.5 / 2,
            "play: points of seat(1) = head_start": 2,
            "rest: pay": 3 / 2,
            "1": -1,
        },
        abs=0.05,
    )
    assert sum(points.values()) == pytest.approx(found["score"]["mean"])
    course = data("simulate", "dice.ngl", "--games", 50, "--set", "pay=0", "--set", "head_start=7")[
        "course"
    ]
    assert course == {"winners": [7] * 9, "others": [0] * 9}


def test_a_total_over_cards_is_shown_card_by_card(data, stall):
    found = data("simulate", stall, "--games", 300, "--set", "Amber.points=-5")
    points = {each["name"]: each["points"] for each in found["points"]}
    bought = {x["name"]: x["times"] / 600 for x in found["coverage"] if x["kind"] == "card"}
    assert (points["Amber"], points["Slate"]) == pytest.approx(
        (-5 * bought["Amber"], 3 * bought["Slate"])
    )
    assert sum(points.values()) == pytest.approx(found["score"]["mean"])


@pytest.mark.parametrize("name", ["4am", "deck_builder", "draft", "gem_trader", "routes", "hearts"])
def test_every_point_has_a_source_where_scores_start_at_nothing(data, name):
    assert all(each["line"] for each in data("simulate", name, "--games", 20)["points"])


def test_scores_rise_evenly_when_every_move_scores_alike(data, variant):
    name = variant("remove action throw", "set turns = 40", "set head_start = 1")
    assert data("simulate", name, "--games", 3)["course"]["others"] == pytest.approx(
        range(0, 41, 5), abs=0.7
    )


def test_a_card_is_counted_by_what_was_done_with_it(data, folder):
    (folder / "guess.ngl").write_text(GUESS)
    found = data("simulate", "guess.ngl", "--games", 10)
    cards = {x["name"]: (x["times"], x["uses"]) for x in found["coverage"] if x["kind"] == "card"}
    assert cards == {"Spy": (10, {"play": 10, "followed": 10}), "King": (0, {"named in guess": 10})}
    assert "Never played or followed: `King`" in said(found, "coverage")


@pytest.mark.parametrize("line", ["simulate", "compare pay=2", "sweep --vary pay=1..2", "balance"])
def test_bots_that_a_strategy_beats_are_doubted_first(data, variant, line):
    name = variant(
        "set head_start = 3",
        "strategy idle:",
        "    prefer rest",
        "strategy bold:",
        "    prefer throw",
    )
    command, *more = line.split()
    found = data(command, name, *more, "--games", 200, "--bots", "idle+random")
    first, *rest = found["findings"]
    assert (first["topic"], first["tone"]) == ("bots", "fault")
    assert "The strategy `bold` beats `idle+random`" in first["text"]
    assert "notable" not in {each["tone"] for each in rest}
    assert not data(command, name, *more, "--games", 200, "--bots", "bold+random")["trust"][
        "in_doubt"
    ]


def test_strength_that_is_still_climbing(data):
    found = data("simulate", "connect_four", "--games", 64, "--bots", "search:20")
    assert "still climbing steeply: `search:80`" in said(found, "bots")
    assert "Skill matters" not in said(found, "skill")


def test_a_main_ending_that_is_never_reached(data, variant):
    name = variant("replace ending fewest after game: player wins when points > 99")
    assert "reached the main ending, `fewest`" in said(
        data("simulate", name, "--games", 50), "bots"
    )
    assert not data("simulate", "dice.ngl", "--games", 50)["trust"]["in_doubt"]


def test_three_experts_take_turns_and_each_game_can_be_repeated(cli, data, folder, brief_training):
    found = data("simulate", PICKS, "--games", 200, "--bots", "expert:1", "--csv", "all.csv")
    assert found["bots"] == ["expert:1"] * 3
    for each in found["unusual"]:
        scores = json.loads(cli(*shlex.split(each["command"])[1:], "--json").out)["outcome"][
            "scores"
        ]
        row = (folder / "all.csv").read_text().splitlines()[each["seed"] + 1]
        assert "expert/" in each["command"] and row.endswith(",".join(map(str, scores)))
    rows = [(folder / "all.csv").read_text().splitlines()[1:]]
    for member in (1, 2, 3):
        data("simulate", PICKS, "--games", 200, "--bots", f"expert/{member}:1", "--csv", "one.csv")
        rows.append((folder / "one.csv").read_text().splitlines()[1:])
    games = list(zip(*rows, strict=True))
    assert all(played in each for played, *each in games)
    assert {each.index(played) for played, *each in games if len(set(each)) == 3} == {0, 1, 2}


def test_one_expert_plays_the_same_after_the_rest_of_its_panel(played, brief_training):
    rules = nightdsl.load(PICKS)
    before = played(rules, 60, "expert/1:1").tally
    played(rules, 60, "expert:1")
    assert played(rules, 60, "expert/1:1").tally == before


def test_a_study_of_balance_shows_the_measures(cli, folder):
    (folder / "m.ngl").write_text(MEASURED)
    result = cli("balance", "m.ngl", "--games", 20, "--bots", "random")
    assert "The round of the sixth point" in result.out
