"""Playing one game on the compiled engine and on the reference interpreter at once.

At every decision they must agree on who is to move, the legal moves, the position, the scores, who
has been told what, and any failure or result. Chance is decided by the engine, and the reference
only checks that each outcome was possible.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product, tee
from typing import Any, TypeVar

from ...grammar.base.diagnostics import Diagnostic, FileError
from ...grammar.model.expressions import Expr
from ...grammar.model.strategies import Strategy
from ..api.errors import RuleFailure, failure_diagnostic
from ..api.events import Emitted, last_of, split
from ..api.game import Game
from ..api.moves import Move
from ..api.state import State, advance, opening_block, steps_of
from ..bots.search_state import bot_fields
from ..bots.strategies import preferred
from ..core.program import DEPTH_LIMIT, Program
from ..kernel.events import DREW, ROLLED, SHUFFLED
from ..kernel.machine import Halted
from ..reference.effort import PATIENCE, GaveUp
from ..reference.game import ReferenceGame
from ..reference.scope import Failure
from ..reference.scope import Move as ReferenceMove
from ..reference.table import Counter, Zone
from ..wasm import Driver, Export
from .accounts import Accounts, Pair

T = TypeVar("T")

# The engine has limits that are no part of the language. It may stop at one of these only if the
# reference has found the going hard too.
WORK_LIMITS = ("endless-loop", "too-many-moves")
_HARD_GOING = 2_000
_DEEP = DEPTH_LIMIT // 2  # The engine also counts following a card, and the hooks of a turn.
_ALWAYS_ALLOWED = ("too-large", "endless-game")
# Where several parts of one rule would fail, the language does not say which is reported.
_OF_EXPRESSIONS = {"nothing-there", "out-of-range"}
_LONGEST_SHOWN = 300


class Disagreement(FileError):
    """A bug in nightdsl."""

    def __init__(self, game: Game, pair: Pair) -> None:
        compiled, reference = (str(each)[:_LONGEST_SHOWN] for each in pair[1:])
        hint = (
            "This is a bug in nightdsl, and no mistake of yours. Until it is mended, do not trust"
            " results for this game.\n"
            "Please report it, with your files. The same command will repeat it.\n"
            f"The compiled engine has: {compiled}\nThe reference interpreter has: {reference}"
        )
        message = f"nightdsl has two ways of running a game, and they disagree about {pair.what}."
        super().__init__([Diagnostic("engines-disagree", game.rules.flow.play.span, message, hint)])
        self.pair = pair


def _silent(program: Program) -> Driver:
    """As bots and playtests run the rules: with no narration, which makes it other code."""
    names = "advance", "score", "hint", "measure"
    exports = {name: Export(name, is_brief=True) for name in names}
    if len(program.strategy_lines) > 1:
        exports["preferred"] = Export(preferred, is_brief=True)
    return Driver(exports, bot_fields(program, 1))


class Lockstep:
    """Each step raises `Disagreement`, or `RuleFailure` if the two agree that the rules fail."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.state = game, State(game, seed, opening_block(game, seed))
        self.accounts = Accounts(game.rules, game.program)
        self._outcomes: Iterator[Emitted] = iter(())
        self._moves: list[ReferenceMove] | None = None
        self.reference = ReferenceGame(game.rules, self)
        self.is_following = True  # until one of them reaches a limit
        self.decisions = 0  # how many have been compared
        self.work = 0  # the steps that the reference has taken
        # The first failure of each strategy and measure. These are no part of the game.
        self.side_failures: dict[str, Diagnostic] = {}
        self._preferred: list[int] = []
        self.fails_elsewhere = False  # Both failed, but at different parts of a rule.

    def start(self) -> None:
        self._compare_silent(0, partial(advance, self.state, 0), self.reference.start)

    def legal_moves(self) -> list[Move]:
        if self._moves is None:
            self._step(lambda: None, lambda: None, lists_moves=True)
        return self.state.legal_moves()

    def apply(self, move: Move) -> None:
        for step in steps_of(self.state, move):
            self._apply_step(step)

    def _apply_step(self, move: Move) -> None:
        self.legal_moves()
        meant, moves = self.accounts.engine_move(move.code), self._moves or []

        def in_reference() -> None:
            self.reference.apply(next(x for x in moves if self.accounts.reference_move(x) == meant))

        self._compare_silent(move.code, partial(self.state.apply, move), in_reference)

    def change(self, in_engine: Callable[[], object], in_reference: Callable[[], None]) -> None:
        """Change the position by hand. It may be half set up, so the moves are not listed yet."""
        self._step(in_engine, in_reference, lists_moves=False)

    def _compare_silent(
        self, code: int, in_engine: Callable[[], object], in_reference: Callable[[], None]
    ) -> None:
        if self.state.chance is not None:  # The silent build cannot be dictated to.
            self._step(in_engine, in_reference, lists_moves=True)
            return
        silent, size = self.state.block[:], self.game.program.layout.rules_size
        found = self._silently(silent, "advance", code)
        try:
            self._step(in_engine, in_reference, lists_moves=True)
        except RuleFailure as failure:
            if self.is_following:
                self._agree([Pair("a failure without narration", found, failure.diagnostics[0])])
            raise
        if self.is_following:
            self._agree([Pair("a game without narration", silent[:size], self.state.block[:size])])

    def _silently(self, block: array[int], name: str, *arguments: int) -> int | Diagnostic:
        with self.game.engine.running(_silent, block) as runner:
            try:
                result = runner.call(name, *arguments)
                self._preferred = runner.read("moves", result) if name == "preferred" else []
                return result
            except Halted:
                last = last_of(self.game.program, runner.take_events())
                return failure_diagnostic(self.game.program, last)
            finally:
                runner.save(block)

    def _step(
        self,
        in_engine: Callable[[], object],
        in_reference: Callable[[], None],
        *,
        lists_moves: bool,
    ) -> None:
        """Do the same thing to both, and compare them."""
        steps, error, codes = len(self.state.log.steps), None, []
        try:
            in_engine()
            codes = [move.code for move in self.state.legal_moves()] if lists_moves else []
        except RuleFailure as failure:
            error = failure

        def play_on() -> None:
            self.reference.table.notices.clear()
            in_reference()
            self._moves = self.reference.legal_moves() if lists_moves else None

        if self.is_following:
            emitted = self.state.log.steps[steps:]
            # Decoded lazily, since an endless loop emits far more than the reference will follow.
            events, again = tee(x for each in emitted for x in split(self.game.program, each))
            self._outcomes = (event for event in again if event.template.kind == "chance")
            self._attempt(play_on, error.diagnostics[0] if error else None)
            if self.is_following:
                self._agree(self.accounts.tellings(list(events), self.reference.table.notices))
                self._agree([Pair("how often chance decides", len(list(self._outcomes)), 0)])
            if self.is_following and not error:
                self._compare_position(codes)
        if error:
            raise error

    def _compare_position(self, codes: Sequence[int]) -> None:
        self._agree(self.accounts.position(self.state.block, self.reference))
        self._agree([self.accounts.moves(codes, self._moves or [])])
        self.decisions += 1
        standings = {"score": self.game.rules.score, "hint": self.game.rules.hint}
        for (name, standing), seat in product(standings.items(), range(self.game.players)):
            if standing is not None:
                found = self._silently(self.state.block[:], name, seat)
                self.compare_value(f"the {name}", standing, seat, found)
        for number, seat in product(range(len(self.game.rules.measures)), range(self.game.players)):
            self._compare_measure(number, seat)
        for number, strategy in enumerate(self.game.rules.strategies if codes else ()):
            if self.is_following:
                self._compare_strategy(number, strategy)

    def _compare_measure(self, number: int, seat: int) -> None:
        measure = self.game.rules.measures[number]
        if measure.when or self.state.is_over:
            for index, part in enumerate((measure.when, measure.value), 2 * number):
                found = self._silently(self.state.block[:], "measure", index, seat)
                if part:
                    self.compare_value(f"the measure `{measure.name}`", part, seat, found)
                if isinstance(found, Diagnostic):
                    self.side_failures.setdefault(f"measure {measure.name}", found)
                if found != 1:
                    return

    def _compare_strategy(self, number: int, strategy: Strategy) -> None:
        found = self._silently(self.state.block[:], "preferred", number)
        failure = found if isinstance(found, Diagnostic) else None
        moves = self._attempt(partial(self.reference.preferred_moves, strategy), failure)
        if failure:
            self.side_failures.setdefault(strategy.name, failure)
        elif self.is_following:
            pair = self.accounts.moves(self._preferred, moves or [])
            self._agree([pair._replace(what=f"the moves that `{strategy.name}` prefers")])

    def compare_value(self, what: str, node: Expr, player: int, found: Any) -> None:
        """`found` is what the engine makes of it, or else the diagnostic of its failure."""
        failure = found if isinstance(found, Diagnostic) else None
        if self.is_following:
            value = self._attempt(partial(self.reference.value, node, player), failure)
            if self.is_following and not failure:
                self._agree([Pair(what, found, self.accounts.from_reference(value))])

    def _attempt(self, in_reference: Callable[[], T], failure: Diagnostic | None) -> T | None:
        """The reference must fail if, and only if, the engine has."""
        effort, result, own = self.reference.effort, None, None
        is_at_limit = failure is not None and failure.name in WORK_LIMITS
        if failure and failure.name in _ALWAYS_ALLOWED:
            self.is_following = False
            return None
        effort.restart(_HARD_GOING if is_at_limit else PATIENCE)
        try:
            result = in_reference()
        except Failure as error:
            own = error
        except GaveUp:
            self.is_following = False
        except Disagreement:  # over chance, of which an engine that has stopped has no more
            if not (is_at_limit and effort.deepest >= _DEEP):
                raise
        self.work += effort.steps
        self.is_following &= not (is_at_limit and effort.deepest >= _DEEP)
        ours, theirs = (each and (each.name, str(each.span)) for each in (failure, own))
        if failure and own and ours != theirs and {failure.name, own.name} <= _OF_EXPRESSIONS:
            self.fails_elsewhere = True
        elif self.is_following:
            self._agree([Pair("whether the rules fail", ours, theirs)])
        return result

    def _agree(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            if pair.compiled != pair.reference:
                raise Disagreement(self.game, pair)

    # Chance, for the reference

    def _outcome(self, template: int, subject: Zone | Counter) -> Sequence[int]:
        event = next(self._outcomes, None)
        wanted = template, self.accounts.from_reference(subject)
        self._agree(
            [Pair("what chance decides", event and (event.number, event.slots[0][0]), wanted)]
        )
        assert event is not None
        return event.slots[1]

    def shuffle(self, pile: Zone) -> list[int]:
        faces = list(self._outcome(SHUFFLED, pile))[::-1]
        self._agree([Pair("the cards that are shuffled", sorted(faces), sorted(pile.faces))])
        return faces

    def draw(self, zone: Zone, faces: Sequence[int]) -> int:
        (face,) = self._outcome(DREW, zone)
        self._agree([Pair("whether a card can be drawn", True, face in faces)])
        return face

    def roll(self, counter: Counter, values: Sequence[T]) -> T:
        (number,) = self._outcome(ROLLED, counter)
        names = self.game.program.values[self.accounts.from_reference(counter)].names
        value: T = self.accounts.from_engine(names, number)
        self._agree([Pair("whether a value can be rolled", True, value in values)])
        return value
