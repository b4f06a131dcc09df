"""Playing a generated game on both engines, and shrinking any that they disagree about."""

import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from nightdsl import FileError, RuleFailure
from nightdsl.grammar.loading.loader import load_rulebook
from nightdsl.interpreter.api.game import Game
from nightdsl.interpreter.core.layout import ENDING
from nightdsl.interpreter.verify.lockstep import Lockstep

from support.generated.writer import generated_game

PATH = Path("generated.ngl")
GAMES = 4
MOST_DECISIONS = 25
_FILLER = "turns += 0"


def load(text):
    return Game(load_rulebook(PATH, unsaved={PATH: text}))


def _indent(line):
    return len(line) - len(line.lstrip())


def _end_of(lines, start):
    """Of a line with all that belongs to it."""
    for end in range(start + 1, len(lines)):
        is_beside = _indent(lines[end]) == _indent(lines[start])
        if _indent(lines[end]) < _indent(lines[start]) or (
            is_beside and lines[end].strip() != "else:"
        ):
            return end
    return len(lines)


def without(text, numbers):
    """The game with these lines (from 0) taken out. A statement leaves one that does nothing."""
    lines = text.splitlines()
    for number in sorted(numbers, reverse=True):
        line = lines[number]
        is_statement = _indent(line) and not line.lstrip().startswith(
            ("rule ", "|", "prefer ", "avoid ")
        )
        lines[number : _end_of(lines, number)] = (
            [" " * _indent(line) + _FILLER] if is_statement else []
        )
    return "\n".join([*lines, ""])


def accepted(seed):
    """The text and the game, less any lines that the checker refuses; or None if it cannot do."""
    text = generated_game(seed)
    for _ in range(4):
        try:
            return text, load(text)
        except FileError as error:
            text = without(text, {each.span.line - 1 for each in error.diagnostics})
    return None


def broken_promise(state):
    """What is wrong that the two engines would agree on, if anything."""
    texts, rules = [move.text for move in state.legal_moves()], state.game.rules
    if len(set(texts)) < len(texts):
        return "Two moves have one text."
    program = state.game.program
    places = zip(program.values, program.layout.value_at, strict=True)
    if sum(state.block[at] for place, at in places if place.name == "profit"):
        return "A chip has been lost."
    has_final_rule = re.search(
        r"^rule \w+ after game", state.game.rulebook.source.text, re.MULTILINE
    )
    is_skipped = (
        has_final_rule and state.is_over and program.endings[state.block[ENDING] - 1].name != "last"
    )
    if is_skipped and all(warning.name != "skipped-rule" for warning in rules.warnings):
        return "A rule `after game` has been skipped, with no warning."
    return None


def compare(game):
    """Counts what happened. Raises `Disagreement`."""
    counts = Counter(programs=1)
    for seed in range(GAMES):
        both, dice, outcome = Lockstep(game, seed), random.Random(seed), "cut short"
        try:
            both.start()
            while both.is_following and both.decisions < MOST_DECISIONS and not both.state.is_over:
                both.apply(dice.choice(both.legal_moves()))
                assert not broken_promise(both.state), broken_promise(both.state)
            outcome = "ended" if both.state.is_over else outcome
        except RuleFailure as failure:
            outcome = f"failed: {failure.diagnostics[0].name}"
        counts.update(games=1, decisions=both.decisions)
        counts[outcome if both.is_following else "reached a limit"] += 1
        counts["failed at different parts of a rule"] += both.fails_elsewhere
    return counts


def shrunk(text, still_fails):
    """As few of its lines as still show a fault."""
    before = None
    while before != text:
        before = text
        for number in reversed(range(len(text.splitlines()))):
            lines = text.splitlines()
            inside = [line[4:] for line in lines[number + 1 : _end_of(lines, number)]]
            for shorter in ([], inside, [" " * _indent(lines[number]) + _FILLER]):
                tried = "\n".join([*lines[:number], *shorter, *lines[_end_of(lines, number) :], ""])
                with suppress(FileError):
                    if len(tried) < len(text) and still_fails(tried):
                        text = tried
                        break
    return text
