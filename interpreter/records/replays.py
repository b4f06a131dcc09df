"""Playing a record again, under its own rules or others, and finding where they first disagree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from ...grammar.base.diagnostics import Diagnostic, FileError, UsageError, mistake
from ...grammar.base.words import listed
from ...grammar.loading.loader import Rulebook, load_bundle
from ..api.dictation import with_on_top
from ..api.errors import ChanceMismatch, IllegalMove, RuleFailure
from ..api.events import Chance
from ..api.game import Game
from ..api.moves import words_of
from ..api.state import Outcome, Played, State
from ..core.bits import wrap
from ..core.layout import RANDOM
from ..verify.examples import example_state
from .writer import Record, Step, record_of

Kind: TypeAlias = Literal["refused", "seat", "chance", "ending", "failure"]

_OWN_BOTS = re.compile(r"(?:(?:random|search:[1-9][0-9]{0,4})(?:,|$))+")
_OWN_RULES = (
    "These are the record's own rules. Unless it has been edited, it was made by an earlier "
    "nightdsl that ran them wrongly."
)


@frozen
class Difference:
    """The first point at which rules and a record part. `move` counts from 1, and 0 is set-up."""

    kind: Kind
    move: int
    step: int  # how many of the record's steps came before it
    diagnostic: Diagnostic


class Disagreement(FileError):
    def __init__(self, difference: Difference) -> None:
        super().__init__([difference.diagnostic])
        self.difference = difference


def game_for(
    record: Record, rulebook: Rulebook | None = None, options: Mapping[str, str] | None = None
) -> Game:
    """The record's own game, or its players and options under another rulebook.

    `options` are on top of the record's.
    """
    if record.example is not None and options:
        raise UsageError("This record starts from an example, which sets the options itself.")
    try:
        rules = rulebook or load_bundle(record.bundle)
        if record.example is not None:
            return example_state(rules, record.example).game
        return Game(rules, record.players, {**record.options, **(options or {})})
    except FileError as error:
        if rulebook is not None:
            raise
        # Or the designer would look for the mistake in their own file of the same name.
        note = f"This is in the copy of the rules inside {_name(record)}, which may be damaged."
        noted = [evolve(each, hint=f"{each.hint}\n{note}".strip()) for each in error.diagnostics]
        raise FileError(noted) from None
    except UsageError as error:
        if options:
            raise
        # The command line was right, and it is the record that asks for what there is not.
        raise mistake(
            "record-does-not-fit", None, f"These rules do not fit {_name(record)}. {error}"
        ) from None


def restore(record: Record, game: Game | None = None) -> State:
    """The position at the record's end, ready to play on. Raises `Disagreement`."""
    *_, state = replay(record, game)
    return state


def replay(record: Record, game: Game | None = None) -> Iterator[State]:
    """One state, yielded after set-up and again after each move. Raises `Disagreement`."""
    return _Replay(record, game or game_for(record)).states()


def first_difference(record: Record, game: Game) -> Difference | None:
    try:
        restore(record, game)
    except Disagreement as disagreement:
        return disagreement.difference
    return None


def restacked(record: Record, game: Game) -> Record:
    """Where the rules now shuffle other cards, those that both have keep the record's order."""
    lenient = _Replay(record, game, restacks=True)
    with suppress(Disagreement):
        for _ in lenient.states():
            pass
    return evolve(record, steps=tuple(lenient.steps))


def is_by_own_rules(record: Record, game: Game) -> bool:
    return game.rulebook.bundle == record.bundle and game.options == dict(record.options)


def is_of_another_game(record: Record, game: Game) -> bool:
    """Variants do not count. Their titles follow the game's, as in "Hearts (Short game)"."""
    return record.title.partition(" (")[0] != game.title.partition(" (")[0]


