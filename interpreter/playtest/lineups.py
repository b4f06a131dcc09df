"""Which bot sits in each seat."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from ..api.errors import RuleFailure
from ..api.game import Game
from ..bots import BotSpec, make_bots, parse_bots
from ..bots.custom import BotError, is_custom
from ..bots.spec import PANEL
from ..bots.training.experts import expert_among
from . import driver

# Weaker than `expert`, since five times the games show far more than better play in a few.
PLAYTEST_BOTS = "expert:50"
_WEAKER = 10  # times fewer simulations


@frozen
class Lineup:
    names: tuple[str, ...]
    bots: tuple[BotSpec, ...]  # those that run inside the module
    chooser: int

    @classmethod
    def of(cls, bots: Sequence[BotSpec]) -> Lineup:
        chooser = driver.BY_SEARCH if any(bot.code for bot in bots) else driver.BY_CHANCE
        return cls(tuple(bot.name for bot in bots), tuple(bots), chooser)

    @classmethod
    def parse(cls, spec: str | None, game: Game) -> Lineup:
        spec = PLAYTEST_BOTS if spec is None else spec
        if not is_custom(spec):
            bots = parse_bots(spec, game.rules)
            expert = expert_among(game, bots)
            # A report names the bots that did play.
            return cls.of([bot.untrained for bot in bots] if expert and expert.falls_back else bots)
        names = tuple(bot.name for bot in make_bots(spec, game, 0))
        return cls(names, (BotSpec(),) * game.players, driver.BY_SCRIPT)

    @property
    def codes(self) -> tuple[int, ...]:
        return tuple(bot.code for bot in self.bots)

    @property
    def panel(self) -> int:
        """How many separately trained experts share the games."""
        return PANEL if any(bot.kind == "expert" and not bot.member for bot in self.bots) else 1

    def with_member(self, member: int) -> Lineup:
        """With only that one of its panel."""
        if self.panel == 1:
            return self
        return Lineup.of([evolve(x, member=member) if x.kind == "expert" else x for x in self.bots])

    def for_block(self, block: int) -> Lineup:
        """With the one of its panel whose turn it is to play this block of games."""
        return self.with_member(block % self.panel + 1)

    def net_for(self, game: Game, block: int) -> bytes:
        """The weights for a block of games. The instance may still hold another expert's."""
        expert = expert_among(game, self.for_block(block).bots)
        return expert.net if expert else b""

    @property
    def is_random(self) -> bool:
        return self.chooser == driver.BY_CHANCE

    @property
    def efforts(self) -> tuple[int, ...]:
        """In simulations of plain search."""
        return tuple(bot.cost for bot in self.bots)

    @property
    def is_even(self) -> bool:
        """Only then does a difference between the seats come from the game alone."""
        return len(set(self.names)) == 1

    @property
    def is_python(self) -> bool:
        return self.chooser == driver.BY_SCRIPT

    @property
    def spec(self) -> str:
        return self.names[0] if self.is_even else ",".join(self.names)

    def weaker(self) -> list[Lineup]:
        """The tables to set beside a table of equal bots, the weakest last."""
        if not self.is_even or self.chooser != driver.BY_SEARCH:
            return []
        weaker_search = 0 if self.bots[0].strategy else self.efforts[0] // _WEAKER
        efforts = (weaker_search, 0) if weaker_search else (0,)  # With no effort, a bot is random.
        return [Lineup.of([BotSpec.search(effort)] * len(self.names)) for effort in efforts]


class BotFailure(BotError):
    """A user's bot failed in the game with this seed."""

    def __init__(self, message: str, game: Game, lineup: Lineup, seed: int) -> None:
        super().__init__(message)
        self.game = game
        self.lineup = lineup
        self.seed = seed


def scripts(game: Game, lineup: Lineup, seeds: range) -> Iterator[list[int]]:
    """The moves of games that are played in Python, for the module to go through again."""
    for seed in seeds:
        codes = []
        try:
            bots = make_bots(lineup.spec, game, seed)
            state = game.start(seed)
            while not state.is_over:
                move = bots[state.to_move].choose(state)
                codes.append(move.code)
                state.apply(move)
        except RuleFailure:
            pass  # The module fails at the same move, and counts it.
        except BotError as error:
            raise BotFailure(str(error), game, lineup, seed) from error
        yield codes
