"""One game on the server: the true position, who is being asked, and each viewer's frames."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from attrs import evolve, frozen

from ...interpreter.api.events import split
from ...interpreter.api.state import Played, State
from ...interpreter.core import layout
from ...interpreter.records.replays import Difference, Disagreement, agreed_part, replay
from ...interpreter.records.writer import Record, record_of
from . import advice
from .choices import Choice, choices_at, is_only_sealed, step_after
from .editions import Edition
from .frames import Sight, Step, score_parts
from .messages import Json

_SLICE_SECONDS = 0.01


@frozen
class _Mark:
    """What it takes to come back to a position."""

    seat: int  # that moved last
    history: int  # its length
    generator: int
    decisions: int
    is_between: bool  # two steps of a pick, or two sealed moves


def _waiting(choices: Mapping[int, Choice]) -> list[int]:
    """The seats that have still to choose."""
    return [seat for seat, choice in choices.items() if not choice.is_whole]


@frozen
class Sequel:
    """There are no `steps` until every seat's choice is whole. `choices` are those after them."""

    choice: Choice
    steps: Sequence[Step]
    choices: Mapping[int, Choice]

    @property
    def waiting(self) -> list[int]:
        return _waiting(self.choices)


class Match:
    """Make one with `replayed`."""

    def __init__(self, edition: Edition, record: Record, viewers: Collection[int]) -> None:
        self.edition = edition
        self.difference: Difference | None = None
        self.sights = {viewer: Sight(viewer) for viewer in viewers}
        self._origin = evolve(record, steps=(), spans=())
        self._marks: list[_Mark] = []

    @classmethod
    async def replayed(cls, edition: Edition, record: Record, viewers: Collection[int]) -> Match:
        """As far as the rules agree with the record. Raises `FileError` if even set-up fails."""
        match = cls(edition, record, viewers)
        try:
            await match._follow(record)
        except Disagreement as disagreement:
            match = cls(edition, record, viewers)
            match.difference = difference = disagreement.difference
            await match._follow(agreed_part(record, edition.game, difference))
            if difference.kind == "failure":  # It is made again, so that the table shows how.
                moves = [step.text for step in record.steps if isinstance(step, Played)]
                match._add(step_after(match.state, match.state.parse_move(moves[match.moves])))
        match._ask({} if match.has_failed else choices_at(match.state))
        return match

    async def _follow(self, record: Record) -> None:
        """In slices. On a thread it would wait for Python's lock after every call of the engine."""
        seat, read, sliced_at = -1, 0, time.monotonic()
        for state in replay(record, self.edition.game):
            emitted, read = list(chain(*state.log.steps[read:])), len(state.log.steps)
            self._add(Step(seat, state, list(split(state.game.program, emitted))))
            seat = state.to_move
            if time.monotonic() > sliced_at + _SLICE_SECONDS:
                await asyncio.sleep(0)
                sliced_at = time.monotonic()
        self._marks[-1] = evolve(self._marks[-1], generator=_generator(state))

    def _add(self, step: Step) -> None:
        state, parts = step.state, score_parts(step)
        for sight in self.sights.values():
            sight.add(len(self._marks), step, parts)
        decisions = state.block[layout.DECISIONS]
        is_picking = bool(self._marks) and decisions == self._marks[-1].decisions
        is_between = is_picking or is_only_sealed(step.events)
        self._marks.append(
            _Mark(step.seat, len(state.history), _generator(state), decisions, is_between)
        )
        self.state, self.has_failed = state, step.has_failed

    def _ask(self, choices: Mapping[int, Choice]) -> None:
        self.choices = self._fresh = choices
        self._decisions: dict[Choice, Json] = {}
        self._sketches: dict[tuple[Choice, int], bytes] = {}

    @property
    def moves(self) -> int:
        return len(self._marks) - 1

    @property
    def waiting(self) -> list[int]:
        return _waiting(self.choices)

    def sequel(self, choice: Choice) -> Sequel:
        """What would follow from this choice and the others. The match is left as it is."""
        choices = {**self.choices, choice.seat: choice}
        if not all(each.is_whole for each in choices.values()):
            return Sequel(choice, (), choices)
        first, *others = choices.values()
        steps = list(first.steps)
        for move in (move for each in others for move in each.moves):
            if not steps[-1].has_failed:
                steps.append(step_after(steps[-1].state, move))
        return Sequel(choice, steps, {} if steps[-1].has_failed else choices_at(steps[-1].state))

    def take(self, sequel: Sequel) -> None:
        self._forget(self.choices[sequel.choice.seat])
        self.choices = sequel.choices
        for step in sequel.steps:
            self._add(step)
        if sequel.steps:
            self._ask(sequel.choices)

    def _forget(self, choice: Choice) -> None:
        self._decisions.pop(choice, None)
        for viewer in self.sights:
            self._sketches.pop((choice, viewer), None)

    def withdrawn(self, seat: int) -> Choice:
        """The seat's choice as it was first put."""
        return self._fresh[seat]

    def frames(self, viewer: int, seat: int | None) -> list[bytes]:
        """With one more, if `seat` is somewhere in its choice that the game has not reached."""
        sight, choice = self.sights[viewer], self.choices.get(-1 if seat is None else seat)
        if choice is None or not (choice.moves or choice.is_early):
            return sight.frames.copy()
        if (choice, viewer) not in self._sketches:
            state = self.state if choice.is_whole else choice.state
            self._sketches[choice, viewer] = sight.sketch(Step(choice.seat, state, choice.events))
        return [*sight.frames, self._sketches[choice, viewer]]

    def decision(self, seat: int) -> Json:
        choice = self.choices[seat]
        if choice not in self._decisions:
            self._decisions[choice] = advice.decision(choice, self.edition.has_previews)
        return self._decisions[choice]

    def before_last_move(self, seats: Collection[int]) -> int | None:
        """The position to undo to. A pick is taken back whole, and so is an `everyone at once`."""
        marks = self._marks
        last = next((at for at in range(self.moves, 0, -1) if marks[at].seat in seats), None)
        if last is None:
            return None
        return next((at for at in range(last - 1, 0, -1) if not marks[at].is_between), 0)

    def record(self, position: int | None = None, table: Mapping[str, str] | None = None) -> Record:
        """A save, from which the same move brings the same luck."""
        if position in (None, self.moves) and not self.has_failed:
            record = record_of(self.state, table=table, save=True)
            return evolve(record, seed=self._origin.seed)
        mark = self._marks[-1 if position is None else position]
        steps = tuple(self.state.history[: mark.history])
        game = self.edition.game
        return evolve(
            self._origin,
            title=game.title,
            bundle=game.rulebook.bundle,
            options=dict(game.options),
            table=dict(table or {}),
            steps=steps,
            result=None,
            generator=mark.generator,
        )


def _generator(state: State) -> int:
    return state.block[layout.RANDOM] % 2**64
