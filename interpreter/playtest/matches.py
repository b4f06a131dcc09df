"""One bot against a table of another, with each side taking its turn at being the one."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from ..api.game import Game
from ..bots import BotSpec
from . import measures
from .estimates import RISK, Effect, Estimate, Ratio, contrast, share_of
from .lineups import Lineup
from .sampling import Sample


@frozen
class Match:
    """Where there is only one side, each bot plays the same deals instead.

    It is about the very bots that play, so a panel of experts counts as one.
    """

    one: BotSpec
    rest: BotSpec
    samples: Sequence[Sample]

    @classmethod
    def between(cls, game: Game, one: BotSpec, rest: BotSpec, first: int, games: int) -> Match:
        teams, sides = game.program.sides, measures.sides(game)
        if len(sides) == 1:
            tables = [Lineup.of([bot] * game.players) for bot in (one, rest)]
            return cls(one, rest, [Sample(game, table, first, games) for table in tables])
        each = -(-games // len(sides))
        tables = [Lineup.of([one if x == teams[side] else rest for x in teams]) for side in sides]
        # Seeds of its own for each side, or the same deals would be counted several times.
        samples = [Sample(game, table, first + n * each, each) for n, table in enumerate(tables)]
        return cls(one, rest, samples)

    @property
    def game(self) -> Game:
        return self.samples[0].game

    @property
    def has_rivals(self) -> bool:
        return measures.has_rivals(self.game)

    @property
    def is_played(self) -> bool:
        return all(sample.games and sample.counts.finished for sample in self.samples)

    @property
    def games(self) -> int:
        return (
            sum(each.games for each in self.samples) if self.has_rivals else self.samples[0].games
        )

    @property
    def unit(self) -> measures.Unit:
        return measures.result(self.game).unit

    def _wins(self, of_all: bool) -> Ratio:
        """The win rate of `one`; or with `of_all`, a fair share: the mean over all the sides."""
        sides, samples = measures.sides(self.game), self.samples
        blocks = list(zip(*(sample.blocks for sample in samples), strict=True))
        above = [
            sum(
                sum(counts.wins[seat] for seat in sides) if of_all else counts.wins[side]
                for counts, side in zip(block, sides, strict=True)
            )
            for block in blocks
        ]
        below = [sum(counts.games for counts in block) for block in blocks]
        return Ratio(above, below, len(sides) if of_all else 1)

    @property
    def wins(self) -> int:
        return sum(self._wins(False).above)

    @property
    def result(self) -> Estimate:
        """The one's win rate; or its mean score, where that is what is played for."""
        if self.has_rivals:
            return share_of(self._wins(False))
        found = measures.result(self.game).estimate(self.samples[0])
        assert found is not None
        return found

    @property
    def par(self) -> float:
        """What the result would be if the two were as good."""
        return self._wins(True).value if self.has_rivals else self._alone(1).value

    def lead(self, risk: float = RISK) -> Effect:
        """Over par. More is better."""
        if self.has_rivals:
            return contrast([self._wins(False)], [self._wins(True)], risk)
        better, worse = (0, 1) if measures.result_sign(self.game) > 0 else (1, 0)
        return contrast([self._alone(better)], [self._alone(worse)], risk)

    def _alone(self, index: int) -> Ratio:
        found = measures.result(self.game).ratio(self.samples[index])
        assert found is not None
        return found.pooled
