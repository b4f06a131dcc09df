"""The record format, and playing records again."""

import codecs
import json
from pathlib import Path

import nightdsl
import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st
from nightdsl.grammar.base.diagnostics import FileError
from nightdsl.grammar.loading.loader import Bundle
from nightdsl.interpreter.api.events import Chance
from nightdsl.interpreter.records.reader import parse_record, read_record
from nightdsl.interpreter.records.replays import restore
from nightdsl.interpreter.records.writer import (
    Record,
    header_text,
    record_of,
    record_text,
    step_text,
)
from nightdsl.interpreter.verify.examples import example_state
from support import game


def play(state, moves):
    while moves and not state.is_over:
        state.apply(state.legal_moves()[-1])
        moves -= 1
    return state


def test_the_format(recorded, golden):
    assert recorded.read_bytes().decode() == golden


@pytest.mark.parametrize("name", ["4am", "4mation", "jailbreak", "midsummer"])
def test_a_record_gives_the_same_game_whatever_its_seed(name):
    state = play(game(name).start(3), 40)
    record = parse_record(record_text(record_of(state)))
    assert record == record_of(state)
    again = restore(evolve(record, seed=4), game(name))
    assert (again.history, again.view(None)) == (state.history, state.view(None))


def test_a_record_needs_no_other_file(cli, duel):
    Path("spots.csv").write_text("value\n1\n2\n3\n4\n5\n6\n7\n8\n9\n")
    Path("extra.ngl").write_text("let bonus = 100\n")
    Path("rich.ngl").write_text(
        'variant "Rich" of "duel.ngl"\nuse "extra.ngl"\nrule gift after show: points += bonus\n'
    )
    duel(":\n    | value       |\n    | each 1 to 9 |", ' from "spots.csv"')
    words = ["duel.ngl", "--with", "rich.ngl", "--players", 3, "--set", "least=0"]
    run = json.loads(cli("run", *words, "--bots", "random", "--record", "a", "--json").out)
    for name in ("spots.csv", "extra.ngl", "rich.ngl", "duel.ngl"):
        Path(name).unlink()
    replay = json.loads(cli("replay", "a", "--json").out)
    assert min(run["outcome"]["scores"]) > 200
    for key in ("title", "players", "options", "moves", "outcome", "view"):
        assert replay[key] == run[key]


def test_a_header_and_a_line_for_each_step_is_a_record(duel):
    state = play(nightdsl.load("duel.ngl").start(5), 1)
    lines = ["seed: 5", *map(step_text, state.history), "end of record"]
    assert parse_record(header_text(state.game) + "\n".join(lines)) == record_of(state)


def test_a_save_plays_on_as_the_game_would_have(duel):
    state = play(nightdsl.load("duel.ngl").start(5), 1)
    table = {"seats": "you, search:200"}
    save = parse_record(record_text(record_of(state, table=table, save=True)))
    assert save.table == table
    assert play(restore(evolve(save, seed=6)), 9).history == play(state, 9).history


def test_a_record_may_start_at_an_example(cli, duel):
    name = "Showing scores the card and the die"
    state = play(example_state(nightdsl.load("duel.ngl").rulebook, name), 2)
    record = record_of(state, example=name)
    assert record.moves == 2
    Path("a").write_text(record_text(record), encoding="utf-8")
    assert json.loads(cli("replay", "a", "--json").out)["view"] == state.view(None)
    assert "unfinished, with Player 2 to move" in cli("replay", "a").out


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().replace("\n", "\r").encode(),
        lambda text: f"\n# A good one\n{text}\n\n".replace("\nseat ", "\n\n  Seat  ").encode(),
    ],
)
def test_a_record_as_other_programs_save_it(recorded, saved):
    Path("b").write_bytes(saved(recorded.read_text(encoding="utf-8")))
    assert read_record("b") == read_record(recorded)


def test_a_record_cut_anywhere_is_refused(recorded):
    text = recorded.read_text(encoding="utf-8").rstrip()
    for end in range(len("nightdsl record 1"), len(text), 7):
        with pytest.raises(FileError, match="truncated-record"):
            parse_record(text[:end])


def test_damaged_rules_are_said_to_be_the_records(cli, recorded):
    recorded.write_text(recorded.read_text().replace("|     shuffle deck", "|     shuffle dekc"))
    assert "the copy of the rules inside a.record" in cli("replay", recorded).err


