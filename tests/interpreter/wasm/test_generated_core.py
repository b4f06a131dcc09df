"""The optimiser and encoder against the interpreter, on programs that nobody would write."""

import random

import pytest
from nightdsl.interpreter.core.layout import REGISTERS
from nightdsl.interpreter.kernel.machine import Halted
from nightdsl.interpreter.wasm import Driver, Export, Instance, compile_module
from support.core_programs import EDGES, WORDS, generated_program
from support.evaluator import Evaluator

MODES = ("tracking", "narrating", "counting")


def outcome(call, *args):
    try:
        return call(*args)
    except Halted:
        return "halted"


def check_program(seed):
    dice = random.Random(seed)
    program = generated_program(seed)
    modes = dice.choice([(), (), ("counting",), ("tracking",), MODES])
    exports = {name: Export(name, modes, is_brief=True) for name in program.functions}
    compiled = Instance(compile_module(program, Driver(exports)))
    interpreter = Evaluator(program, Driver(exports))
    for name in [*program.functions] * 4:
        block = [dice.choice(EDGES) for _ in range(REGISTERS + WORDS)]
        args = dice.choice(EDGES), dice.randint(-5, 5)
        compiled.write("state", block)
        interpreter.machine.state = block
        interpreter.emitted.clear()
        where = f"seed {seed}, {name}{args}"
        assert outcome(compiled.call, name, *args) == outcome(interpreter.call, name, *args), where
        assert compiled.take_events() == interpreter.emitted, where
        assert compiled.read("state") == block, where


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_results_events_and_blocks_agree(first):
    for seed in range(first, first + 30):
        check_program(seed)