def agreed_part(record: Record, game: Game, difference: Difference) -> Record:
    """The record as far as a difference. Raises `Disagreement` if not even set-up works."""
    steps = record.steps[: difference.step]
    if difference.kind == "failure":  # The last move led to it.
        moves = [index for index, step in enumerate(steps) if isinstance(step, Played)]
        if not moves:
            raise Disagreement(difference)
        steps = steps[: moves[-1]]
    chances = (step for step in steps if isinstance(step, Chance))
    try:
        state = _start(record, game, lambda natural: next(chances, natural))
        for step in steps:
            if isinstance(step, Played):
                state.apply(step.text)
    except RuleFailure:
        raise Disagreement(difference) from None
    agreed = record_of(state, bots=record.bots, example=record.example, table=record.table)
    return evolve(agreed, seed=record.seed)


def rerecord(record: Record, game: Game, difference: Difference) -> tuple[Record, int]:
    """As much of the record as other rules allow, and how many of its moves that is.

    From the difference on, chance falls as the seed has it, and the moves are kept until one
    cannot be made. Bots then finish the game, if it was finished.
    """
    from ..bots import make_bots

    if is_of_another_game(record, game):  # None of its moves would be kept, so it would be lost.
        message = f"{_name(record)} is a record of {record.title}, so it was left as it is."
        hint = "Keep it in another folder. If you have renamed the game, edit its `game:` line."
        raise mistake("record-does-not-fit", None, message, hint)
    agreed = (step for step in record.steps[: difference.step] if isinstance(step, Chance))
    state = _start(record, game, lambda natural: next(agreed, natural))
    kept = 0
    for step in record.steps:
        if isinstance(step, Played):
            if state.is_over or state.to_move != step.seat or state.why_not(step.text):
                break
            state.apply(step.text)
            kept += 1
    # A record may be a stranger's, so only `random` and `search:N` are taken from it. Other bots
    # could be programs to run, or need training.
    spec = record.bots if _OWN_BOTS.fullmatch(record.bots or "") else None
    if record.result is not None:
        bots = make_bots(spec or "random", game, record.seed)
        while not state.is_over:
            state.apply(bots[state.to_move].choose(state))
    save = record.generator is not None
    new = record_of(state, bots=spec, example=record.example, table=record.table, save=save)
    return evolve(new, seed=record.seed), kept


def _name(record: Record) -> str:
    return record.spans[0].source.name if record.spans else "the record"


def _start(record: Record, game: Game, chance: Callable[[Chance], Chance]) -> State:
    if record.example is None:
        return game.start(record.seed, chance=chance)
    state = example_state(game.rulebook, record.example)
    state.chance = chance
    return state


