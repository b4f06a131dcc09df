"""How many games to play when nobody has said.

A few games are played with wasmtime counting instructions, which it calls fuel. The count is the
same on any machine under any load, so the same command plays the same games.
"""

from __future__ import annotations

import struct

from ..game import Game
from . import driver
from .batches import module_for
from .lineups import Lineup

# About what two cores get through in half a minute.
HALF_MINUTE = 10**12
_PILOT = HALF_MINUTE // 100
_PILOT_GAMES = 256
_PILOT_EFFORT = 200  # Deeper searches are priced in proportion.
# What a decision costs in Python before the bot has thought at all, in the same unit.
_PYTHON_DECISION = 40 * 10**6
FEWEST = 20
MOST = 10_000  # Enough to find an edge of a point and a half. A small game is done sooner.
MOST_RANDOM = 1_000_000


def cost_of_game(game: Game, lineup: Lineup) -> int:
    """The instructions in an average game, from the first few."""
    import wasmtime

    chooser = driver.BY_CHANCE if lineup.is_python else lineup.chooser
    module = module_for(game.program, chooser)
    config = wasmtime.Config()
    config.consume_fuel = True
    config.parallel_compilation = False
    engine = wasmtime.Engine(config)
    store = wasmtime.Store(engine)
    exports = wasmtime.Instance(store, wasmtime.Module(engine, module.wasm), []).exports(store)
    memory, play = exports["memory"], exports["play"]
    assert isinstance(memory, wasmtime.Memory) and isinstance(play, wasmtime.Func)

    efforts = [min(effort, _PILOT_EFFORT) for effort in lineup.efforts]
    memory.write(store, struct.pack(f"<{len(efforts)}q", *efforts), module.arrays["efforts"][0])
    allowed = 4 * _PILOT  # A game that has begun may run over, but not for ever.
    store.set_fuel(allowed)
    games = decisions = 0
    made_at = module.arrays["made"][0]
    try:
        while games < _PILOT_GAMES and allowed - store.get_fuel() < _PILOT:
            games += 1
            play(store, games, 1, 0)
            decisions += struct.unpack("<q", memory.read(store, made_at, made_at + 8))[0]
    except wasmtime.Trap:
        if games == 1:
            return HALF_MINUTE
    if lineup.is_python:
        return max(1, decisions) * _PYTHON_DECISION // games
    cost = (allowed - store.get_fuel()) // games
    return max(1, cost * sum(lineup.efforts) // sum(efforts) if any(efforts) else cost)


def affordable(cost: float, lineup: Lineup, budget: int = HALF_MINUTE) -> int:
    """How many times the cost fits, as a round number."""
    most = MOST_RANDOM if lineup.chooser == driver.BY_CHANCE else MOST
    fits = max(FEWEST, min(most, int(budget / cost)))
    unit = 10 ** (len(str(fits)) - 2)
    return int(
        max(step for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80) if step * unit <= fits) * unit
    )
