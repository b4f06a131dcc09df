"""Finding design faults: checking a rulebook at every player count, and playing it briefly.

Trials use the interpreter and random bots, so each fault can be watched with `nightdsl run`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, frozen

from ..grammar import syntax
from ..grammar.diagnostics import Diagnostic, FileError
from ..grammar.loader import Rulebook
from .bots import make_bots
from .errors import RuleFailure
from .examples import check_examples
from .game import Game
from .state import Played, State

TRIAL_BOTS = "random"
# Work is counted in moves and never in seconds, so that every machine finds the same faults.
GAMES = 20
MOVES = 600  # At each player count, no new game starts once this many moves have been made.


@frozen
class Repeat:
    """A game of random bots that runs into a fault."""

    players: int
    seed: int
    moves: tuple[Played, ...]


@frozen
class Fault:
    diagnostic: Diagnostic
    players: tuple[int, ...]  # every count at which it was found
    repeat: Repeat | None = None  # the shortest, if it was found by playing


@frozen
class Findings:
    players: tuple[int, ...]
    faults: tuple[Fault, ...]
    games: int = 0  # how many were played
    played_at: tuple[int, ...] = ()  # the counts at which they were


def player_counts(rulebook: Rulebook) -> tuple[int, ...]:
    """The counts that the rulebook allows. Raises `FileError` if the checker cannot tell."""
    declared = [each for each in rulebook.declarations if isinstance(each, syntax.Players)]
    if len(declared) != 1 or not 0 < declared[0].least <= declared[0].most <= 64:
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
        moves = 0
        for seed in range(1, (GAMES if games is None else games) + 1):
            made, fault = _trial(game, seed)
            played[count] += 1
            moves += max(len(made), 1)
            if fault is not None:
                faults.append(Fault(fault, (count,), Repeat(count, seed, made)))
            if games is None and moves >= MOVES:
                break
    if is_sound:  # Otherwise every example would repeat the rules' own mistakes.
        try:
            check_examples(rulebook)
        except FileError as error:
            faults += [Fault(diagnostic, counts) for diagnostic in error.diagnostics]
    return Findings(counts, _merged(faults), played.total(), tuple(played))


def _trial(game: Game, seed: int) -> tuple[tuple[Played, ...], Diagnostic | None]:
    bots = make_bots(TRIAL_BOTS, game, seed)
    try:
        state = game.start(seed)
        while not state.is_over:
            state.apply(bots[state.to_move].choose(state))
    except RuleFailure as failure:
        return _moves(failure.state), failure.diagnostics[0]
    return _moves(state), None


def _moves(state: State | None) -> tuple[Played, ...]:
    return tuple(step for step in state.history if isinstance(step, Played)) if state else ()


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
    best = min(alike, key=lambda fault: len(fault.repeat.moves) if fault.repeat else 0)
    return evolve(best, players=tuple(sorted({n for fault in alike for n in fault.players})))
