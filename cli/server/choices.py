"""A move that a seat is making, on a copy of the position, until it becomes part of the game.

The rules put an `everyone at once` to one seat after another. A sealed move changes nothing that a
later seat can see, so each is asked at once, in a copy where the earlier ones made any legal move.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from ...interpreter.api.errors import IllegalMove, RuleFailure
from ...interpreter.api.events import Emitted, split
from ...interpreter.api.moves import Move
from ...interpreter.api.state import State
from ...interpreter.core import layout
from .frames import Step

_ASKING = ("question", "repeat")


def step_after(state: State, move: Move) -> Step:
    """The state is left as it was."""
    later, has_failed = state.copy(), False
    try:
        later.apply(move)
    except RuleFailure:
        has_failed = True
    events = list(split(state.game.program, later.log.steps[-1]))
    return Step(state.to_move, later, events, has_failed)


def has_decided(before: State, step: Step) -> bool:
    """Whether that was a whole move, or the last step of a pick."""
    return step.has_failed or step.state.block[layout.DECISIONS] != before.block[layout.DECISIONS]


def is_only_sealed(events: Sequence[Emitted]) -> bool:
    """Whether a move has been sealed, and another seat is asked before anything comes of it."""
    told = (x.template for x in events if x.template.kind not in (*_ASKING, "explain"))
    return {template.name for template in told} == {"sealed"}


@frozen(eq=False)
class Choice:
    """Once it `is_whole`, its `state` is no longer moved on, as that could show what follows."""

    seat: int
    state: State
    events: Sequence[Emitted] = ()  # that the seat is told, beyond the game's own
    moves: tuple[Move, ...] = ()
    seconds: float | None = None  # that a person has thought
    is_whole: bool = False
    is_early: bool = False  # The rules have not come to this seat yet.
    steps: tuple[Step, ...] = ()  # what came of each move. Never show the last of a whole choice.

    def after(self, move: Move) -> Choice:
        step = step_after(self.state, move)
        later = evolve(self, moves=(*self.moves, move), steps=(*self.steps, step))
        if not has_decided(self.state, step):
            return evolve(later, state=step.state, events=[*self.events, *step.events])
        sealed = [event for event in step.events if event.template.name == "sealed"]
        return evolve(later, events=sealed, is_whole=True)

    def legal(self, code: int) -> Move | None:
        moves = () if self.is_whole else self.state.legal_moves()
        return next((move for move in moves if move.code == code), None)

    def after_codes(self, codes: Iterable[int]) -> Choice:
        """Raises `IllegalMove`."""
        choice = self
        for code in codes:
            if (move := choice.legal(code)) is None:
                raise IllegalMove("That is not a move here.")
            choice = choice.after(move)
        return choice


def choices_at(state: State) -> dict[int, Choice]:
    """By seat, in the order in which the rules would ask them."""
    if state.is_over:
        return {}
    choices = {state.to_move: Choice(state.to_move, state)}
    while state.game.program.has_sealed_moves:
        step = _any_move(state)
        state = step.state
        if step.has_failed or not is_only_sealed(step.events) or state.to_move in choices:
            break
        asked = [event for event in step.events if event.template.kind in _ASKING]
        choices[state.to_move] = Choice(state.to_move, state, asked, is_early=True)
    return choices


def _any_move(state: State) -> Step:
    while not has_decided(state, step := step_after(state, state.legal_moves()[-1])):
        state = step.state
    return step
