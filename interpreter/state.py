"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from ..grammar.diagnostics import Error, UsageError
from ..grammar.words import did_you_mean, listed
from . import events as telling
from . import fate, views
from .errors import AmbiguousMove, IllegalMove, RuleFailure, failure_diagnostic
from .events import Chance, Event
from .kernel import machine
from .kernel.resample import resample
from .kernel.view import view
from .moves import Attempt, Move, words_of
from .program import ACTION_BITS

if TYPE_CHECKING:
    from .game import Game

SEED_LIMIT = 1 << 63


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
        if type(seed) is not int or not 0 <= seed < SEED_LIMIT:
            raise UsageError(f"A seed is a whole number from 0 to {SEED_LIMIT - 1}, not {seed!r}.")
        self.seed = seed
        self.block = block
        self.chance: fate.Dictate | None = None
        self.history: list[Played | Chance] = []
        self._told: list[telling.Emitted] = []
        self._events: list[Event] = []  # put into words only when asked for
        self._codes: list[int] | None = None
        self._broken: BaseException | None = None

    @classmethod
    def begin(cls, game: Game, seed: int, chance: fate.Dictate | None) -> State:
        layout = game.program.layout
        state = cls(
            game, seed, [*game.program.initial, *[0] * (layout.block_size - layout.rules_size)]
        )
        state.block[machine.RANDOM] = seed
        state.chance = chance
        state.advance(0)
        return state

    @contextmanager
    def running(self) -> Iterator[tuple[machine.Machine, list[int]]]:
        """The game's machine, holding this block, and the list that it emits to."""
        program, interpreter = self.game.program, self.game.interpreter
        with self.game.lock:
            g = interpreter.machine
            g.state = self.block
            g.scripted = self.chance is not None
            if self.chance is not None:
                g.overrule = partial(fate.overrule, program, g, self.chance)
            interpreter.emitted.clear()
            g.moved[0] = 0
            try:
                yield g, interpreter.emitted
            except machine.Halted:
                *before, last = telling.split(program, interpreter.emitted)
                self._note(before)
                raise RuleFailure([failure_diagnostic(program, last)], self.seed, self) from None

    def _note(self, happened: list[telling.Emitted]) -> None:
        for emitted in happened:
            if emitted.template.kind == "chance":
                (subject,), values = emitted.slots
                self.history.append(
                    fate.chance_of(self.game.program, emitted.number, subject, values)
                )
            elif emitted.audience & 2 << self.game.players:
                self._told.append(emitted)
            elif emitted.audience:
                # This is the vague wording of a secret, and its line could show which branch ran.
                template = evolve(emitted.template, span=None, rule="")
                self._told.append(evolve(emitted, template=template))

    def advance(self, code: int) -> int:
        """Run the flow on from a move that is known to be legal. Returns how many are on offer."""
        try:
            with self.running() as (g, emitted):
                count = g.advance(code)
                self._codes = g.moves[:count] if count >= 0 else None
                self._note(list(telling.split(self.game.program, emitted)))
        except BaseException as error:
            self._broken = error
            raise
        return count

    def changed(self) -> None:
        """Say that `block` has been altered from outside."""
        self._codes = None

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
        with self.running() as (g, _):
            scores = tuple(g.score(seat) for seat in range(g.seats if program.has_score else 0))
        ending = program.endings[self.block[machine.ENDING] - 1].name
        return Outcome(ending, views.seats_in(self.block[machine.WINNERS]), scores)

    def _legal_codes(self) -> list[int]:
        if isinstance(self._broken, RuleFailure):
            raise self._broken
        if self._broken is not None:
            raise Error("This game was interrupted in the middle of a move, and cannot go on.")
        if self._codes is None:
            with self.running() as (g, _):
                self._codes = [] if self.is_over else g.moves[: g.list_moves()]
        return self._codes

    def legal_moves(self) -> list[Move]:
        return self.game.notation.moves(self._legal_codes())

    def _refusal(self, attempt: Attempt) -> tuple[int, IllegalMove]:
        program = self.game.program
        with self.running() as (g, emitted):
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
        offered = self.game.program.choices[self.block[machine.CHOICE]]
        attempts = self.game.notation.attempts(text, offered, self.to_move)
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
        index = move.code % (1 << ACTION_BITS)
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
        self.advance(legal.code)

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
        with self.running() as (g, emitted):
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
        own = 1 << self._seat(seat) | 2 << self.game.players
        world._told = [
            evolve(told, audience=own) for told in self._told if told.audience >> seat & 1
        ]
        with world.running() as (g, _):
            world._codes = g.moves[: resample(g, seat, seed)]
        return world

    def __repr__(self) -> str:
        where = "over" if self.is_over else f"{self.game.seat_names[self.to_move]} to move"
        return f"<State of {self.game.title!r}, {where}>"
