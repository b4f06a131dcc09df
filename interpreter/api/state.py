"""A game in progress."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import frozen

from ...grammar.base.diagnostics import Error, UsageError
from ...grammar.base.words import did_you_mean, listed
from ..core import layout
from ..core.program import action_index
from ..kernel.machine import Halted
from ..kernel.resample import MOST_TESTS
from ..wasm import Recipe, Runner
from . import dictation, drivers, picking, questions, views
from .errors import AmbiguousMove, IllegalMove, RuleFailure, failure_diagnostic
from .events import Chance, Event, Log, event_of, last_of, split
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

    def __init__(self, game: Game, seed: int, block: Sequence[int]) -> None:
        self.game = game
        self.seed = check_seed(seed)
        self.block = array("q", block)
        self.chance: dictation.Dictate | None = None
        self.history: list[Played | Chance] = []
        self.log = Log()
        self.is_from_start = False  # Only then do the seed and the history lead to it.
        self._codes: list[int] | None = None
        self._moves: list[Move] | None = None
        self._broken: BaseException | None = None

    @property
    def is_over(self) -> bool:
        return self.block[layout.ENDING] != 0

    @property
    def to_move(self) -> int:
        """The seat that must decide, or -1 once the game is over."""
        return self.block[layout.TO_MOVE]

    @property
    def outcome(self) -> Outcome | None:
        if not self.is_over:
            return None
        program, scores = self.game.program, []
        if program.has_score:
            with running(self, drivers.looking) as runner:
                scores = [runner.call("score", seat) for seat in range(self.game.players)]
        ending = program.endings[self.block[layout.ENDING] - 1].name
        return Outcome(ending, views.seats_in(self.block[layout.WINNERS]), tuple(scores))

    def _legal_codes(self) -> list[int]:
        if self._broken is not None:
            if isinstance(self._broken, RuleFailure):
                raise self._broken
            raise Error("This game was interrupted in the middle of a move, and cannot go on.")
        if self._codes is None:
            self._moves = None
            with running(self, drivers.asking) as runner:
                count = 0 if self.is_over else runner.call("list_moves")
                self._codes = runner.read("moves", count)
        return self._codes

    def _legal_moves(self) -> list[Move]:
        codes = self._legal_codes()
        if self._moves is None:
            self._moves = self.game.notation.moves(codes)
        return self._moves

    def legal_moves(self) -> list[Move]:
        return self._legal_moves().copy()

    def _refusal(self, attempt: Attempt) -> tuple[int, IllegalMove]:
        """How far the attempt got, or 0 if it is legal; and what stopped it."""
        program, code, steps = self.game.program, attempt.code, attempt.steps
        if steps is not None and (block := picking.having_picked(program, self.block, code, steps)):
            finishing = Attempt(picking.done_after(program, code))
            return State(self.game, self.seed, block)._refusal(finishing)
        with running(self, drivers.asking) as runner:
            faces = range(program.layout.faces)
            runner.write("picked", [attempt.picked.count(face) for face in faces])
            stage = runner.call("why_not", attempt.code)
            told = [event_of(program, found) for found in split(program, runner.take_events())]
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
        codes = {attempt.code for attempt in attempts if attempt.steps is None}
        meant = [move for move in legal if move.code in codes] + [
            self.game.notation.whole(attempt)
            for attempt in attempts
            if attempt.steps is not None and not self._refusal(attempt)[0]
        ]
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
        if not isinstance(move, Move):
            if isinstance(move, str):
                return self.parse_move(move)
            raise UsageError(f"A move is a `Move` or its text, not {type(move).__name__}.")
        if move.steps is not None:
            return self.parse_move(move.text)
        codes = self._legal_codes()
        if move.code in codes:
            legal = self._legal_moves()[codes.index(move.code)]
            if legal.action == move.action:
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
        if legal.steps is not None:
            for step in steps_of(self, legal):
                self.apply(step)
            return
        self.history.append(Played(self.to_move, legal.text))
        advance(self, legal.code)

    @property
    def events(self) -> list[Event]:
        """Everything so far, in each of the wordings that different audiences were given."""
        return self.log.events(self.game.program)

    @property
    def question(self) -> str:
        """What the seat to move is being asked. Only it may know."""
        if self.is_over:
            return ""
        return questions.question(self.game.program, self.log, self.to_move, self._legal_codes())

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
        return views.read_view(self.game.program, self.game.rules, seat, look(self, viewer))

    def copy(self) -> State:
        twin = State(self.game, self.seed, self.block)
        twin.chance, twin._broken = self.chance, self._broken
        twin.is_from_start = self.is_from_start
        twin._codes, twin._moves = self._codes, self._moves
        twin.history = self.history.copy()
        twin.log = self.log.copy()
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
        world = State(self.game, seed, self.block)
        world.log = self.log.heard_by(self.game.program, self._seat(seat))
        with running(world, drivers.resampling) as runner:
            world._codes = runner.read("moves", runner.call("resample", seat, seed, MOST_TESTS))
            runner.save(world.block)
            runner.take_events()  # Worlds that were drawn and thrown away may have failed.
        return world

    def __repr__(self) -> str:
        where = "over" if self.is_over else f"{self.game.seat_names[self.to_move]} to move"
        return f"<State of {self.game.title!r}, {where}>"


# What the rest of the interpreter may do to a state, and its users may not.


def opening_block(game: Game, seed: int) -> array[int]:
    """The position before `play` has begun."""
    block = array("q", game.program.initial)
    block.frombytes(bytes(block.itemsize * (game.program.layout.block_size - len(block))))
    block[layout.RANDOM] = check_seed(seed)
    return block


def begin(game: Game, seed: int, chance: dictation.Dictate | None) -> State:
    state = State(game, seed, opening_block(game, seed))
    state.chance, state.is_from_start = chance, True
    advance(state, 0)
    return state


@contextmanager
def running(state: State, recipe: Recipe) -> Iterator[Runner]:
    """A runner that holds a copy of the state's block. If the rules fail, raises `RuleFailure`."""
    with state.game.engine.running(recipe, state.block) as runner:
        try:
            yield runner
        except Halted:
            raise _failure(state, runner.take_events()) from None


