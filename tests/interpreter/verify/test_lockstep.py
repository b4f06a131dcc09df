"""The compiled engine does what the reference interpreter says, at every decision."""

import json
import random
from collections import Counter

import nightdsl
import pytest
from nightdsl.interpreter.core import walking
from nightdsl.interpreter.core.nodes import ONE
from nightdsl.interpreter.lowering import flow
from nightdsl.interpreter.lowering.expressions import iteration, places
from nightdsl.interpreter.lowering.statements import counters, loops, scopes
from nightdsl.interpreter.verify.lockstep import Disagreement, Lockstep
from support import LANGUAGE_TESTS, ROOT, game, game_names, player_counts
from support.generated import trial

PROMISE_GAMES = sorted((ROOT / "tests" / "promises" / "games").rglob("*.ngl"))


def decisions_compared(game, seed, most):
    both, dice = Lockstep(game, seed), random.Random(seed)
    both.start()
    while not both.state.is_over and both.decisions < most:
        both.apply(dice.choice(both.legal_moves()))
        assert both.is_following
    return both.decisions


@pytest.mark.parametrize("name", game_names())
def test_bundled_games(name):
    # Variants have other names, and so between them the player counts are covered.
    counts = player_counts(name)
    assert decisions_compared(game(name, counts[len(name) % len(counts)]), 1, 70) > 2


@pytest.mark.parametrize("path", [*LANGUAGE_TESTS, *PROMISE_GAMES], ids=lambda path: path.stem)
def test_the_languages_own_games(path):
    loaded = nightdsl.load(path)
    assert all(decisions_compared(loaded, seed, 30) > 1 for seed in range(2))


@pytest.mark.parametrize("first", range(0, 80, 20))
def test_generated_games(first):
    games = filter(None, map(trial.accepted, range(first, first + 20)))
    counts = sum((trial.compare(game) for _, game in games), Counter())
    assert counts["programs"] >= 18 and counts["decisions"] > 300 and counts["ended"] > 20


def test_a_flow_in_parts_means_the_same(monkeypatch):
    monkeypatch.setattr(flow, "PART_SIZE", 1)
    for loaded in map(nightdsl.load, [ROOT / "games" / "4am.ngl", *PROMISE_GAMES[::3]]):
        assert "advance, part 2" in loaded.program.functions
        assert decisions_compared(loaded, 1, 30) > 1
    games = filter(None, map(trial.accepted, range(80, 90)))
    assert sum(trial.compare(game)["decisions"] for _, game in games) > 100


def test_a_very_large_flow_is_compiled_in_parts():
    """One function many times this size takes gigabytes to compile, and overflows the stack."""
    effects = "".join(
        f"effect step_{n}(kept):\n    move kept to basket if able\n    choose wait\n"
        f"    for each card in [basket, box]: eaten = count(basket)\n    step_{n + 1}(kept)\n"
        for n in range(120)
    )
    loaded = trial.load(f"{HEADING}    step_0(Pear)\n{effects}effect step_120(kept): eaten = 5\n")
    sizes = [walking.size(function.body) for function in loaded.program.functions.values()]
    assert sum(sizes) > 3 * flow.PART_SIZE and max(sizes) < 2 * flow.PART_SIZE
    assert decisions_compared(loaded, 1, 200) == 121


HEADING = """players 3
cards fruit, 2 copies:
    | name  |
    | Apple |
    | Pear  |
zone basket, face up
counter eaten, 0 to 5
counter wish per player, 0 to 5, seen by owner
action wait
ending dusk after game: nobody wins
play:
    move Apple, Pear to basket
"""
# What is broken, how, a game that shows it, and what the two then disagree about.
FAULTS = [
    (
        iteration,
        "has_no_repeats",
        True,
        "move Pear to basket\neaten = count(Pear in basket)",
        "told",
    ),
    (
        loops,
        "_may_go_astray",
        False,
        "for each card in basket:\n    eaten += 1\n    move Pear to basket if able",
        "told",
    ),
    (places, "is_among", ONE, "eaten -= 1", "rules fail"),
    (scopes.RoutineFrame, "_restore", None, "take turns once: eaten += 1", "whose turn"),
    (counters, "empties_openly", True, "wish = 3", "told"),
]


def test_cards_are_said_to_come_from_where_each_was():
    lines = """\
    move Pear to bag
    move Apple to bag of seat(2)
    move Pear, Apple from (if any bag then bag else bag of seat(2)) to basket
    choose wait
zone bag per player, face up
"""
    both = Lockstep(trial.load(HEADING + lines), 0)
    both.start()
    assert [event.text for event in both.state.narration(0)[-2:]] == [
        "Player 1 moves Pear from their bag to the basket.",
        "Player 2 moves Apple from their bag to the basket.",
    ]


def test_moving_an_empty_zone_takes_no_name_with_it():
    lines = """\
    move Pear to bag
    let kept = [bag]
    deal 1 from bag to sack
    move bag to basket
    move kept to box if able
    choose wait
zone bag, face down
zone sack, face down
"""
    both = Lockstep(trial.load(HEADING + lines), 0)
    both.start()
    assert both.state.view(None)["zones"][1]["cards"] == ["Apple", "Pear"]


def test_a_name_with_no_copy_in_the_box_does_not_split_a_sentence():
    lines = "move Pear to basket", "move [Apple, Pear, box, basket] to basket", "choose wait"
    text = HEADING + "".join(f"    {line}\n" for line in lines)
    assert trial.compare(trial.load(text))["ended"] == trial.GAMES


@pytest.mark.parametrize(("owner", "name", "result", "lines", "about"), FAULTS)
def test_a_broken_lowering_is_noticed(monkeypatch, owner, name, result, lines, about):
    text = HEADING + "".join(f"    {line}\n" for line in [*lines.split("\n"), "choose wait"])
    assert trial.compare(trial.load(text))["games"] == trial.GAMES
    monkeypatch.setattr(owner, name, lambda *_: result)
    with pytest.raises(Disagreement, match=about):
        trial.compare(trial.load(text))


def test_check_reports_a_disagreement_as_our_bug(cli, monkeypatch, tmp_path):
    path = tmp_path / "orchard.ngl"
    path.write_text(HEADING + "    choose wait\n    eaten -= 1\n", encoding="utf-8")
    monkeypatch.setattr(places, "is_among", lambda *_: ONE)
    result = cli("check", path, "--json")
    (found,) = (x for x in json.loads(result.out)["files"][0]["diagnostics"] if x["repeat"])
    assert (result.code, found["name"], found["repeat"]["moves"]) == (1, "engines-disagree", 1)
    assert found["repeat"]["command"].endswith("--players 3 --seed 1 --bots random")
