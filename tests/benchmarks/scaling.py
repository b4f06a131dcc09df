"""What a game ten times the size of 4:am costs, beside 4:am."""

import re
import time
from pathlib import Path
from statistics import mean

from nightdsl.grammar.loading.changeable import changeable
from nightdsl.grammar.loading.loader import load_rulebook
from nightdsl.grammar.syntax import nodes as s
from nightdsl.grammar.syntax.trees import nodes_in
from nightdsl.interpreter.api.game import Game

TIMES = 10
PATH = Path("large.ngl")


def repeated(times):
    """Copies of all 4:am's rules, each under names of its own, played one after another."""
    rulebook = load_rulebook("4am")
    source = rulebook.source
    body = source.text.partition("\nabout ")[0].split("\n")  # Prose, looks and examples follow.
    own = [x.name for x in changeable(rulebook) if x.file == source.name and x.line <= len(body)]
    declared = set(filter(str.isidentifier, own))
    ends = {
        (node.span.line, node.span.end_column)
        for node in nodes_in(tuple(rulebook.declarations))
        if isinstance(node, s.Name | s.Cell)
        and node.span.source is source
        and node.span.line <= len(body)
        and node.text in declared
    }
    text = 'game "Large"\nplayers 2 to 6, 3 by default\n'
    for copy in range(times):
        lines = list(body)
        for line, end in sorted(ends, reverse=True):
            lines[line - 1] = f"{lines[line - 1][: end - 1]}_{copy}{lines[line - 1][end - 1 :]}"
        part = re.sub(r"(?m)^(game|players|score) .*", "", "\n".join(lines))
        part = re.sub(r"(?m)^(cards \w+ per player)", rf'\1, named "{{value}} of {copy}"', part)
        part = part.replace("take turns:", "take turns once:")
        text += part.replace("\nplay:", f"\neffect part_{copy}:")
    return text + "play:\n" + "".join(f"    part_{copy}\n" for copy in range(times))


def load(text):
    return Game(load_rulebook(PATH, unsaved={PATH: text}))


def seconds(text):
    """The CPU time to read, check and lower a game."""
    start = time.process_time()
    load(text)
    return time.process_time() - start


def loading_seconds():
    small, large = repeated(1), repeated(TIMES)
    # In turns, so that a busy moment slows both alike. The small one is timed for as long as the
    # large, so that it too pays its share of the garbage collector's rare full passes.
    rounds = [(mean(seconds(small) for _ in range(TIMES)), seconds(large)) for _ in range(5)]
    return tuple(map(min, zip(*rounds, strict=True)))


def state_words():
    return tuple(load(repeated(times)).program.layout.block_size for times in (1, TIMES))