def _failure(state: State, emitted: list[int]) -> RuleFailure:
    last = last_of(state.game.program, emitted)
    return RuleFailure([failure_diagnostic(state.game.program, last)], state.seed, state)


def look(state: State, viewer: int) -> list[int]:
    """The integers of a view: see `kernel.view`."""
    with running(state, drivers.looking) as runner:
        runner.call("view", viewer)
        return runner.take_events()


def position_changed(state: State) -> None:
    """The block has been changed by hand, so the moves on offer must be listed again."""
    state._codes = None


def advance(state: State, code: int) -> int:
    """Run the flow on from a move that is known to be legal. Returns how many are on offer.

    Every move comes through here, so it makes one call into the engine and words nothing.
    """
    engine, program = state.game.engine, state.game.program
    runner = engine.borrow(drivers.playing, state.block)
    try:
        if state.chance is not None:
            runner.host = partial(dictation.overrule, program, runner, state.chance)
        try:
            count = runner.call("play", code, state.chance is not None)
        finally:
            runner.save(state.block)
            emitted = runner.take_events()
            state.log.add(emitted)
            if runner.read("chances")[0]:
                state.history += dictation.chances_in(program, emitted)
    except Halted:
        state._broken = _failure(state, emitted)
        raise state._broken from None
    except BaseException as error:
        state._broken = error
        raise
    state._codes, state._moves = runner.read("moves", count) if count >= 0 else None, None
    runner.host = None
    engine.give_back(drivers.playing, runner)
    return count


def attempts_at(state: State, text: str) -> list[Attempt]:
    """Each move that the text could mean here, legal or not."""
    program = state.game.program
    offered = program.choices[state.block[layout.CHOICE]]
    begun = picking.begun(program, state.block)
    return state.game.notation.attempts(text, offered, state.to_move, begun)


def steps_of(state: State, move: Move) -> Iterator[Move]:
    """The legal moves that make up a move: several, if it picks several things.

    Apply each before asking for the next.
    """
    if move.steps is None:
        yield move
        return
    program, made = state.game.program, state.block[layout.DECISIONS]
    first = [] if picking.begun(program, state.block) else [move.code]
    for code in (*first, *move.steps, picking.done_after(program, move.code)):
        if state.block[layout.DECISIONS] == made:  # It finishes by itself if nothing is left.
            yield next(step for step in state.legal_moves() if step.code == code)
