"""`simulate`, `compare` and `sweep`, as a designer runs them."""

import csv
import json
import shlex
from pathlib import Path

import pytest
from nightdsl.cli.arguments.options import shell_word
from nightdsl.interpreter.playtest import budget, sampling

BOT = """
class Thrower:
    def choose(self, decision):
        return "throw"

class Cheat:
    def choose(self, decision):
        return "cheat"
"""


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def said(found, topic):
    return " ".join(each["text"] for each in found["findings"] if each["topic"] == topic)


@pytest.fixture
def again(cli):
    return lambda command, *more: cli(*shlex.split(command)[1:], *more)


@pytest.mark.parametrize(
    "line",
    [
        pytest.param("simulate dice.ngl --players 3 --set head_start=2 --games 900", id="simulate"),
        pytest.param("simulate dice.ngl --set breaks_at=12 --games 300", id="failures"),
        pytest.param("compare dice.ngl head_start=2 dice.ngl --games 900", id="compare"),
        pytest.param("sweep dice.ngl --vary head_start=-2..2:2 --games 900", id="sweep"),
    ],
)
def test_text(cli, folder, golden, line):
    text = cli(*line.split(), "--bots", "random").out
    # Windows' shells need the quotes.
    assert text.replace('"head_start=-2,0,2"', "head_start=-2,0,2") == golden


def test_simulate_gives_the_promised_json(data):
    found = data("simulate", "tic_tac_toe", "--games", 20_000)
    # Between random players, these chances are exactly 737/1260, 363/1260 and 160/1260.
    assert [n / 20_000 for n in found["wins"]] == pytest.approx([0.5849, 0.2881], abs=0.01)
    assert found["endings"] == {"three_in_line": sum(found["wins"]), "full": found["draws"]}
    assert sum(found["endings"].values()) == found["games"] == 20_000
    assert found["decisions"]["mean"] == pytest.approx(7.626, abs=0.03)
    assert [seat["edge"]["found"] for seat in found["seats"]] == [True, True]


def test_each_printed_command_repeats_its_game(data, again, folder):
    (folder / "a b.ngl").write_text('variant "Double" of "dice.ngl"\nset pay = 2\n')
    words = "--players", 3, "--with", "a b.ngl", "--set", "breaks_at=30", "--bots", "search:10"
    found = data("simulate", "dice.ngl", *words, "--seed", 2**63 - 1, "--games", 60, code=1)
    [widest] = [each for each in found["unusual"] if each["kind"] == "widest"]
    scores = json.loads(again(widest["command"], "--json").out)["outcome"]["scores"]
    assert max(scores) - min(scores) == found["spread"]["most"]
    assert found["failed"] == 60 - sum(found["endings"].values()) > 0
    for failure in found["failures"]:
        result = again(failure["command"])
        assert result.code == 1 and failure["diagnostic"]["message"] in result.err
    assert json.loads(again(found["command"], "--json").out) == found


def test_the_next_seed_shares_no_game(data, folder):
    seeds = []
    for seed in (1, 2):
        data("simulate", "dice.ngl", "--games", 50, "--seed", seed, "--csv", "out.csv")
        seeds += [row["seed"] for row in rows_of(folder / "out.csv")]
    assert len(set(seeds)) == 100


def test_with_no_flags_experts_play_for_a_counted_while(cli, folder, monkeypatch, brief_training):
    monkeypatch.setattr(budget, "_PILOT_GAMES", 4)
    monkeypatch.setattr(budget, "MOST", 30)
    found = json.loads(cli("simulate", "dice.ngl", "--json").out)
    assert (found["games"], found["bots"]) == (30, ["expert:50"] * 2)
    assert "edge of less than" in said(found, "seats")
    assert [skill["weaker"] for skill in found["skill"]] == ["search:20", "random"]


def test_an_endless_game_is_reported_in_good_time(cli, folder, monkeypatch, brief_training):
    monkeypatch.setattr(budget, "_PILOT", 10**7)
    monkeypatch.setattr(budget, "MOST_RANDOM", 30)
    found = json.loads(cli("simulate", "dice.ngl", "--set", "turns=99999", "--json").out)
    assert (found["failed"], found["bots"]) == (30, ["random"] * 2)
    assert found["failures"][0]["diagnostic"]["name"] == "endless-game"


