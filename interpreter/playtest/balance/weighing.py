"""Jobs of restricted play, and what they add up to."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from attrs import frozen

from ...api.game import Game
from ...bots.training.experts import Expert, expert_among
from ...core.program import Program
from ...wasm import Array, Driver, Export, Instance, Module, compile_module
from .. import measures
from ..batches import seating_fields
from ..estimates import Estimate, Ratio, contrast
from ..jobs import Seating
from ..lineups import Lineup
from ..sampling import BLOCKS, Session, Step
from . import restricted
from .restricted import FINE, FREE, HABIT_WORDS, OUTCOME_WORDS, PAIR_WORDS
from .things import Catalogue

MOST_PAIRED = 128  # cards. The table of pairs grows with the square.
SPARE_ARMS = 64  # for pairs


class Arm(NamedTuple):
    """A restriction of the watched side, in one or two things. The module reads it as 4 words."""

    thing: int
    how: int
    other: int
    other_how: int

    @classmethod
    def of(cls, thing: int, how: int) -> Arm:
        return cls(thing, how, thing, FREE)


@frozen
class _Weighed:
    outcomes: Sequence[int]
    habits: Sequence[int]
    totals: Sequence[int]
    pairs: Sequence[int]


@frozen
class _Job:
    module: Module
    seating: Seating
    first: int
    deals: int
    arms: Sequence[Arm]

    def run(self, engine: Instance) -> _Weighed:
        self.seating.take(engine)
        engine.write("arms", [word for arm in self.arms for word in arm])
        engine.call("weigh", self.first, self.deals, len(self.arms))
        outcomes = engine.read("outcomes", len(self.arms) * OUTCOME_WORDS)
        return _Weighed(outcomes, *map(engine.read, ("habits", "totals", "pairs")))


@frozen
class _Round:
    scales: Scales
    lineup: Lineup
    first: int
    wanted: int
    arms: Sequence[Arm]

    def job(self, step: Step) -> _Job:
        seating = Seating(self.lineup.codes, self.lineup.net_for(self.scales.game, step.block))
        return _Job(self.scales.module, seating, self.first + step.offset, step.games, self.arms)

    def add(self, step: Step, result: _Weighed) -> None:
        self.scales.add(step, self.arms, result)


@frozen
class Habit:
    """What the bots do with a thing when they are free to choose."""

    offers: float  # for each player, in a game
    taken: Estimate  # of the offers
    by_chance: float  # what random play would take of them
    first_taken: float | None  # how far through the game, from 0 to 1
    takers: Estimate | None  # their result
    leavers: Estimate | None  # the result of those who were offered it, and never took it


class Scales:
    """Weighs things in one game. Each round of deals follows the last, with arms of its own."""

    def __init__(self, game: Game, lineup: Lineup, first: int) -> None:
        self.game, self.lineup, self.first = game, lineup, first
        self.catalogue = Catalogue(game)
        self.things = self.catalogue.things
        cards = len(self.catalogue.names("card"))
        self.paired = cards if cards <= MOST_PAIRED else 0
        self.deals = 0
        self.totals = [0] * restricted.TOTAL_WORDS
        self.pairs = [0] * (self.paired**2 * PAIR_WORDS)
        # By word, and then by block
        self._habits = _zeros(len(self.things) * HABIT_WORDS)
        self._outcomes: dict[Arm, array[int]] = defaultdict(lambda: _zeros(OUTCOME_WORDS))
        # One side's result is the total of its scores.
        self._scale = game.players if measures.is_for_score(game) else 1
        self.module = compile_module(game.program, self._driver(expert_among(game, lineup.bots)))

    def _driver(self, expert: Expert | None) -> Driver:
        program: Program = self.game.program
        things, seats = len(self.things), self.game.players
        arms = 3 * things + SPARE_ARMS
        slots = max(len(action.parameters) for action in program.actions)
        fields = {
            **seating_fields(program, self.lineup.chooser, expert),
            **self.catalogue.fields(),
            "is_for_score": measures.is_for_score(self.game),
            "score_sign": program.score_sign,
            "things": things,
            "paired": self.paired,
            "first_seats": tuple(measures.sides(self.game)),
            "arms": Array(arms * restricted.ARM_WORDS),
            "outcomes": Array(arms * OUTCOME_WORDS),
            "habits": Array(things * HABIT_WORDS),
            "totals": Array(restricted.TOTAL_WORDS),
            "pairs": Array(len(self.pairs)),
            "by_seat": Array(seats * things * restricted.SEAT_WORDS),
            **dict.fromkeys(("conduct", "listed"), Array(things + 1)),
            "ends": Array(seats),
            "matches": Array(things * restricted.MATCH_WORDS),
            "serial": Array(1),
            "in_move": Array(1 + slots * things),
            "menu": Array(program.layout.move_limit),
            "arm": Array(restricted.ARM_WORDS),
        }
        return Driver(
            {"weigh": Export(restricted.weigh, () if self.lineup.is_random else {"tracking"})},
            fields,
        )

    def weigh(self, session: Session, arms: Sequence[Arm], deals: int) -> None:
        session.play([_Round(self, self.lineup, self.first + self.deals, deals, arms)])

    def add(self, step: Step, arms: Sequence[Arm], result: _Weighed) -> None:
        self.deals += step.games
        self.totals = list(map(add, self.totals, result.totals))
        self.pairs = list(map(add, self.pairs, result.pairs))
        _add_to_block(self._habits, step.block, result.habits)
        for at, arm in zip(range(0, len(result.outcomes), OUTCOME_WORDS), arms, strict=True):
            _add_to_block(self._outcomes[arm], step.block, result.outcomes[at : at + OUTCOME_WORDS])

    @property
    def games(self) -> int:
        return self.totals[restricted.PLAYED]

    def outcome(self, arm: Arm, word: int) -> Sequence[int]:
        return self._outcomes[arm][word * BLOCKS : (word + 1) * BLOCKS]

    def change(self, arm: Arm) -> Ratio | None:
        """How much better the side did than in free play, in the deals where it had an offer."""
        above, below = (self.outcome(arm, word) for word in (restricted.CHANGE, restricted.DEALS))
        return Ratio(above, below, self._scale, self.lineup.panel) if any(below) else None

    def count(self, thing: int, word: int) -> int:
        return sum(self._habit(thing, word))

    def _habit(self, thing: int, word: int) -> Sequence[int]:
        at = (thing * HABIT_WORDS + word) * BLOCKS
        return self._habits[at : at + BLOCKS]

    def habit(self, thing: int) -> Habit | None:
        """None if it was never on offer."""
        offers, takes, chance, _, seats, of_seats, takers, of_takers, late = (
            self._habit(thing, word) for word in range(HABIT_WORDS)
        )
        if not any(seats):
            return None
        sign, panel = measures.result_sign(self.game), self.lineup.panel

        def result(above: Sequence[int], below: Sequence[int]) -> Estimate | None:
            if not any(below):
                return None
            found = contrast([Ratio([sign * each for each in above], below, self._scale, panel)])
            return found if measures.is_for_score(self.game) else found.within(0, 1)

        return Habit(
            sum(offers) / (self.deals * self.game.players),
            contrast([Ratio(takes, offers, 1, panel)]).within(0, 1),
            sum(chance) / FINE / sum(offers),
            sum(late) / FINE / sum(takers) if any(takers) else None,
            result(of_takers, takers),
            result(_less(of_seats, of_takers), _less(seats, takers)),
        )


def _zeros(words: int) -> array[int]:
    return array("q", [0]) * (words * BLOCKS)


def _add_to_block(table: array[int], block: int, words: Sequence[int]) -> None:
    table[block::BLOCKS] = array("q", map(add, table[block::BLOCKS], words))


def _less(whole: Sequence[int], part: Sequence[int]) -> list[int]:
    return [ours - theirs for ours, theirs in zip(whole, part, strict=True)]
