"""The question that a decision puts. `questions.js` is its twin."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...grammar.base.words import capital, listed
from ..core.program import DECLINE, Program, action_index
from .events import Emitted, Log, split, text_of

_MOST_LISTED = 4


def question(program: Program, log: Log, seat: int, codes: Sequence[int]) -> str:
    """The game's own words if it has any, and then "2 of 3" if the decision repeats."""
    oldest_first = reversed(list(_unanswered(program, log, seat)))
    asked = {event.template.kind: text_of(program, event) for event in oldest_first}
    text = asked.get("question") or _from_moves(program, codes)
    return f"{text} ({asked['repeat']})" if "repeat" in asked else text


def _unanswered(program: Program, log: Log, seat: int) -> Iterator[Emitted]:
    """What the seat has been asked since the last move that it heard of, the latest first."""
    for step in reversed(log.steps):
        for event in reversed(list(split(program, step))):
            if event.audience >> seat & 1 and event.template.kind == "move":
                return
            if event.audience >> seat & 1 and event.template.kind in ("question", "repeat"):
                yield event


def _from_moves(program: Program, codes: Sequence[int]) -> str:
    indexes = dict.fromkeys(map(action_index, codes))
    actions = [program.actions[index] for index in indexes if index != DECLINE]
    if len(actions) == 1:
        return actions[0].question
    labels = list(dict.fromkeys(action.label for action in actions))
    if 0 < len(labels) <= _MOST_LISTED:
        return f"{capital(listed(labels, 'or'))}?"
    return "What do you do?"
