"""One bot against a table of another, with each side taking its turn at being the one."""

from __future__ import annotations

from contextlib import suppress
from math import sqrt
from typing import TYPE_CHECKING

from attrs import frozen

from ...core.bits import popcount
from ...core.layout import TO_MOVE, WINNERS
from ...kernel.machine import Halted
from ...wasm import Array, Driver, Export, Fields, Instance, Stopped, compile_module
from ..choosing import bot_move, start_game
from ..expert.learnt import Learnt
from ..search_state import bot_fields
from ..spec import BotSpec
from .teamwork import HANDS, team_for

if TYPE_CHECKING:
    from ...api.game import Game

_FIRST_SEED = 1 << 40  # far from any that a playtest is likely to use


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
    def is_lost(self) -> bool:
        """By more than a standard error."""
        fair = self.fair_share
        return self.wins < self.games * fair - sqrt(self.games * fair * (1 - fair))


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


def duel(
    game: Game, fields: Fields, ours: BotSpec, theirs: BotSpec, games: int, fuel: int | None = None
) -> Duel:
    """`fields` are an expert's, if one plays. It stops early if a thread uses up its `fuel`."""
    program = game.program
    sides = list(dict.fromkeys(program.sides))
    own = {"bots": Array(game.players), "outcome": Array(1 + 2 * game.players)}
    driver = Driver({"play": Export(_play, {"tracking"})}, {**bot_fields(program), **fields, **own})

    def play(engine: Instance, seed: int, side: int | None) -> tuple[float, int]:
        """A side's share of the win, and its score."""
        engine.write("bots", [(ours if each == side else theirs).code for each in program.sides])
        engine.call("play", seed)
        winners, *results = engine.read("outcome")
        seat = 0 if side is None else program.sides.index(side)
        share = results[2 * seat] / winners if winners else (len(sides) > 1) / len(sides)
        return share, results[2 * seat + 1]

    def rotation(engine: Instance, seed: int) -> list[tuple[float, int]]:
        found = [play(engine, seed, side) for side in sides]
        if len(sides) > 1:
            return found
        [mine, other] = [
            (won, program.score_sign * x) for won, x in (*found, play(engine, seed, None))
        ]
        return [((1 + (mine > other) - (mine < other)) / 2, found[0][1])]

    def share_of_games(hand: int, engine: Instance) -> list[tuple[float, int]]:
        found = []
        with suppress(Stopped):
            for number in range(hand, -(-games // len(sides)), HANDS):
                try:
                    found += rotation(engine, _FIRST_SEED + number)
                except Halted:  # A playtest is the place to hear of that.
                    engine.take_events()
        return found

    with team_for(compile_module(program, driver), fuel) as team:
        results = [result for part in team.each(share_of_games) for result in part]
    scores = sum(score for _, score in results) / max(1, len(results))
    return Duel(len(results), sum(share for share, _ in results), len(sides), scores)