class _Replay:
    def __init__(self, record: Record, game: Game, *, restacks: bool = False) -> None:
        self.steps = list(record.steps)
        self._restacks = restacks
        self._record = record
        self._game = game
        self._step = 0
        self._move = 0

    def states(self) -> Iterator[State]:
        try:
            yield from self._states()
        except Disagreement as disagreement:
            difference, found = disagreement.difference, disagreement.difference.diagnostic
            if not is_by_own_rules(self._record, self._game):
                raise
            noted = evolve(found, hint=f"{found.hint}\n{_OWN_RULES}".strip())
            raise Disagreement(evolve(difference, diagnostic=noted)) from None

    def _states(self) -> Iterator[State]:
        try:
            state = _start(self._record, self._game, self._chance)
            yield state
            while (step := self._next()) is not None:
                self._play(state, step)
                yield state
        except ChanceMismatch as mismatch:
            self._step -= 1
            what = f"the record {_describe(self._record.steps[self._step])} in a way"
            raise self._differs("chance", f"{what} that the rules cannot.", str(mismatch)) from None
        except RuleFailure as failure:
            cause = failure.diagnostics[0]
            message = f"{self._when()}, the rules fail. {cause.message}"
            difference = Difference(
                "failure", self._move, self._step, evolve(cause, message=message)
            )
            raise Disagreement(difference) from None
        self._compare_results(state)
        state.chance = None
        if self._record.generator is not None:
            state.block[RANDOM] = wrap(self._record.generator)

    def _next(self) -> Step | None:
        steps = self._record.steps
        return steps[self._step] if self._step < len(steps) else None

    def _play(self, state: State, step: Step) -> None:
        names = self._game.seat_names
        if result := state.outcome:
            what = f"the rules end the game: {self._words(result)}. The record goes on."
            raise self._differs("ending", what)
        if isinstance(step, Chance):
            what = (
                f"the record {_describe(step)}, but the rules ask {names[state.to_move]} to move."
            )
            raise self._differs("chance", what)
        self._move += 1
        if step.seat != state.to_move:
            what = f"the rules ask {names[state.to_move]} to move, not {self._seat(step.seat)}."
            raise self._differs("seat", what)
        try:
            move = state.parse_move(step.text)
        except IllegalMove as refusal:
            what = f"the rules refuse {names[step.seat]}'s `{step.text}`. {refusal.sentence}"
            raise self._differs("refused", what, refusal=refusal) from None
        self._step += 1
        state.apply(move)

    def _chance(self, natural: Chance) -> Chance:
        step = self._next()
        if step is None and self._record.result is None:
            return natural
        ours = f"the rules {natural.kind} {_subject(natural)}"
        if not isinstance(step, Chance):
            raise self._differs("chance", f"{ours}, but the record does not.")
        if (step.kind, step.subject) != (natural.kind, natural.subject):
            raise self._differs("chance", f"{ours}, but the record {_describe(step)}.")
        if step.kind != "roll":
            step = evolve(step, values=tuple(map(self._as_now_spelt, step.values)))
        if step.kind == "shuffle" and self._restacks:
            self.steps[self._step] = step = with_on_top(step.values, natural)
        if step.kind == "shuffle" and Counter(step.values) != Counter(natural.values):
            hint = _compare_cards(Counter(step.values), Counter(natural.values))
            raise self._differs("chance", f"{ours}, but with other cards in it.", hint)
        self._step += 1
        return step

    def _as_now_spelt(self, card: str) -> str:
        """In release 0.1.0, a card that a sheet's first column named had `_` for each space."""
        if "_" not in card:
            return card
        names = self._game.program.names["card_key"].values()
        return (
            card
            if card in names
            else next((x for x in names if words_of(x) == words_of(card)), card)
        )

    def _compare_results(self, state: State) -> None:
        recorded, result = self._record.result, state.outcome
        if recorded == result:
            return
        ours = f"end the game: {self._words(result)}" if result else "go on"
        theirs = f"ends: {self._words(recorded)}" if recorded else "is unfinished"
        raise self._differs("ending", f"the rules {ours}.", f"The record {theirs}.")

    def _words(self, result: Outcome) -> str:
        winners = listed(map(self._seat, result.winners)) or "nobody"
        scores = f", with scores of {listed(map(str, result.scores))}" if result.scores else ""
        return f"{winners} win{'s' * (len(result.winners) < 2)} by `{result.ending}`{scores}"

    def _seat(self, seat: int) -> str:
        names = self._game.seat_names
        return names[seat] if seat < len(names) else f"seat {seat + 1}"

    def _when(self, word: str = "After") -> str:
        return f"{word} move {self._move}" if self._move else "Before the first move"

    def _differs(
        self, kind: Kind, what: str, hint: str = "", refusal: IllegalMove | None = None
    ) -> Disagreement:
        spans = self._record.spans
        span = spans[self._step] if spans else None
        message = f"{self._when('At' if kind in ('refused', 'seat') else 'After')}, {what}"
        also = ((refusal.span, "The rule is here:"),) if refusal and refusal.span else ()
        diagnostic = Diagnostic("rules-disagree", span, message, hint, also=also)
        return Disagreement(Difference(kind, self._move, self._step, diagnostic))


def _subject(chance: Chance) -> str:
    return f"{'at random from ' * (chance.kind == 'draw')}`{chance.subject}`"


def _describe(step: Step) -> str:
    return f"{step.kind}s {_subject(step)}" if isinstance(step, Chance) else f"has `{step.text}`"


def _compare_cards(recorded: Counter[str], ours: Counter[str]) -> str:
    names = [name for name in {**ours, **recorded} if recorded[name] != ours[name]]
    shown = names if len(names) <= 5 else names[:4]
    counts = [f"{ours[name]} of `{name}` (the record has {recorded[name]})" for name in shown]
    others = [f"{len(names) - 4} more differences"] if len(names) > 5 else []
    return f"The rules have {listed(counts + others)}."