def test_coverage_names_what_never_came_up(data):
    found = data("simulate", "dice.ngl", "--games", 200)
    assert {use["name"] for use in found["coverage"] if not use["games"]} == {"cheat", "fewest"}
    assert "the action `cheat` and the ending `fewest`" in said(found, "coverage")
    assert found["lines"]["dice.ngl"]["24"] == 0
    assert found["lines"]["dice.ngl"]["27"] == 200


def test_cards_that_are_only_dealt_are_not_called_unused(data):
    found = data("simulate", "kuhn_poker", "--games", 200)
    assert "card" not in {use["kind"] for use in found["coverage"]}


def test_unequal_bots_make_no_claim_about_seats(data):
    found = data("simulate", "dice.ngl", "--games", 300, "--bots", "search:20,random")
    assert found["wins"][0] > 2 * found["wins"][1]
    assert [seat["edge"] for seat in found["seats"]] == [None, None]
    assert "different bots" in said(found, "bots")


@pytest.mark.parametrize(
    ("players", "start"),
    [("players 1", "Player 1 wins"), ("players 2\nteams 1", "The team wins")],
)
def test_games_without_rivals(cli, data, folder, players, start):
    text = (folder / "dice.ngl").read_text().replace("players 2 to 4, 2 by default", players)
    text = text.replace("no p in others where points of p is not points", "points < 6")
    (folder / "us.ngl").write_text(text)
    found = data("simulate", "us.ngl", "--games", 100, "--bots", "search:10")
    assert said(found, "seats").startswith(start)
    assert (found["skill"], found["leader"]) == ([], None)
    assert cli("sweep", "us.ngl", "--vary", "turns=1..2").code == 2


@pytest.mark.parametrize(
    "line",
    [
        "balance dice.ngl --games 1",
        "simulate dice.ngl --games 1",
        "simulate dice.ngl --games 1 --set turns=0",
        "compare dice.ngl players=3 --games 1",
        "sweep dice.ngl --vary players=2,3 --games 1",
    ],
)
def test_one_game_claims_nothing(cli, data, line):
    assert not {"change", "uses"} & {each["topic"] for each in data(*line.split())["findings"]}
    result = cli(*line.split(), "--bots", "random")
    assert result.code == 0 and "inf" not in result.out and "Luck does not" not in result.out


@pytest.mark.parametrize(
    "line", ["simulate", "balance", "compare turns=2", "sweep --vary turns=2..3"]
)
def test_every_game_failing(data, folder, line):
    command, *more = line.split()
    (folder / "bad.ngl").write_text(
        'variant "Bad" of "dice.ngl"\nrule bad before round: fragile += 2\n'
    )
    found = data(command, "bad.ngl", *more, "--games", 9, "--csv", "out.csv", code=1)
    assert "9 of 9 games" in said(found, "failures")
    assert {failure["games"] for failure in found["failures"]} == {9}


def test_a_python_bot(cli, data, folder):
    (folder / "mine.py").write_text(BOT)
    words = "simulate", "dice.ngl", "--set", "breaks_at=12", "--games", 40, "--bots"
    found = data(*words, "mine.py:Thrower", code=1)
    times = {use["name"]: use["times"] for use in found["coverage"]}
    assert times["rest"] == 0 < times["throw"] and 0 < found["failed"] < 40
    result = cli(*words, "random,mine.py:Cheat")
    assert result.code == 1 and "Nobody may cheat" in result.err
    assert f"--seed 0 --bots {shell_word('random,mine.py:Cheat')}" in result.err


def test_the_sheet_has_a_row_for_every_game(data, folder, monkeypatch):
    monkeypatch.setattr(sampling, "BLOCKS", 8)  # so that a batch has more rows than fit at once
    words = "--games", 20_000, "--set", "breaks_at=17"
    found = data("simulate", "dice.ngl", *words, "--csv", "out.csv", code=1)
    rows = rows_of(folder / "out.csv")
    assert [int(row["seed"]) for row in rows] == list(range(20_000))
    assert sum(int(row["Player 2 won"]) for row in rows) == found["wins"][1]
    assert sum(int(row["failed"]) for row in rows) == found["failed"]
    scores = [int(row["Player 1 score"]) for row in rows if row["failed"] == "0"]
    assert sum(scores) / len(scores) == found["seats"][0]["score"]["value"]


