"""A game's steps as one viewer's frames, exactly as scripts/local/frames.js makes them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import msgspec
from attrs import frozen

from ...interpreter.api import drivers
from ...interpreter.api.errors import RuleFailure
from ...interpreter.api.events import Emitted
from ...interpreter.api.state import State, look, running

_UNSENT = ("explain", "chance")


@frozen
class Step:
    """The set-up or a move, and where it led. If the rules failed, the last event says how."""

    seat: int
    state: State
    events: Sequence[Emitted]
    has_failed: bool = False


def packed(events: Iterable[Emitted]) -> list[int]:
    """As integers again. Who else was told is left out, since that can be a secret too."""
    numbers = []
    for event in events:
        numbers += [event.number, 0]
        for is_list, values in zip(event.template.slot_is_list, event.slots, strict=True):
            numbers += [len(values), *values] if is_list else values
    return numbers


def heard_by(events: Iterable[Emitted], viewer: int) -> list[Emitted]:
    return [x for x in events if x.audience >> viewer & 1 and x.template.kind not in _UNSENT]


def score_parts(step: Step) -> list[int]:
    """Nothing while the scores are secret."""
    state, rules = step.state, step.state.game.rules
    if rules.score is None or step.has_failed or not (rules.score_is_public or state.is_over):
        return []
    try:
        with running(state, drivers.scoring) as runner:
            for seat in range(state.game.players):
                runner.call("score_parts", seat)
            return runner.take_events()
    except RuleFailure:
        return []


class Sight:
    """Frames are kept as the JSON that is sent."""

    def __init__(self, viewer: int) -> None:
        self.viewer = viewer
        self.frames: list[bytes] = []
        self.positions: list[int] = []  # by frame: how many moves had been made
        self._view: list[int] = []

    def add(self, position: int, step: Step, parts: list[int]) -> None:
        """There is no frame if the viewer could not tell that the step was taken."""
        # Everyone is shown a failure, though its words may hold a secret. The game is then over.
        failure = step.events[-1:] if step.has_failed else ()
        told = [*heard_by(step.events[: len(step.events) - len(failure)], self.viewer), *failure]
        view = self._view if step.has_failed else self._view_of(step.state)
        if told or step.seat == self.viewer or view != self._view:
            self.frames.append(self._frame(view, told, parts))
            self.positions.append(position)
            self._view = view

    def sketch(self, step: Step) -> bytes:
        """A frame to stand after the others, for a move that is no part of the game yet."""
        told = heard_by(step.events, self.viewer)
        return self._frame(self._view_of(step.state), told, score_parts(step))

    def _view_of(self, state: State) -> list[int]:
        try:
            return look(state, self.viewer)
        except RuleFailure:
            if not self._view:
                raise
            return self._view

    def _frame(self, view: list[int], told: Sequence[Emitted], parts: list[int]) -> bytes:
        frame = {
            "index": len(self.frames),
            "view": view,
            "events": packed(told),
            "scoreParts": parts,
        }
        # The encoder's own buffer has room to spare, which a long game would keep for nothing.
        return bytes(memoryview(msgspec.json.encode(frame)))


def unsent(frames: Sequence[bytes], sent: Sequence[bytes]) -> list[msgspec.Raw]:
    """A frame takes the place of any with its index, and of all after. So one is sent to undo."""
    pairs = enumerate(zip(frames, sent, strict=False))
    same = next((at for at, (new, old) in pairs if new != old), min(len(frames), len(sent)))
    if same == len(frames) < len(sent):
        same -= 1
    return list(map(msgspec.Raw, frames[same:]))
