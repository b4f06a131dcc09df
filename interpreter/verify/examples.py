"""Running a file's examples.

An example starts the game, as far as its first decision, or carries on from another example. Its
steps then work on the paused game. It runs on the reference interpreter too: see `lockstep`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from attrs import evolve, frozen

from ...grammar.base.diagnostics import Diagnostic, FileError, UsageError, mistake
from ...grammar.base.source import Span, written
from ...grammar.base.words import capital, did_you_mean, listed
from ...grammar.loading.loader import Rulebook
from ...grammar.model.expressions import Expr
from ...grammar.model.rules import ExampleStep
from ...grammar.model.statements import Routine
from ...grammar.syntax import nodes as s
from ..api import events
from ..api.errors import ChanceMismatch, IllegalMove
from ..api.game import Game
from ..api.state import State, advance, position_changed, running
from ..core import layout
from ..core.program import Program
from ..kernel import cards
from ..kernel.knowledge import forget_everything
from ..kernel.zones import copies_in
from ..wasm import Driver, Export
from .given_chance import GivenChance
from .lockstep import Lockstep

SEED = 1
SKIP_LIMIT = 2000  # moves that `skip until` will make


@frozen
class ExampleResult:
    name: str
    span: Span
    failure: Diagnostic | None
    state: State | None  # where it ended, or failed


def _examples(rulebook: Rulebook) -> dict[str, s.Example]:
    return {node.name.text: node for node in rulebook.declarations if isinstance(node, s.Example)}


def _chain(examples: dict[str, s.Example], node: s.Example) -> list[s.Example]:
    """An example, after those that it carries on from."""
    chain = [node]
    while (after := chain[0].after) is not None:
        if after.text not in examples:
            hint = did_you_mean(after.text, examples)
            raise mistake(
                "unknown-name", after.span, f"There is no example called `{after.text}`.", hint
            )
        if any(examples[after.text] is earlier for earlier in chain):
            raise mistake("circular", after.span, "These examples each come after the other.")
        if chain[0].players or chain[0].options:
            message = "An example that comes after another keeps its players and options."
            raise mistake("syntax", chain[0].name.span, message, "Put `with` on the first one.")
        chain.insert(0, examples[after.text])
    return chain


class Runner:
    """Checks and lowers a rulebook once for each way that its examples set the game up."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.examples = _examples(rulebook)
        self._games: dict[object, Game] = {}

    def _setting(self, node: s.Example) -> tuple[int | None, tuple[tuple[str, str], ...]]:
        root = _chain(self.examples, node)[0]
        return root.players, tuple((name.text, written(value.span)) for name, value in root.options)

    def game(self, node: s.Example) -> Game:
        setting = players, options = self._setting(node)
        if setting not in self._games:
            alike = [
                name for name, other in self.examples.items() if self._setting(other) == setting
            ]
            try:
                self._games[setting] = Game(
                    self.rulebook, players, dict(options), with_examples=alike
                )
            except UsageError as error:
                raise mistake("bad-setting", node.name.span, str(error)) from None
        return self._games[setting]

    def run(self, node: s.Example) -> ExampleResult:
        game, failure = self.game(node), None
        both = Lockstep(game, SEED)
        try:
            for at, example in enumerate(_chain(self.examples, node)):
                _Stage(both).run(game.rules.examples[example.name.text], is_first=at == 0)
        except FileError as error:
            failure = error.diagnostics[0]
        return ExampleResult(node.name.text, node.name.span, failure, both.state)


def check_examples(rulebook: Rulebook) -> None:
    """Raise `FileError` for mistakes in how the examples are written, without running them."""
    runner = Runner(rulebook)
    for node in runner.examples.values():
        runner.game(node)


def run_examples(rulebook: Rulebook) -> Iterator[ExampleResult]:
    """Raises `FileError` if the file itself has mistakes."""
    runner = Runner(rulebook)
    return map(runner.run, runner.examples.values())


def inherited_that_hold(rulebook: Rulebook) -> set[str]:
    """The base game's examples show what a variant changed. They cannot fail it."""

    def holding(rules: Rulebook) -> set[str]:
        return {result.name for result in run_examples(rules) if result.failure is None}

    try:  # Together they are lowered once, and not once each.
        examples = (*rulebook.declarations, *rulebook.inherited)
        return holding(evolve(rulebook, declarations=examples)) if rulebook.inherited else set()
    except FileError:
        held = set()
        for example in rulebook.inherited:
            with suppress(FileError):  # It names something that the variant removed.
                held |= holding(rulebook.with_example(example))
        return held