NAMES = st.text(st.sampled_from(list('a1 ,:"\\|#\t\n\r\xa0\u2028é夜')), max_size=5)


@settings(max_examples=60)
@given(NAMES, st.lists(NAMES, max_size=3))
def test_any_name_is_read_back(name, names):
    record = Record(
        title=name,
        bundle=Bundle(((name, " a\n\n|b"),), name),
        players=2,
        options={name: name},
        example=name,
        steps=(Chance("shuffle", name, tuple(names)),),
    )
    assert parse_record(record_text(record)) == record


def test_recording_never_replaces_other_work(cli, recorded):
    rules = Path("duel.ngl").read_bytes()
    result = cli("run", "duel.ngl", "--record", "duel.ngl")
    assert (result.code, result.out, Path("duel.ngl").read_bytes()) == (2, "", rules)
    assert cli("run", "duel.ngl", "--seed", 9, "--bots", "random", "--record", recorded).code == 0
    assert read_record(recorded).seed == 9


def test_recording_never_replaces_a_game_that_people_played(cli, recorded):
    assert cli("play", "4mation", "--as", "all", "--save", "ours.record", stdin="d4\n").code == 0
    saved = Path("ours.record").read_bytes()
    result = cli("run", "duel.ngl", "--bots", "random", "--record", "ours.record")
    assert (result.code, result.out, Path("ours.record").read_bytes()) == (2, "", saved)
    assert "people played" in result.err


@pytest.mark.parametrize("command", ["run", "check", "rules", "simulate"])
def test_a_record_is_not_taken_for_rules(cli, recorded, command):
    result = cli(command, recorded)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "nightdsl replay" in result.err


@pytest.mark.parametrize(
    ("old", "new", "kind", "move", "said"),
    [
        ("least = 1", "least = 10", "failure", 0, "the rules fail"),
        ("choose show", "choose show\n", None, None, "agree"),
        ("value of card >= least", "no shown or value of card is 0", "failure", 2, "After move 2"),
        ("value of card >= least", "card is first(hand)", "refused", 2, "Show at least 1."),
        ("take turns:", "take turns from seat(2):", "seat", 1, "ask Player 2 to move"),
        ("    shuffle deck\n", "", "chance", 0, "the record shuffles `deck`"),
        ("    roll die\n", "    roll die\n    roll die\n", "chance", 1, "the record does not"),
        ("    roll die\n", "    shuffle deck\n", "chance", 1, "the record rolls `die`"),
        ("each 1 to 9", "each 1 to 10", "chance", 0, "1 of `10` (the record has 0)"),
        ("die, 1 to 6", "die = 7, 7 to 9", "chance", 1, "that the rules cannot"),
        ("count(hand) > 1", "count(hand) > 2", "ending", 2, "The record goes on."),
        ("count(hand) > 1", "count(hand) > 0", "ending", 4, "the rules go on"),
        ("card + die", "card + die + 1", "ending", 4, "with scores of"),
        ("ending done", "ending over", "ending", 4, "by `over`"),
    ],
)
def test_other_rules_disagree(cli, duel, recorded, old, new, kind, move, said):
    words = ["replay", recorded, "--rules", duel(old, new, "other.ngl")]
    told, data = cli(*words), cli(*words, "--json")
    difference = json.loads(data.out)["difference"] or {"kind": None, "move": None}
    assert (difference["kind"], difference["move"]) == (kind, move)
    assert told.code == data.code == (1 if kind else 0)
    assert said in (told.err if kind else told.out)


def test_replay_takes_variants_and_options(cli, recorded):
    Path("more.ngl").write_text('variant "More" of "duel.ngl"\nrule r after show: points += 1\n')
    assert "After move 4" in cli("replay", recorded, "--with", "more.ngl").err
    assert "Show at least 5." in cli("replay", recorded, "--set", "least=5").err


def test_an_action_called_decline_is_told_from_declining(tmp_path):
    path = tmp_path / "offer.ngl"
    path.write_text(
        "players 1\ncounter pride\naction decline: pride = 1\nplay: may choose decline\n"
        "ending done after game: highest pride wins\n"
    )
    offer = nightdsl.load(path)
    texts = [move.text for move in offer.start(1).legal_moves()]
    assert texts == ["decline", "decline to choose"]
    for text, pride in zip(texts, (1, 0), strict=True):
        state = offer.start(1)
        state.apply(text)
        assert restore(parse_record(record_text(record_of(state)))).outcome.scores == (pride,)
