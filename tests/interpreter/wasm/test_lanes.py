"""The vector instructions do what the plain Python in `lanes` says."""

import random
from types import SimpleNamespace

import pytest
from nightdsl.interpreter.wasm import Array, Driver, Export, Instance, compile_module
from nightdsl.interpreter.wasm.lanes import (
    LANES,
    ROW,
    dot,
    gate,
    gather,
    rectify,
    scatter,
    term,
    write_row,
)
from support import game

ROWS = 8
TERMS_AT = ROWS * ROW


def gathering(g, count):
    gather(g.rows, 0, TERMS_AT, TERMS_AT + count, ROW, 0)
    gather(g.rows, ROW, TERMS_AT, TERMS_AT + count, 2 * ROW, 3)
    return 0


def scattering(g, count):
    scatter(g.rows, 0, TERMS_AT, TERMS_AT + count, ROW, 5)
    return 0


def the_rest(g, row):
    rectify(g.rows, row * ROW, 2)
    gate(g.rows, 6 * ROW, row * ROW, 4)
    return dot(g.rows, row * ROW, 7 * ROW, 3)


@pytest.mark.parametrize("function", [gathering, scattering, the_rest])
def test_compiled_and_plain_agree(function):
    driver = Driver({"run": Export(function)}, {"rows": Array(TERMS_AT + 5)})
    engine, dice = Instance(compile_module(game("pig").program, driver)), random.Random(1)
    for argument in range(6):
        words = [0] * TERMS_AT
        for row in range(ROWS):
            write_row(words, row * ROW, [dice.randint(-9000, 9000) for _ in range(LANES)])
        words += [term(dice.randrange(5) * ROW, dice.randint(-99, 99)) for _ in range(5)]
        engine.write("rows", words)
        assert engine.call("run", argument) == function(SimpleNamespace(rows=words), argument)
        assert engine.read("rows") == words
