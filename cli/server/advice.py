"""What a seat may ask about its own choice, as scripts/local/table.js answers in a page."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from attrs import frozen

from ...interpreter.api import drivers
from ...interpreter.api.errors import RuleFailure
from ...interpreter.api.events import Emitted, split, text_of
from ...interpreter.api.moves import arguments
from ...interpreter.api.state import State, advance, running
from ...interpreter.core import layout
from ...interpreter.core.program import Program, action_index
from .choices import Choice
from .frames import heard_by, packed
from .messages import Attempt, Json

_MOST_PREVIEWS = 300
_PREVIEW_EVENTS = 8


@frozen
class Objection:
    """Why a move is not allowed. It has no `event` if it is no move at all."""

    tried: str = ""
    event: Emitted | None = None
    stage: int = 0  # how far it got

    @property
    def numbers(self) -> list[int]:
        return packed([self.event] if self.event else [])

    @property
    def rule(self) -> str:
        return self.event.template.rule if self.event else ""

    def sentence(self, program: Program) -> str:
        return text_of(program, self.event) if self.event else "That is not a move here."


def decision(choice: Choice, has_previews: bool) -> Json:
    state = choice.state
    codes = [move.code for move in state.legal_moves()]
    return {
        "offered": state.game.program.choices[state.block[layout.CHOICE]],
        "moves": codes,
        "previews": _previews(state, codes) if has_previews else [],
    }


def _previews(state: State, codes: Sequence[int]) -> list[list[int]]:
    """With secrets, moves are tried in a made-up world, and so tell nothing of the real one."""
    game, seat = state.game, state.to_move
    if len(codes) > _MOST_PREVIEWS:
        return []
    world = State(game, 0, state.block)
    try:
        world = world.resample(seat) if game.program.has_secrets else world
    except RuleFailure:
        return []
    legal = {move.code for move in world.legal_moves()}

    def preview(code: int) -> list[int]:
        trial = State(game, 0, world.block)
        with suppress(RuleFailure):
            advance(trial, code)
        events = split(game.program, trial.log.steps[-1])
        certain = takewhile(lambda event: event.template.kind != "chance", events)
        return packed(heard_by(certain, seat)[:_PREVIEW_EVENTS])

    return [preview(code) if code in legal else [] for code in codes]


def outlook(choice: Choice, codes: Sequence[int]) -> tuple[Json, Objection | None]:
    """Where some steps of a pick would lead."""
    for code in codes:
        if (move := choice.legal(code)) is None:
            found = None if choice.is_whole else objection(choice, [Attempt(code, [])])
            return {"isWhole": False, "next": [], "refusal": found and found.numbers}, found
        choice = choice.after(move)
    following = [] if choice.is_whole else [move.code for move in choice.state.legal_moves()]
    return {"isWhole": choice.is_whole, "next": following, "refusal": None}, None


def objection(choice: Choice, attempts: Sequence[Attempt]) -> Objection:
    """To whichever attempt gets furthest."""
    program = choice.state.game.program
    found = (_objection(choice.state, each) for each in attempts if _is_move(program, each))
    return max(found, key=lambda each: each.stage, default=Objection())


def _is_move(program: Program, attempt: Attempt) -> bool:
    """The compiled rules trust a code, and would read any part of the position that it led to."""
    index = action_index(attempt.code)
    if index >= len(program.actions) or any(x >= program.layout.faces for x in attempt.faces):
        return False
    given = arguments(program, attempt.code)
    code = index + sum(value - parameter.low << parameter.shift for parameter, value in given)
    return code == attempt.code and all(value <= parameter.high for parameter, value in given)


def _objection(state: State, attempt: Attempt) -> Objection:
    program = state.game.program
    try:
        with running(state, drivers.asking) as runner:
            runner.write("picked", list(map(attempt.faces.count, range(program.layout.faces))))
            stage = runner.call("why_not", attempt.code)
            events = list(split(program, runner.take_events()))
    except RuleFailure:
        return Objection()
    [move] = state.game.notation.moves([attempt.code])
    cards = ", ".join(program.names["card"][face] for face in attempt.faces)
    tried = f"{move.action} {cards}" if cards else move.text
    return Objection(tried, events[-1] if events else None, stage)
