"""The players' rulebook, the questions that they are asked, and the scores that they are shown."""

import re

import pytest
from nightdsl import load
from nightdsl.cli.looks.rulebook import players_rulebook
from nightdsl.interpreter.bots import make_bots
from support import ROOT, game, game_names


def text_of(loaded):
    chapters = players_rulebook(loaded).chapters
    entries = (f"{x.name} {x.text}" for chapter in chapters for x in chapter.entries)
    return "\n".join([*(text for chapter in chapters for text in chapter.paragraphs), *entries])


@pytest.fixture
def forage(tmp_path):
    manual = (ROOT / "docs" / "presentation.md").read_text(encoding="utf-8")
    path = tmp_path / "forage.ngl"
    path.write_text(re.search(r"```ngl\n(.*?)```", manual, re.S)[1], encoding="utf-8")
    return path


@pytest.mark.parametrize("name", game_names())
def test_every_bundled_game_has_a_whole_rulebook_with_no_code_in_it(name):
    headings = [chapter.heading for chapter in players_rulebook(game(name)).chapters]
    assert {"Aim", "A turn", "The end"} <= set(headings)
    assert re.findall(r"\w+_\w+|[{}`]|[<>+-]=", text_of(game(name))) == []


def test_a_game_without_prose_is_described_from_its_declarations():
    text = text_of(load(ROOT / "tests" / "language" / "kalah.ngl"))
    assert "South decides first." in text
    assert re.findall(r"\w+_\w+|[{}`]", text) == []


def test_an_option_s_value_is_live_and_chooses_the_paragraphs(forage):
    usual, poor = text_of(load(forage)), text_of(load(forage, options={"purse": 3}))
    assert ("You have 6 [cost]" in usual, "choose well" in usual) == (True, False)
    assert ("You have 3 [cost]" in poor, "choose well" in poor) == (True, True)


def test_a_variant_that_keeps_or_replaces_prose_is_not_warned(cli, forage):
    variant = forage.with_name("free.ngl")
    change = (
        'variant "Free" of "forage.ngl"\nreplace action buy(card in wood): move card to basket\n'
    )
    answers = [
        "",
        "keep about buy, turn, aim",
        'replace about buy: "Take it."\nkeep about turn, aim',
    ]
    warned = []
    for answer in answers:
        variant.write_text(f"{change}{answer}\n", encoding="utf-8")
        result = cli("check", variant, "--games", 1)
        warned.append("stale-prose" in result.out + result.err)
    assert warned == [True, False, False]


def test_a_decision_has_its_question_and_a_score_its_reason(forage):
    state = load(forage).start(1)
    assert state.question.startswith("What will you buy?")
    state.apply("buy Berry")
    assert "Fox's points go up by 3, to 3: Berry." in [x.text for x in state.narration(0)]


def test_a_repeated_pick_is_counted():
    state = game("hearts").start(1)
    state.apply(state.legal_moves()[0])
    assert state.question.endswith("(2 of 3)")


@pytest.mark.parametrize("name", ["midsummer", "jailbreak", "4am", "draft", "dice", "routes"])
def test_the_last_table_of_a_run_adds_up_to_the_scores(cli, name):
    lines = cli("run", name, "--seed", 7, "--bots", "random").out.splitlines()
    state, bots = game(name).start(7), make_bots("random", game(name), 7)
    while not state.is_over:
        state.apply(bots[state.to_move].choose(state))
    start = max(n for n, line in enumerate(lines) if "Final scores" in line) + 1
    table = [row for row in lines[start : lines.index("", start)] if "─" not in row]
    *parts, totals = (
        [int(x) for x in re.split(r"  +", row.replace("·", "0"))[2:]] for row in table
    )
    assert sorted(totals) == sorted(state.outcome.scores)
    # With one source of points, its row is the total.
    assert [sum(column) for column in zip(*parts or [totals], strict=True)] == totals
