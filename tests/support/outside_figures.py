"""Figures that come from outside this project, and the code that measures ours beside them."""

import math
from typing import NamedTuple

from nightdsl.interpreter.bots.choosing import random_move, start_game
from nightdsl.interpreter.bots.search_state import bot_fields
from nightdsl.interpreter.core.layout import WINNERS
from nightdsl.interpreter.kernel.machine import copy_words
from nightdsl.interpreter.wasm import Array, Driver, Export, Instance, compile_module

from support import game

MEASURES = ("decisions", "legal moves", "first seat wins", "no winner", "sum of scores")
THEIR_GAMES = 20_000
# Of 19 honest figures, one lies beyond this about once in a thousand sets of seeds.
MOST_Z = 4

# From separate implementations of the four rulebooks, with every decision uniformly random: the
# mean per game and the deviation between games, as they were printed. A share has no deviation.
RANDOM_PLAY = {
    ("4mation", 2): ("26.24 9.96", "163.3 41.0", "0.529", "0.012"),
    ("midsummer", 4): ("72.17 16.58", "431.2 113.0", "0.268", "0.000", "20.0 19.2"),
    ("jailbreak", 4): ("146.51 5.19", "1325.4 119.6", "0.269", "0.000", "114.6 8.5"),
    ("4am", 3): ("104.78 31.01", "557.1 195.8", "0.251", "0.256", "84.4 37.6"),
}

# Move sequences of each length. 4Mation's are from the separate implementation, and the others
# from OpenSpiel 2.0.2.
PERFT = {
    "4mation": (49, 312, 1824, 9984, 52504),
    "tic_tac_toe": (9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872),
    "connect_four": (7, 49, 343, 2401, 16807, 117649, 823536, 5673234),
    "reversi": (4, 12, 56, 244, 1396, 8200, 55092),
    "breakthrough": (22, 484, 11132, 256036),
}
DEEPEST = max(map(len, PERFT.values()))

INFORMATION_STATES = {"kuhn_poker": 12, "leduc_poker": 936}


class Figure(NamedTuple):
    measure: str
    theirs: float
    their_deviation: float
    ours: float
    our_deviation: float
    z: float  # the difference in standard errors, of both samples and of their rounding


def tally(g, first, games):
    """Compiled: add each measure, and its square, over some random games."""
    for seed in range(first, first + games):
        decisions = 0
        offered = 0
        count = start_game(g, seed)
        while count:
            decisions += 1
            offered += count
            count = g.advance(random_move(g, count))
        scores = 0
        for seat in range(g.seats):
            scores += g.score(seat)
        add(g, 0, decisions)
        add(g, 1, offered)
        add(g, 2, g.state[WINNERS] & 1)
        add(g, 3, int(g.state[WINNERS] == 0))
        add(g, 4, scores)


def add(g, measure, value):
    g.sums[measure] += value
    g.squares[measure] += value * value


def walk(g, deepest):
    """Compiled: count the move sequences of each length, with a stack in place of recursion."""
    count = start_game(g, 0)
    depth = 0
    while depth >= 0:
        if count >= 0:
            g.sequences[depth] += count
            g.left[depth] = count if depth + 1 < deepest else 0
            copy_words(g.blocks, depth * g.rules_size, g.state, 0, g.rules_size)
            copy_words(g.lists, depth * g.move_limit, g.moves, 0, count)
        if g.left[depth]:
            g.left[depth] -= 1
            copy_words(g.state, 0, g.blocks, depth * g.rules_size, g.rules_size)
            count = g.advance(g.lists[depth * g.move_limit + g.left[depth]])
            depth += 1
        else:
            count = -1
            depth -= 1


def random_play(played, printed, games):
    """Our figures for some random games, each beside the one that was printed."""
    fields = {"sums": Array(len(MEASURES)), "squares": Array(len(MEASURES))}
    engine = _engine(played.program, tally, fields)
    engine.call("run", 0, games)
    totals = zip(engine.read("sums"), engine.read("squares"), strict=True)
    figures = []
    for measure, text, (total, squares) in zip(MEASURES, printed, totals, strict=False):
        mean, _, deviation = text.partition(" ")
        theirs, ours = float(mean), total / games
        their_deviation = float(deviation) if deviation else math.sqrt(theirs * (1 - theirs))
        our_deviation = math.sqrt(max(0, squares / games - ours**2))
        last_digit = 10 ** -len(mean.partition(".")[2])
        error = their_deviation**2 / THEIR_GAMES + our_deviation**2 / games + last_digit**2 / 12
        z = (ours - theirs) / math.sqrt(error)
        figures.append(Figure(measure, theirs, their_deviation, ours, our_deviation, z))
    return figures


def compiled_perft(name, depth):
    layout = game(name).program.layout
    fields = {
        "sequences": Array(DEEPEST),
        "left": Array(DEEPEST),
        "blocks": Array(DEEPEST * layout.rules_size),
        "lists": Array(DEEPEST * layout.move_limit),
    }
    engine = _engine(game(name).program, walk, fields)
    engine.call("run", depth)
    return tuple(engine.read("sequences", depth))


def interpreted_perft(name, depth):
    counts = [0] * depth

    def visit(state, made):
        moves = state.legal_moves()
        counts[made] += len(moves)
        for move in moves if made + 1 < depth else ():
            child = state.copy()
            child.apply(move)
            visit(child, made + 1)

    visit(game(name).start(0), 0)
    return tuple(counts)


def _engine(program, function, fields):
    fields = {**bot_fields(program, 1), **fields}
    return Instance(compile_module(program, Driver({"run": Export(function)}, fields)))
