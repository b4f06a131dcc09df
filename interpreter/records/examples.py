"""A game so far, as an example that reaches the same position."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby

from ...grammar.syntax.names import quote
from ..api.events import Chance
from ..api.state import Played, State


def example_text(title: str, state: State, options: Mapping[str, str]) -> str:
    """It expects what is so now, and will fail if a change of rules alters that."""
    game, outcome = state.game, state.outcome
    settings = [f"{name} = {value}" for name, value in options.items()]
    if game.rules.players.least < game.rules.players.most:
        settings.insert(0, f"{game.players} players")
    heading = f"example {quote(title)}{' with ' * bool(settings)}{', '.join(settings)}:"
    if outcome:
        expected = [f"expect ending {outcome.ending}"]
    else:
        count = len(state.legal_moves())
        expected = [f"expect player is seat({state.to_move + 1})", f"expect {count} moves"]
    return "\n    ".join([heading, *_steps(state), *expected]) + "\n"


def _steps(state: State) -> Iterator[str]:
    """Chance is given before the move that leads to it."""
    move: list[str] = []
    for what, group in groupby(state.history, _what):
        steps = list(group)
        outcomes = [step.values for step in steps if isinstance(step, Chance)]
        if what.startswith("roll "):
            outcomes = [sum(outcomes, ())]
        yield from (f"given {quote(what)}: {', '.join(map(quote, x))}" for x in outcomes if x)
        for step in steps:
            if isinstance(step, Played):
                yield from move
                move = [f"do {quote(step.text)}"]
    yield from move


def _what(step: Played | Chance) -> str:
    return f"{step.kind} {step.subject}" if isinstance(step, Chance) else ""
