"""Playing one game on the core's evaluator and on two compiled builds at once."""

import random

from nightdsl.interpreter.bots.choosing import bot_move, start_game
from nightdsl.interpreter.core.layout import RANDOM
from nightdsl.interpreter.core.program import ACTION_BITS
from nightdsl.interpreter.kernel.machine import Halted
from nightdsl.interpreter.kernel.resample import resample
from nightdsl.interpreter.kernel.view import view
from nightdsl.interpreter.wasm import Driver, Export, Instance, compile_module

from support.evaluator import Evaluator

EVERY_MODE = ("tracking", "narrating", "counting")
EXPORTS = {
    "advance": Export("advance", EVERY_MODE, is_brief=True),
    "why_not": Export("why_not", EVERY_MODE, is_brief=True),
    "view": Export(view, EVERY_MODE, is_brief=True),
    "resample": Export(resample, EVERY_MODE, is_brief=True),
    "silently": Export("advance", is_brief=True),
}
HALTED = "halted"


def attempt(call, *args):
    try:
        return call(*args) or 0
    except Halted:
        return HALTED


class Builds:
    def __init__(self, program, check_refusals=False):
        self.program = program
        self.check_refusals = check_refusals
        module = compile_module(program, Driver(EXPORTS))
        self.full, self.silent = Instance(module), Instance(module)
        self.evaluator = Evaluator(program, Driver(EXPORTS))
        self.g = self.evaluator.machine
        self.g.counting = self.g.tracking = self.g.narrating = True

    def both(self, name, function, *args):
        """Make a call on the evaluator and the full build, and compare all that it does."""
        self.evaluator.emitted.clear()
        result = attempt(function, *args)
        assert attempt(self.full.call, name, *args) == result, name
        assert self.full.take_events() == self.evaluator.emitted, name
        assert self.full.read("state") == self.g.state, name
        assert self.full.read("hits") == self.g.hits, name
        return result

    def advance(self, move):
        g = self.g
        count = self.both("advance", g.advance, move)
        assert attempt(self.silent.call, "silently", move) == count
        assert self.silent.read("state", g.rules_size) == g.state[: g.rules_size]
        told = self.silent.take_events()
        if count == HALTED:
            assert told and told == self.evaluator.emitted[-len(told) :]
            return None
        assert told == []
        assert self.full.read("moves", count) == self.silent.read("moves", count) == g.moves[:count]
        return g.moves[:count]

    def look_around(self, dice, seen):
        g, block = self.g, list(self.g.state)
        self.both("view", lambda viewer: view(g, viewer), dice.randrange(g.seats + 2))
        self.both("why_not", g.why_not, dice.choice(seen))
        self.both("resample", lambda *args: resample(g, *args), dice.randrange(g.seats), 7, 100)
        g.state = block
        self.full.write("state", block)

    def compare_with_refusals(self, moves, codes):
        """Listing tests many moves at once, and `why_not` tests one, in quite different code."""
        g, block = self.g, list(self.g.state)
        for code in codes:
            action = self.program.actions[code % (1 << ACTION_BITS)]
            faces = [
                face
                for field in action.parameters
                if field.kind == "combination"
                for face in self.program.readings[field.names][code >> field.shift].faces
            ]
            self.full.write("picked", [faces.count(face) for face in range(g.faces)])
            stage = attempt(self.full.call, "why_not", code)
            assert (stage == 0) == (code in moves), f"{action.name} {code}"
            self.full.write("state", block)
        self.full.take_events()
        self.full.write("picked", g.picked)
        self.full.write("hits", g.hits)

    def play(self, seed, most=400):
        """Returns how many moves were made, and whether the rules failed."""
        g, dice, seen = self.g, random.Random(seed), []
        g.state = [*self.program.initial, *[0] * (g.block_size - g.rules_size)]
        g.state[RANDOM] = seed
        g.moved[0] = 0
        for engine in (self.full, self.silent):
            engine.write("state", g.state)
            engine.write("moved", [0])
        moves, made = self.advance(0), 0
        while moves and made < most:
            seen += moves
            if self.check_refusals:
                self.compare_with_refusals(moves, dice.choices(seen, k=10))
            if dice.random() < 0.1:
                self.look_around(dice, seen)
            moves = self.advance(dice.choice(moves))
            made += 1
        return made, moves is None


def play_game(g, seed, simulations):
    """In the kernel's subset: a whole game between like bots."""
    count = start_game(g, seed)
    while count:
        count = g.advance(bot_move(g, count, simulations))