def test_compare_finds_a_change_and_owns_up_to_what_it_could_miss(data, again, folder):
    (folder / "bad.ngl").write_text('variant "Brittle" of "dice.ngl"\nset breaks_at = 10\n')
    words = "dice.ngl", "turns=5", "dice.ngl", "bad.ngl", "--games", 500, "--csv", "out.csv"
    found = data("compare", *words, code=1)
    longer, same, brittle = found["variants"]
    assert {"decisions", "rounds"} <= set(longer["changed"])
    assert not [name for name in longer["changed"] if name.startswith(("action:", "rule:"))]
    assert same["changed"] == [] and "failed" in brittle["changed"]
    assert "could have been missed" in said(found, "unchanged")
    assert again(found["failures"][0]["command"]).code == 1
    row = next(row for row in rows_of(folder / "out.csv") if row["measure"] == "decisions")
    assert (row["variant"], row["change"], row["found"]) == ("turns=5", "4", "true")


def test_compare_says_first_what_differs_and_counts_uses_by_the_decision(data, folder):
    (folder / "tax.ngl").write_text(
        'variant "Tax" of "dice.ngl"\nset turns = 6\n'
        'rule tired "{player} is tired." for throw: round > 3\n'
    )
    found = data("compare", "dice.ngl", "tax.ngl", "--games", 500)
    assert [each["topic"] for each in found["findings"][:2]] == ["bots", "differs"]
    assert "A player is tired." in said(found, "differs")
    rest = next(x for x in found["variants"][0]["differences"] if x["measure"] == "action:rest")
    rates = [rest["per_decision"][key] for key in ("base", "variant")]
    assert rates == pytest.approx([0.5, 0.75], abs=0.03) and "`rest`" in said(found, "uses")
    assert "action:throw" not in found["variants"][0]["changed"]  # as often in a game as before


def test_a_sweep_that_cannot_tell_names_no_best_and_gives_its_trends(data):
    found = data("sweep", "dice.ngl", "--vary", "turns=3..5", "--games", 100)
    assert said(found, "best").startswith("No setting is known to be nearer")
    assert "Decisions per game: 6 to 10." in said(found, "trend")
    assert said(found, "varied") == "`turns`: How many turns each player has."
    decisions = found["settings"][0]["measures"]["decisions"]
    assert decisions["low"] == decisions["high"]


def test_sweep_ranks_by_its_aim_and_confirms_on_other_seeds(data, folder):
    found = data("sweep", "dice.ngl", "--vary", "head_start=-3..3:3", "--games", 2000)
    assert (found["best"], found["verdict"]) == ({"head_start": "0"}, "confirmed")
    assert found["fresh"][0]["first_seed"] >= found["settings"][0]["first_seed"] + 2000
    assert found["fresh"][0]["wins"] != found["settings"][0]["wins"]

    words = "--vary", "turns=1,3", "--vary", "players=2..3", "--games", 50, "--csv", "out.csv"
    found = data("sweep", "dice.ngl", *words, "--aim", "decisions=8")
    assert [each["decisions"]["mean"] for each in found["settings"]] == [9, 6, 3, 2]
    rows = rows_of(folder / "out.csv")
    assert [(row["set turns"], row["set players"]) for row in rows[:2]] == [("3", "3"), ("3", "2")]


def test_a_setting_that_nobody_wins_or_that_fails_is_not_the_fairest(data):
    words = "--vary", "pay=0,1", "--vary", "breaks_at=1000,18", "--games", 3000
    found = data("sweep", "dice.ngl", *words, code=1)
    assert found["best"] == {"pay": "1", "breaks_at": "1000"}


