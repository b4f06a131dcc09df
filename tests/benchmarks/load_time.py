"""A game ten times the size of 4:am must load in about ten times as long.

Run it with `python tests/benchmarks/load_time.py`. It fails if the ratio is above 15.
"""

import re
import sys
import time
from pathlib import Path

from nightdsl.grammar.loading.changeable import changeable
from nightdsl.grammar.loading.loader import load_rulebook
from nightdsl.grammar.syntax import nodes as s
from nightdsl.grammar.syntax.trees import nodes_in
from nightdsl.interpreter.api.game import Game

TIMES = 10
WORST_RATIO = 15
PATH = Path("large.ngl")


def repeated(times):
    """Copies of all 4:am's rules, each under names of its own, played one after another."""
    rulebook = load_rulebook("4am")
    source = rulebook.source
    own = [each.name for each in changeable(rulebook) if each.file == source.name]
    declared = set(filter(str.isidentifier, own))
    rules = tuple(d for d in rulebook.declarations if not isinstance(d, s.Example))
    ends = {
        (node.span.line, node.span.end_column)
        for node in nodes_in(rules)
        if isinstance(node, s.Name | s.Cell)
        and node.span.source is source
        and node.text in declared
    }
    text = 'game "Large"\nplayers 2 to 6, 3 by default\n'
    for copy in range(times):
        lines = source.text.partition("\nexample ")[0].split("\n")
        for line, end in sorted(ends, reverse=True):
            lines[line - 1] = f"{lines[line - 1][: end - 1]}_{copy}{lines[line - 1][end - 1 :]}"
        part = re.sub(r"(?m)^(game|players|score) .*", "", "\n".join(lines))
        part = re.sub(r"(?m)^(cards \w+ per player)", rf'\1, named "{{value}} of {copy}"', part)
        part = part.replace("take turns:", "take turns once:")
        text += part.replace("\nplay:", f"\neffect part_{copy}:")
    return text + "play:\n" + "".join(f"    part_{copy}\n" for copy in range(times))


def seconds(text):
    """The CPU time to read, check and lower a game."""
    start = time.process_time()
    Game(load_rulebook(PATH, unsaved={PATH: text}))
    return time.process_time() - start


def main():
    small, large = repeated(1), repeated(TIMES)
    # In turns, so that a busy moment on the computer slows both alike.
    rounds = [(min(seconds(small) for _ in range(3)), seconds(large)) for _ in range(5)]
    one, many = map(min, zip(*rounds, strict=True))
    print(f"4:am      {len(small):7,} characters  {one:6.3f} s")
    print(f"ten 4:ams {len(large):7,} characters  {many:6.3f} s  {many / one:.1f} times as long")
    return many / one > WORST_RATIO


if __name__ == "__main__":
    sys.exit(main())
