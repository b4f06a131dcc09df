"""Whole games inside the module, and a fair way to time things."""

import itertools
import time

from nightdsl.interpreter.bots.choosing import bot_move, random_move, start_game
from nightdsl.interpreter.bots.search_state import bot_fields
from nightdsl.interpreter.core.layout import ENDING, TO_MOVE, WINNERS
from nightdsl.interpreter.wasm import Array, Driver, Export, Instance, compile_module

ROUNDS = 5


def per_second(seconds, *tasks):
    """Each task's units of work per CPU second. They take turns, so that noise hits all alike."""
    work, spent = [0] * len(tasks), [0.0] * len(tasks)
    for task in tasks:
        task()
    for _ in range(ROUNDS):
        for i, task in enumerate(tasks):
            start = time.process_time()
            while (elapsed := time.process_time() - start) < seconds / ROUNDS:
                work[i] += task()
            spent[i] += elapsed
    return [done / taken for done, taken in zip(work, spent, strict=True)]


def play_at_random(g, first, games):
    decisions = 0
    for seed in range(first, first + games):
        count = start_game(g, seed)
        while count:
            count = g.advance(random_move(g, count))
            decisions += 1
    return decisions


def play_with_bots(g, seed):
    count = start_game(g, seed)
    while count:
        count = g.advance(bot_move(g, count, g.efforts[g.state[TO_MOVE]]))
    return g.state[WINNERS] << 16 | g.state[ENDING]


def random_engine(program):
    exports = {"play": Export(play_at_random)}
    return Instance(compile_module(program, Driver(exports, bot_fields(program))))


def random_games(engine, batch=20_000, count_decisions=False):
    """A function that plays some new random games, and returns how many games or decisions."""
    seeds = itertools.count(0, batch)

    def play():
        decisions = engine.call("play", next(seeds), batch)
        return decisions if count_decisions else batch

    return play


class Table:
    """Plays whole games between bots, given as each seat's simulations."""

    def __init__(self, program):
        fields = {**bot_fields(program), "efforts": Array(program.layout.seats)}
        exports = {"play": Export(play_with_bots, {"tracking"})}
        self.engine = Instance(compile_module(program, Driver(exports, fields)))
        self.program = program

    def play(self, seed, efforts):
        """The winners and the ending's name."""
        self.engine.write("efforts", efforts)
        winners, ending = divmod(self.engine.call("play", seed), 1 << 16)
        seats = [seat for seat in range(len(efforts)) if winners >> seat & 1]
        return seats, self.program.endings[ending - 1].name
