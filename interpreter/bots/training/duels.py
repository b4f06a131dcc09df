"""One bot against a table of another, with each side taking its turn at being the one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import sqrt
from typing import TYPE_CHECKING

from attrs import frozen

from ...core.bits import popcount, wrap
from ...core.layout import TO_MOVE, WINNERS
from ...kernel.chance import GAMMA, mix
from ...kernel.machine import Halted
from ...wasm import Array, Driver, Export, Fields, Instance, Stopped, compile_module
from ..choosing import bot_move, start_game
from ..expert.learnt import Learnt
from ..search_state import bot_fields
from ..spec import IS_EXPERT, BotSpec
from .teamwork import HANDS, team_for

if TYPE_CHECKING:
    from ...api.game import Game

_FIRST_SEED = 1 << 40  # far from any that a playtest is likely to use
_PONDERED_GAMES = 40


class _Table(Learnt):
    bots: list[int]
    outcome: list[int]  # how many sides won, and then each seat's share in that and its score


@frozen
class Duel:
    """Where there is only one side, each game is played by both, and the better result wins."""

    games: int
    wins: float  # A shared win is split, and a draw is split among all.
    sides: int
    mean_score: float

    @property
    def fair_share(self) -> float:
        return 1 / max(2, self.sides)

    @property
    def lead(self) -> float:
        """Over a fair share, in standard errors."""
        fair = self.fair_share
        return (self.wins - self.games * fair) / sqrt(max(1, self.games) * fair * (1 - fair))

    @property
    def is_lost(self) -> bool:
        return self.lead < -1


def _play(g: _Table, seed: int) -> None:
    count = start_game(g, seed)
    while count:
        count = g.advance(bot_move(g, count, g.bots[g.state[TO_MOVE]]))
    g.outcome[0] = 0
    for seat in range(g.seats):
        has_won = (g.state[WINNERS] >> seat) & 1
        g.outcome[0] += has_won * (popcount(g.allies[seat] & (1 << seat) - 1) == 0)
        g.outcome[1 + 2 * seat] = has_won
        g.outcome[2 + 2 * seat] = g.score(seat)


def _ponder(g: _Table, seed: int, bot: int) -> None:
    """The actor plays a game. A bot thinks about one choice in eight, which `outcome` counts."""
    count = start_game(g, seed)
    while count:
        seed = mix(wrap(seed + GAMMA))
        if count > 1 and seed & 7 == 0:
            bot_move(g, count, bot)
            g.outcome[0] += 1
        count = g.advance(bot_move(g, count, IS_EXPERT | 1))


class Arena:
    """`fields` are an expert's, if one plays. Each thread stops when it has used up its `fuel`."""

    def __init__(self, game: Game, fields: Fields) -> None:
        self._program = program = game.program
        self._sides = list(dict.fromkeys(program.sides))
        self.settings: Mapping[int, int] = {}  # for the first row of the expert's weights
        own = {"bots": Array(game.players), "outcome": Array(1 + 2 * game.players)}
        exports = {"play": Export(_play, {"tracking"}), "ponder": Export(_ponder, {"tracking"})}
        driver = Driver(exports, {**bot_fields(program), **fields, **own})
        self._module = compile_module(program, driver)

    def _on_each_thread(
        self, games: int, fuel: int | None, play: Callable[[Instance, int], None]
    ) -> list[Instance]:
        def share_of_games(hand: int, engine: Instance) -> None:
            for at, value in self.settings.items():
                engine.write("net", [value], at)
            with suppress(Stopped):
                for number in range(hand, games, HANDS):
                    try:
                        play(engine, _FIRST_SEED + number)
                    except Halted:  # A playtest is the place to hear of that.
                        engine.take_events()

        with team_for(self._module, fuel) as team:
            team.each(share_of_games)
            return team.members

    def cost(self, bot: BotSpec, fuel: int) -> int:
        """The instructions that it takes for a choice; 0 if the fuel does not last for one."""
        spent: dict[Instance, int] = {}

        def ponder(engine: Instance, seed: int) -> None:
            spent[engine] = fuel
            engine.call("ponder", seed, bot.code)
            spent[engine] = fuel - engine.fuel

        engines = self._on_each_thread(_PONDERED_GAMES, fuel, ponder)
        choices = sum(engine.read("outcome")[0] for engine in engines)
        return sum(spent.values()) // choices if choices else 0

    def duel(self, ours: BotSpec, theirs: BotSpec, games: int, fuel: int | None = None) -> Duel:
        results: dict[int, list[tuple[float, int]]] = {}

        def rotation(engine: Instance, seed: int) -> None:
            results[seed] = self._rotation(engine, seed, ours, theirs)

        self._on_each_thread(-(-games // len(self._sides)), fuel, rotation)
        found = [result for seed in sorted(results) for result in results[seed]]
        score = sum(score for _, score in found) / max(1, len(found))
        return Duel(len(found), sum(share for share, _ in found), len(self._sides), score)

    def _rotation(
        self, engine: Instance, seed: int, ours: BotSpec, theirs: BotSpec
    ) -> list[tuple[float, int]]:
        """Our share of the win and our score, on each side in turn."""
        sides, by_seat = self._sides, self._program.sides

        def play(side: int | None) -> tuple[float, int]:
            engine.write("bots", [(ours if each == side else theirs).code for each in by_seat])
            engine.call("play", seed)
            winners, *results = engine.read("outcome")
            seat = 0 if side is None else by_seat.index(side)
            share = results[2 * seat] / winners if winners else (len(sides) > 1) / len(sides)
            return share, results[2 * seat + 1]

        found = [play(side) for side in sides]
        if len(sides) > 1:
            return found
        mine, other = ((won, self._program.score_sign * x) for won, x in (*found, play(None)))
        return [((1 + (mine > other) - (mine < other)) / 2, found[0][1])]
