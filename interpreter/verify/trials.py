"""Finding design faults: checking a rulebook at every player count, and playing it briefly.

Trials run on the compiled engine, whose random bots choose as `nightdsl run`'s do. So each fault
comes with a seed that shows it. A few of the games are played again beside the reference
interpreter, in case these very rules have been compiled wrongly.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from ...grammar.base.diagnostics import Diagnostic, FileError
from ...grammar.checker.settings import SEAT_LIMIT
from ...grammar.loading.loader import Rulebook
from ...grammar.syntax import nodes as syntax
from ..api.errors import RuleFailure, failure_diagnostic
from ..api.events import last_of
from ..api.game import Game
from ..bots import make_bots
from ..bots.choosing import random_move, start_game
from ..bots.search_state import SearchState, bot_fields
from ..core.layout import DECISIONS
from ..core.program import Program
from ..kernel.machine import Halted
from ..wasm import Array, Driver, Export
from .examples import check_examples
from .lockstep import WORK_LIMITS, Disagreement, Lockstep

TRIAL_BOTS = "random"
# Work is counted in moves and never in seconds, so that every machine finds the same faults.
GAMES = 1000
MOVES = 100_000  # At each player count, no new game starts once this many moves have been made.
_LIMIT_COST = 5_000  # in moves, since running into a limit takes far longer than one
MOVES_LISTED = 8
# Of the games at each player count, this many are played on the reference too, and so is the
# shortest way into each fault. Each is followed until the reference has taken this many steps.
GAMES_COMPARED = 3
STEPS_COMPARED = 10_000
_MOVES_COMPARED = 300
_NO_BOUND = 2**62


@frozen
class Repeat:
    """A game of random bots that runs into a fault."""

    players: int
    seed: int
    length: int
    moves: tuple[str, ...]  # Only if there are few.


@frozen
class Fault:
    diagnostic: Diagnostic
    players: tuple[int, ...]  # every count at which it was found
    repeat: Repeat | None = None  # the shortest, if it was found by playing
    games: int = 0  # how many of those played ran into it


@frozen
class Findings:
    players: tuple[int, ...]
    faults: tuple[Fault, ...]
    games: int = 0  # how many were played
    played_at: tuple[int, ...] = ()  # the counts at which they were


def player_counts(rulebook: Rulebook) -> tuple[int, ...]:
    """The counts that the rulebook allows. Raises `FileError` if the checker cannot tell."""
    declared = [each for each in rulebook.declarations if isinstance(each, syntax.Players)]
    if len(declared) != 1 or not 0 < declared[0].least <= declared[0].most <= SEAT_LIMIT:
        return (Game(rulebook).players,)  # The checker says what is wrong.
    return tuple(range(declared[0].least, declared[0].most + 1))


def find_faults(
    rulebook: Rulebook,
    players: int | None = None,
    options: Mapping[str, str] | None = None,
    games: int | None = None,
) -> Findings:
    """`games` is how many to play at each count; by default, as many as are quick."""
    counts = player_counts(rulebook) if players is None else (players,)
    faults: list[Fault] = []
    played: Counter[int] = Counter()
    is_sound = True
    for count in counts:
        try:
            game = Game(rulebook, count, options)
        except FileError as error:
            faults += [Fault(diagnostic, (count,)) for diagnostic in error.diagnostics]
            is_sound = False
            continue
        faults += [Fault(warning, (count,)) for warning in game.rules.warnings]
        played[count], failures = _try(game, games)
        seeds = [*range(1, min(GAMES_COMPARED, played[count]) + 1)]
        seeds += [fault.repeat.seed for fault in failures if fault.repeat]
        faults += _disagreements(game, seeds) + failures
    if is_sound:  # Otherwise every example would repeat the rules' own mistakes.
        try:
            check_examples(rulebook)
        except FileError as error:
            faults += [Fault(diagnostic, counts) for diagnostic in error.diagnostics]
    played_at = tuple(count for count in counts if played[count])
    return Findings(counts, _merged(faults), played.total(), played_at)


class _Trials(SearchState):
    tally: list[int]  # games begun, and moves made


def _play(g: _Trials, games: int, moves: int) -> int:
    """Compiled. Game N has seed N. A failure leaves at once, and the next call carries on."""
    while g.tally[0] < games and g.tally[1] < moves:
        g.tally[0] += 1
        count = start_game(g, g.tally[0])
        while count:
            g.emitted[0] = 0
            g.tally[1] += 1
            count = g.advance(random_move(g, count))
    return 0


def _trying(program: Program) -> Driver:
    # Narrating, because a sentence can fail too, as by naming the top card of an empty pile.
    exports = {"play": Export(_play, {"narrating"})}
    return Driver(exports, {**bot_fields(program, 1), "tally": Array(2)})


def _try(game: Game, games: int | None) -> tuple[int, list[Fault]]:
    """How many games were played, and the shortest way into each failure."""
    if games == 0:
        return 0, []
    program, runner = game.program, game.engine.new_runner(_trying)
    bounds = (GAMES, MOVES) if games is None else (min(games, _NO_BOUND), _NO_BOUND)
    shortest: dict[int, tuple[int, int, Diagnostic]] = {}
    times: Counter[int] = Counter()
    while True:
        try:
            runner.call("play", *bounds)
            break
        except Halted:
            last = last_of(program, runner.take_events())
            length, seed = runner.read("state", 1, DECISIONS)[0], runner.read("tally")[0]
            times[last.number] += 1
            if last.template.name in WORK_LIMITS:
                runner.write("tally", [runner.read("tally")[1] + _LIMIT_COST], 1)
            if last.number not in shortest or length < shortest[last.number][0]:
                shortest[last.number] = length, seed, failure_diagnostic(program, last)
    faults = []
    for number, (length, seed, diagnostic) in shortest.items():
        repeat = Repeat(game.players, seed, length, _moves(game, seed, length))
        faults.append(Fault(diagnostic, (game.players,), repeat, times[number]))
    return runner.read("tally")[0], faults


def _disagreements(game: Game, seeds: Sequence[int]) -> list[Fault]:
    """The first disagreement between the two engines; or else any failing strategy or measure."""
    failures: dict[str, Diagnostic] = {}
    for seed in dict.fromkeys(seeds):
        both, bots = Lockstep(game, seed), make_bots(TRIAL_BOTS, game, seed)
        try:
            with suppress(RuleFailure):
                both.start()
                while both.is_following and not both.state.is_over:
                    if both.work > STEPS_COMPARED or both.decisions > _MOVES_COMPARED:
                        break
                    both.apply(bots[both.state.to_move].choose(both.state))
        except Disagreement as bug:
            length = both.state.block[DECISIONS]
            repeat = Repeat(game.players, seed, length, _moves(game, seed, length))
            return [Fault(bug.diagnostics[0], (game.players,), repeat)]
        failures = both.side_failures | failures
    return [Fault(failure, (game.players,)) for failure in failures.values()]


def _moves(game: Game, seed: int, length: int) -> tuple[str, ...]:
    moves: list[str] = []
    if length <= MOVES_LISTED:
        bots = make_bots(TRIAL_BOTS, game, seed)
        with suppress(RuleFailure):
            state = game.start(seed)
            while not state.is_over and state.block[DECISIONS] < length:
                moves.append(bots[state.to_move].choose(state).text)
                state.apply(moves[-1])
    return tuple(moves)


def _merged(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    """One of each, though its message may have other numbers at each count or in each game."""
    alike: dict[object, list[Fault]] = {}
    seen: Counter[object] = Counter()
    for fault in faults:
        kind = fault.diagnostic.name, str(fault.diagnostic.span)
        if fault.repeat is None:  # One pass of the checker may say two things of one place.
            seen[kind, fault.players] += 1
        alike.setdefault((kind, seen[kind, fault.players]), []).append(fault)
    return tuple(map(_shortest, alike.values()))


def _shortest(alike: Sequence[Fault]) -> Fault:
    best = min(alike, key=lambda fault: fault.repeat.length if fault.repeat else 0)
    players = tuple(sorted({count for fault in alike for count in fault.players}))
    return evolve(best, players=players, games=sum(fault.games for fault in alike))
