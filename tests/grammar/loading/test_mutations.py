"""Whatever is done to a file, the outcome is a game or a diagnostic.

NIGHTDSL_MUTATIONS=2000 searches much further than the few seconds that every run can spare.
"""

import os
import random
from pathlib import Path

import pytest
from nightdsl.grammar.base.diagnostics import FileError
from nightdsl.grammar.loading.changeable import changeable
from nightdsl.grammar.loading.files import make_source
from nightdsl.grammar.loading.loader import bundled_games, load_bundle, load_rulebook
from nightdsl.grammar.loading.rules_listing import rules_sheet
from nightdsl.grammar.syntax.formatter import format_source
from nightdsl.interpreter.api.game import Game
from support import game_names, rulebook
from support.mutations import mutate, random_variant

TRIES = int(os.environ.get("NIGHTDSL_MUTATIONS", "5"))
DECISIONS = 30
GAMES = [name for name in game_names() if not rulebook(name).variants]
PATH = Path("mutant.ngl")
SHEET = 'Cards;;\nName;Number;Text\nFox;2 or 5;"Run; ""now"""\n\nOwl;3;\nTotal;3;\n'


def outcome(text, seed, **beside):
    """Loads, shows and plays a game. Any exception but a diagnostic escapes, with the file."""
    chance = random.Random(seed)
    unsaved = {PATH: text, **{Path(f"{name}.csv"): rows for name, rows in beside.items()}}
    try:
        loaded = load_rulebook(PATH, unsaved=unsaved)
        changeable(loaded)
        game = Game(loaded)
        rules_sheet(loaded)
        state = game.start(seed)
        for _ in range(DECISIONS):
            if moves := state.legal_moves():
                state.apply(chance.choice(moves))
    except FileError as error:
        assert error.diagnostics
        assert all(found.message for found in error.diagnostics)
        assert "\x1b" not in str(error)
        return "diagnostic"
    except Exception as error:
        error.add_note(f"Seed {seed} made:\n{text}\n{beside}")
        raise
    return "game"


@pytest.mark.parametrize("name", GAMES)
def test_a_mutated_game(name):
    text = rulebook(name).source.text.partition("\nexample ")[0]
    sheets = bundled_games()[name].parent.glob(f"{name}*.csv")
    beside = {sheet.stem: sheet.read_text(encoding="utf-8") for sheet in sheets}
    assert outcome(text, 0, **beside) == "game"
    for seed in range(TRIES):
        outcome(mutate(text, random.Random(f"{name} {seed}")), seed, **beside)


@pytest.mark.parametrize("name", ["4mation", "midsummer", "jailbreak", "4am"])
def test_a_random_variant(name):
    assert outcome(f'variant "Plain" of "{name}"', 0) == "game"
    for seed in range(TRIES):
        outcome(random_variant(name, rulebook(name), random.Random(seed)), seed)


def test_a_mutated_sheet():
    game = 'game "G"\nplayers 2\ncards a from "t.csv"\naction go\nplay: take turns: choose go\n'
    game = game.replace("play: ", "play:\n    ") + "ending end: player wins\n"
    assert outcome(game, 0, t=SHEET) == "game"
    sheets = (mutate(SHEET, random.Random(seed)) for seed in range(TRIES * 10))
    assert {outcome(game, 0, t=sheet) for sheet in sheets} == {"game", "diagnostic"}


def test_mutated_bytes(write):
    loaded = 0
    for seed in range(TRIES * 20):
        chance = random.Random(seed)
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
        data = bytearray("game “Café”\r\nplayers Zoë, Noël\n".encode(encoding))
        at = chance.randrange(len(data))
        data[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        try:
            book = load_rulebook(write("g.ngl", bytes(data)))
        except FileError as error:
            assert "\x1b" not in str(error)
        else:
            loaded += 1
            assert load_bundle(book.bundle).declarations == book.declarations
    assert loaded


@pytest.mark.parametrize("name", ["4mation", "jailbreak"])
def test_fmt_settles_any_mutant_that_parses_in_one_pass(name):
    """It raises an error that is not a `FileError` if its result would parse differently."""
    text = rulebook(name).source.text.partition("\nexample ")[0]
    settled = 0
    for seed in range(TRIES * 2):
        try:
            once = format_source(make_source("g.ngl", mutate(text, random.Random(seed))))
        except FileError:
            continue
        assert format_source(make_source("g.ngl", once)) == once
        settled += 1
    assert settled