def test_a_setting_that_the_checker_refuses_is_shown(data):
    found = data("sweep", "4mation", "--vary", "size=0,5", "--games", 20)
    assert [each["values"] for each in found["refused"]] == [{"size": "0"}]
    assert found["best"] == {"size": "5"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate dice.ngl --games 0", "runs from 1"),
        ("simulate dice.ngl --jobs 0", "The number of jobs runs from 1 to 256, not 0"),
        ("simulate dice.ngl --bots serch", "Did you mean `search`"),
        ("simulate dice.ngl --csv .", "is a folder"),
        ("simulate dice.ngl --report no/such.html", "There is no folder"),
        ("simulate dice.ngl --report dice.ngl", "will not be replaced"),
        ("simulate dice.ngl --csv other.ngl", "such as `other.csv`"),
        ("simulate dice.ngl --csv a --report ./a", "a file each"),
        ("simulate dice.ngl --cluster ''", "not a scheduler's address"),
        ("simulate dice.ngl --cluster tcp://127.0.0.1:port", "not a scheduler's address"),
        ("simulate dice.ngl --cluster '' --jobs 2", "--jobs is for this machine"),
        ("simulate dice.ngl --cluster '' --bots my.py:Bot", "only on this machine"),
        ("compare dice.ngl trns=4", "Did you mean `turns`"),
        ("compare dice.ngl players=many", "whole number"),
        ("sweep dice.ngl --vary turns", "--vary takes"),
        ("sweep dice.ngl --vary turns=1..x", "--vary takes"),
        ("sweep dice.ngl --vary turns=1..5:0", "--vary takes"),
        ("sweep dice.ngl --vary turns=3", "at least two"),
        ("sweep dice.ngl --vary turns=1..999999999", "999,999,999 settings"),
        ("sweep dice.ngl --vary turns=1..20 --tries 1", "--tries runs from 2"),
        ("sweep dice.ngl --vary turns=1..2 --write-variant dice.ngl", "will not be replaced"),
        ("sweep dice.ngl --vary turns=1..2 --write-variant a.txt", "such as `tuned.ngl`"),
        ("sweep dice.ngl --vary turns=1..2 --aim worth:trow=0", "are throw, rest and cheat"),
        ("sweep deck_builder --vary Brage.cost=1..2", "Did you mean `Barge`? The rows are"),
        ("sweep deck_builder --vary Barge.price=1..2", "It has type, copies, cost"),
        ("sweep deck_builder --vary Barge.cost=1..2 --aim first=9", "first_harbour"),
        ("balance dice.ngl --only trow", "Did you mean `throw`"),
        ("balance dice.ngl --bots random,search", "Name just one"),
        ("balance dice.ngl --bots my.py:Bot", "cannot be restricted"),
        ("balance pig --bots hold", "`hold_at_twenty`"),
        ("simulate dice.ngl --bots expert/4", "`expert/1` to `expert/3`"),
        ("sweep dice.ngl --vary turns=1..2 --vary turns=4..5", "varied twice"),
        ("sweep dice.ngl --vary turns=1..2 --set turns=4", "both set and varied"),
        ("sweep dice.ngl --vary turns=1..2 --aim decision=4", "Did you mean `decisions`"),
        ("sweep dice.ngl --vary turns=1..2 --aim decisions", "has no target"),
        ("sweep dice.ngl --vary turns=1..2 --aim draws=140", "in per cent"),
    ],
)
def test_wrong_command_lines(cli, folder, line, message):
    result = cli(*shlex.split(line))
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert [path.name for path in folder.iterdir()] == ["dice.ngl"]


def test_a_sheet_that_is_open_elsewhere_is_noticed_before_playing(cli, folder, monkeypatch):
    def refuse(path, *arguments, real=Path.open, **options):
        if path.name == "a.csv":
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    (folder / "a.csv").touch()
    monkeypatch.setattr(Path, "open", refuse)
    result = cli("simulate", "dice.ngl", "--games", 5, "--csv", "a.csv")
    assert (result.code, result.out) == (2, "")
    assert "open in another program" in result.err


def test_a_variants_setting_is_not_credited_when_set_overrides_it(cli):
    said = "Sets goal to 5 (was 4). The value given with --set overrides that."
    words = ["4mation", "4mation-five", "--games", 20, "--bots", "random"]
    assert said in " ".join(cli("compare", *words, "--set", "goal=3").out.split())
    assert said in " ".join(
        cli("rules", "4mation-five", "--listing", "--set", "goal=3").out.split()
    )
    assert "overrides" not in cli("compare", *words).out
    assert "overrides" not in cli("rules", "4mation-five", "--listing").out


def test_no_rate_changes_by_more_than_all_of_it(cli):
    words = ["4mation", "goal=7", "--games", 6, "--bots", "random", "--json"]
    (variant,) = json.loads(cli("compare", *words).out)["variants"]
    changes = [each["change"] for each in variant["differences"] if each["measure"] == "draws"]
    assert [change["high"] for change in changes] == [1]
