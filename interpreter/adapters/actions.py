"""Numbering a game's moves from 0, with no gaps, so that they can be a network's outputs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import prod

from ...grammar.base.diagnostics import mistake
from ..api.game import Game
from ..core.program import Parameter

# Every observation carries a mask of this length, and every policy has as many outputs.
MOST_ACTIONS = 100_000


def action_codes(game: Game) -> list[int]:
    """The code of every move that could be offered: by action, and then by each argument."""
    program = game.program
    offered = sorted({index for choice in program.choices for index in choice})
    ranges = {i: [_values(game, each) for each in program.actions[i].parameters] for i in offered}
    sizes = {index: prod(map(len, values)) for index, values in ranges.items()}
    if sum(sizes.values()) > MOST_ACTIONS:
        largest = max(sizes, key=sizes.__getitem__)
        name = program.actions[largest].name
        raise mistake(
            "too-many-actions",
            next(action.span for action in game.rules.actions if action.name == name),
            f"An environment may have at most {MOST_ACTIONS:,} actions, and this game has "
            f"{sum(sizes.values()):,}. The action `{name}` has {sizes[largest]:,} of them.",
            "Split it into several smaller choices, or narrow the range of an argument.",
        )
    return [
        index + sum((value - p.low) << p.shift for p, value in zip(parameters, values, strict=True))
        for index in offered
        for parameters in [program.actions[index].parameters]
        for values in product(*ranges[index])
    ]


def _values(game: Game, parameter: Parameter) -> Sequence[int]:
    values = range(parameter.low, parameter.high + 1)
    if parameter.kind == "combination":
        return values[1:]  # The first stands for no combination.
    if parameter.kind == "cell" and game.rules.board is not None:
        return [cell for cell in game.rules.board.cells if cell in values]
    return values
