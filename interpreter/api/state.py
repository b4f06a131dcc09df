"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from ...grammar.base.diagnostics import Error, UsageError
from ...grammar.base.words import did_you_mean, listed
from ..core.program import action_index
from ..kernel import machine
from ..kernel.knowledge import forget_everything
from ..kernel.resample import resample
from ..kernel.view import view
from . import dictation, views
from . import events as telling
from .errors import AmbiguousMove, IllegalMove, RuleFailure, failure_diagnostic
from .events import Chance, Event
from .moves import Attempt, Move, words_of
from .seeds import check_seed

if TYPE_CHECKING:
    from .game import Game


@frozen
class Played:
    seat: int
    text: str


@frozen
class Outcome:
    ending: str
    winners: tuple[int, ...]  # empty for a draw
    scores: tuple[int, ...]  # by seat; empty if the game keeps none


class State:
    """Seats count from 0. `events` and `history` hold secrets: seats get `view` and `narration`."""

    def __init__(self, game: Game, seed: int, block: list[int]) -> None:
        self.game = game
        self.seed = check_seed(seed)
        self.block = block
        self.chance: dictation.Dictate | None = None
        self.history: list[Played | Chance] = []
        self._told: list[telling.Emitted] = []
        self._events: list[Event] = []  # put into words only when asked for
        self._codes: list[int] | None = None
        self._broken: BaseException | None = None

    def _note(self, happened: list[telling.Emitted]) -> None:
        for emitted in happened:
            if emitted.template.kind == "chance":
                (subject,), values = emitted.slots
                self.history.append(
                    dictation.chance_of(self.game.program, emitted.number, subject, values)
                )
            elif emitted.audience & self.game.program.narrator:
                self._told.append(emitted)
            elif emitted.audience:
                # This is the vague wording of a secret, and its line could show which branch ran.
                template = evolve(emitted.template, span=None, rule="")
                self._told.append(evolve(emitted, template=template))

    @property
    def is_over(self) -> bool:
        return self.block[machine.ENDING] != 0

    @property
    def to_move(self) -> int:
        """The seat that must decide, or -1 once the game is over."""
        return self.block[machine.TO_MOVE]

    @property
    def outcome(self) -> Outcome | None:
        if not self.is_over:
            return None
        program = self.game.program
        with running(self) as (g, _):
            scores = tuple(g.score(seat) for seat in range(g.seats if program.has_score else 0))
        ending = program.endings[self.block[machine.ENDING] - 1].name
        return Outcome(ending, views.seats_in(self.block[machine.WINNERS]), scores)

    def _legal_codes(self) -> list[int]:
        if isinstance(self._broken, RuleFailure):
            raise self._broken
        if self._broken is not None:
            raise Error("This game was interrupted in the middle of a move, and cannot go on.")
        if self._codes is None:
            with running(self) as (g, _):
                self._codes = [] if self.is_over else g.moves[: g.list_moves()]
        return self._codes

    def legal_moves(self) -> list[Move]:
        return self.game.notation.moves(self._legal_codes())

    def _refusal(self, attempt: Attempt) -> tuple[int, IllegalMove]:
        program = self.game.program
        with running(self) as (g, emitted):
            g.picked[:] = [attempt.picked.count(face) for face in range(g.faces)]
            stage = g.why_not(attempt.code)
            told = [telling.event_of(program, found) for found in telling.split(program, emitted)]
        if not told:
            return stage, IllegalMove("That is not a move of this game.")
        return stage, IllegalMove(told[-1].text, told[-1].rule, told[-1].span)

    def parse_move(self, text: str) -> Move:
        """The legal move that some text means. Raises `IllegalMove` with the reason if none."""
        legal = self.legal_moves()
        if exact := [move for move in legal if move.text == text]:
            return exact[0]
        if self.is_over:
            raise IllegalMove("The game is over.")
        attempts = attempts_at(self, text)
        codes = {attempt.code for attempt in attempts}
        meant = [move for move in legal if move.code in codes]
        if not attempts:
            start = words_of(text)
            meant = [move for move in legal if start and words_of(move.text)[: len(start)] == start]
        if len(meant) == 1:
            return meant[0]
        if meant:
            raise AmbiguousMove(text.strip(), meant)
        if attempts:
            raise max(map(self._refusal, attempts), key=lambda refusal: refusal[0])[1]
        texts = [move.text for move in legal]
        hint = (
            did_you_mean(text[:200], texts[:500])
            or f"Try {listed([f'`{t}`' for t in texts[:3]], 'or')}."
        )
        raise IllegalMove(f"`{text.strip()[:80]}` is not a move here. {hint}")

    def _resolve(self, move: Move | str) -> Move:
        if isinstance(move, str):
            return self.parse_move(move)
        if not isinstance(move, Move):
            raise UsageError(f"A move is a `Move` or its text, not {type(move).__name__}.")
        for legal in self.legal_moves():
            if legal.code == move.code and legal.action == move.action:
                return legal
        actions = self.game.program.actions
        index = action_index(move.code)
        if index >= len(actions) or actions[index].name != move.action:
            raise IllegalMove("That is not a move of this game.")
        raise self._refusal(Attempt(move.code, self.game.notation.picked_by(move.code)))[1]

    def why_not(self, move: Move | str) -> IllegalMove | None:
        """The reason that a move would be refused, or None if it is legal."""
        try:
            self._resolve(move)
        except IllegalMove as refusal:
            return refusal
        return None

    def apply(self, move: Move | str) -> None:
        """Make a move, and play on to the next decision. A refused move changes nothing."""
        legal = self._resolve(move)
        self.history.append(Played(self.to_move, legal.text))
        advance(self, legal.code)

    @property
    def events(self) -> list[Event]:
        """Everything so far, in each of the wordings that different audiences were given."""
        program = self.game.program
        self._events += [
            telling.event_of(program, told) for told in self._told[len(self._events) :]
        ]
        return self._events

    def _seat(self, seat: int) -> int:
        if type(seat) is not int or not 0 <= seat < self.game.players:
            raise UsageError(
                f"Seats run from 0 to {self.game.players - 1}, so {seat!r} is not one."
            )
        return seat

    def narration(self, seat: int | None) -> list[Event]:
        """What a seat has been told so far. `None` is the narrator, who sees everything."""
        viewer = None if seat is None else self._seat(seat)
        return [event for event in self.events if event.is_told_to(viewer)]

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that a seat may know of the position, as plain data. `None` sees everything."""
        viewer = self.game.players + 1 if seat is None else self._seat(seat)
        with running(self) as (g, emitted):
            view(g, viewer)
            return views.read_view(self.game.program, self.game.rules.board, seat, emitted)

    def copy(self) -> State:
        twin = State(self.game, self.seed, self.block.copy())
        twin.chance, twin._codes, twin._broken = self.chance, self._codes, self._broken
        twin.history = self.history.copy()
        twin._told = self._told.copy()
        twin._events = self._events.copy()
        return twin

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, _: object) -> State:
        return self.copy()

    def resample(self, seat: int, seed: int = 0) -> State:
        """A state that this seat cannot tell from the real one, with all else redrawn.

        It remembers only what the seat was told, so it has no history and makes no record.
        """
        self._legal_codes()
        world = State(self.game, seed, self.block.copy())
        own = 1 << self._seat(seat) | self.game.program.narrator
        world._told = [
            evolve(told, audience=own) for told in self._told if told.audience >> seat & 1
        ]
        with running(world) as (g, _):
            world._codes = g.moves[: resample(g, seat, seed)]
        return world

    def __repr__(self) -> str:
        where = "over" if self.is_over else f"{self.game.seat_names[self.to_move]} to move"
        return f"<State of {self.game.title!r}, {where}>"


# What the rest of the interpreter may do to a state, and its users may not.


def begin(game: Game, seed: int, chance: dictation.Dictate | None) -> State:
    layout = game.program.layout
    knowledge = [0] * (layout.block_size - layout.rules_size)
    state = State(game, seed, [*game.program.initial, *knowledge])
    state.block[machine.RANDOM] = seed
    state.chance = chance
    advance(state, 0)
    return state


@contextmanager
def running(state: State) -> Iterator[tuple[machine.Machine, list[int]]]:
    """The game's machine, holding this block, and the list that it emits to."""
    program, interpreter = state.game.program, state.game.interpreter
    with state.game.lock:
        g = interpreter.machine
        g.state = state.block
        g.scripted = state.chance is not None
        if state.chance is not None:
            g.overrule = partial(dictation.overrule, program, g, state.chance)
        interpreter.emitted.clear()
        g.moved[0] = 0
        try:
            yield g, interpreter.emitted
        except machine.Halted:
            *before, last = telling.split(program, interpreter.emitted)
            state._note(before)
            raise RuleFailure([failure_diagnostic(program, last)], state.seed, state) from None


@contextmanager
def altering(state: State) -> Iterator[machine.Machine]:
    """The same machine, for setting a position up by hand. Nobody is told what is done."""
    with running(state) as (g, _):
        g.tracking = g.narrating = False
        try:
            yield g
        finally:
            g.tracking = g.narrating = True
            forget_everything(g)
            state._codes = None


def advance(state: State, code: int) -> int:
    """Run the flow on from a move that is known to be legal. Returns how many are on offer."""
    try:
        with running(state) as (g, emitted):
            count = g.advance(code)
            state._codes = g.moves[:count] if count >= 0 else None
            state._note(list(telling.split(state.game.program, emitted)))
    except BaseException as error:
        state._broken = error
        raise
    return count


def attempts_at(state: State, text: str) -> list[Attempt]:
    """Each move that the text could mean here, legal or not."""
    offered = state.game.program.choices[state.block[machine.CHOICE]]
    return state.game.notation.attempts(text, offered, state.to_move)