def example_state(rulebook: Rulebook, name: str) -> State:
    """The position at the end of an example, with no history, ready to be played on from."""
    inherited = {node.name.text: node for node in rulebook.inherited}
    if name in inherited and name not in _examples(rulebook):
        rulebook = rulebook.with_example(inherited[name])
    runner = Runner(rulebook)
    if name not in runner.examples:
        known = [*runner.examples, *inherited]
        choices = "There are:\n" + "\n".join(f"  {title}" for title in known) if known else ""
        hint = did_you_mean(name, known) or choices
        raise UsageError(f"This game has no example called `{name}`. {hint}".strip())
    result = runner.run(runner.examples[name])
    if result.failure or not result.state:
        raise FileError([result.failure] if result.failure else [])
    return State(result.state.game, SEED, result.state.block)


def _failed(span: Span, message: str, happened: str = "") -> FileError:
    return mistake("example-failed", span, message, happened)


def _staging(program: Program) -> Driver:
    functions: list[Callable[..., int | None]] = [
        cards.move_card,
        cards.move_zone,
        copies_in,
        forget_everything,
    ]
    exports = {function.__name__: Export(function, is_brief=True) for function in functions}
    return Driver(exports | {name: Export(name, is_brief=True) for name in program.probes.values()})


class _Stage:
    def __init__(self, both: Lockstep) -> None:
        self.both, self.state = both, both.state
        self.program = both.game.program
        self._given: set[int] = set()
        self._chance = GivenChance()

    def run(self, steps: Sequence[ExampleStep], *, is_first: bool) -> None:
        """Chance that is given before any other step is in time for the set-up."""
        early = list(takewhile(lambda step: isinstance(step.node, s.GivenChance), steps))
        try:
            for step in early:
                self._take(step)
            if is_first:
                self.both.start()
            for step in steps[len(early) :]:
                self._take(step)
        except ChanceMismatch as mismatch:
            assert self._chance.last is not None
            raise _failed(self._chance.last.span, str(mismatch)) from None
        self.state.chance = None
        self._chance.check_used()

    @property
    def _player(self) -> int:
        return self.state.block[layout.TURN] if self.state.is_over else self.state.to_move

    def _probe(self, value: Expr, *, in_words: bool = False) -> list[int]:
        with running(self.state, _staging) as runner:
            runner.call(self.program.probes[value], self._player, in_words)
            return runner.take_events()

    def _holds(self, test: Expr) -> bool:
        (found,) = self._probe(test)
        self.both.compare_value(f"`{written(test.span)}`", test, self._player, found)
        return bool(found)

    def _evidence(self, values: Sequence[Expr]) -> str:
        found = []
        for value in values:
            told = next(events.split(self.program, self._probe(value, in_words=True)))
            found.append(f"`{written(value.span)}` is {events.text_of(self.program, told)}")
        return f"In fact {listed(dict.fromkeys(found))}." if found else ""

    def _take(self, step: ExampleStep) -> None:
        state, node = self.state, step.node
        state.chance = self._chance if self._chance.waiting else None
        match node:
            case s.GivenChance():
                self._chance.add(node)
                state.chance = self._chance
            case s.Given():
                give = partial(self.both.reference.give, step, self._given)
                self.both.change(partial(self._give, node, step.values), give)
            case s.Do(moves) | s.Allow(moves):
                for move in moves:
                    self.both.legal_moves()
                    if refusal := state.why_not(move.text):
                        who = (
                            "" if state.is_over else f" for {state.game.seat_names[state.to_move]}"
                        )
                        raise _failed(
                            move.span, f"This move should be legal{who}, but is not.", str(refusal)
                        )
                    if isinstance(node, s.Do):
                        self.both.apply(state.parse_move(move.text))
            case s.Refuse():
                self.both.legal_moves()
                self._refuse(node, state.why_not(node.move.text))
            case s.Skip():
                for _ in range(SKIP_LIMIT):
                    if self._holds(step.values[0]):
                        return
                    if not state.is_over:
                        self.both.apply(self.both.legal_moves()[0])
                raise _failed(
                    node.until.span, "Making the first legal move each time never gets here."
                )
            case s.Expect(test):
                if not self._holds(step.values[0]):
                    raise _failed(
                        test.span,
                        "This was expected, but is not so.",
                        self._evidence(step.values[1:]),
                    )
            case s.ExpectMoves(count):
                legal = [move.text for move in self.both.legal_moves()]
                if len(legal) != count:
                    shown = "; ".join(legal[:30]) + ("; ..." if len(legal) > 30 else "")
                    raise _failed(
                        node.span,
                        f"{count} moves were expected, but there are {len(legal)}.",
                        shown,
                    )
            case s.ExpectEnding():
                self._expect_ending(node, step.values)
            case _:
                assert step.routine is not None
                interrupt = partial(self.both.reference.interrupt, step.routine)
                self.both.change(partial(self._run, step.routine, node.span), interrupt)

    def _refuse(self, node: s.Refuse, refusal: IllegalMove | None) -> None:
        if refusal is None:
            raise _failed(node.move.span, "This move should be refused, but it is legal.")
        if refusal.span is None and not self.state.is_over:
            raise _failed(
                node.move.span, "This move should be refused, but was not understood.", str(refusal)
            )
        if node.rule and refusal.rule != node.rule.text:
            message = (
                f"This move should be refused by `{node.rule.text}`, but the reason is another."
            )
            raise _failed(node.move.span, message, str(refusal))

    def _expect_ending(self, node: s.ExpectEnding, values: Sequence[Expr]) -> None:
        outcome, names = self.state.outcome, self.state.game.seat_names
        expected = f"The game should have ended by `{node.ending.text}`"
        if outcome is None:
            raise _failed(node.span, f"{expected}, but it goes on.")
        if outcome.ending != node.ending.text:
            raise _failed(node.span, f"{expected}, but it ended by `{outcome.ending}`.")
        if values and (winners := tuple(self._probe(values[0]))) != outcome.winners:
            wanted, got = (
                listed(names[i] for i in seats) or "nobody" for seats in (winners, outcome.winners)
            )
            raise _failed(node.span, capital(f"{wanted} should have won, but {got} did."))

    def _give(self, node: s.Given, values: Sequence[Expr]) -> None:
        """Cards come from the box, or else are swapped out of a zone that has not been given."""
        (zone,), *wanted = map(self._probe, values)
        self._given.add(zone)
        g = self.program.layout
        with running(self.state, _staging) as runner:

            def held(place: int, face: int) -> int:
                return runner.call("copies_in", place, face)

            displaced = [face for face in range(g.faces) for _ in range(held(zone, face))]
            robbed = []
            runner.call("move_zone", zone, layout.BOX, 0, 0)
            for faces, card in zip(wanted, node.cards, strict=False):
                sources = (place for place in range(g.zones) if place not in self._given)
                found = [(place, face) for place in sources for face in faces if held(place, face)]
                if not found:
                    raise _failed(card.span, "There is no copy of this card left to give.")
                source, face = found[0]
                runner.call("move_card", face, source, -1, zone, 1, 0, 0)
                if source != layout.BOX:
                    robbed.append(source)
                elif face in displaced:
                    displaced.remove(face)
            for place, face in zip(robbed, displaced, strict=False):
                runner.call("move_card", face, layout.BOX, -1, place, 0, 0, 0)
            runner.call("forget_everything")
            runner.save(self.state.block)
        position_changed(self.state)

    def _run(self, routine: Routine, span: Span) -> None:
        """Run a statement beside the paused flow, which is then put back as it was."""
        state, block, flow = self.state, self.state.block, self.program.flow
        if state.is_over:
            raise _failed(span, "The game is over, so this cannot be done.")
        resume, paused = block[layout.RESUME], block[flow.start : flow.stop]
        block[layout.RESUME] = self.program.entries[routine]
        if advance(state, 0) > 0:
            hint = "Set the position up with `given`, and reach the decision with `do`."
            raise _failed(
                span, "This comes to a decision, while the game is waiting for another.", hint
            )
        block[layout.RESUME], block[flow.start : flow.stop] = resume, paused
