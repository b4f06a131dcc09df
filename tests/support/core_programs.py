"""Programs written straight in the core: by hand, or at random from a seed."""

import itertools
import random

import attrs
from nightdsl.interpreter.core import nodes as core
from nightdsl.interpreter.core.layout import REGISTERS, Layout
from nightdsl.interpreter.core.nodes import (
    Assign,
    Binary,
    Break,
    Const,
    If,
    Load,
    Local,
    Select,
    Unary,
)
from nightdsl.interpreter.core.program import End, Program
from nightdsl.interpreter.kernel.chance import below

WORDS = 8  # of the block, after the registers, that generated programs read and write
EDGES = (0, 1, -1, 2, 3, 7, 8, 63, 64, 255, -128, 2**31, -(2**31), 2**63 - 1, -(2**63))
TABLES = {
    "flat": (5,) * 8,
    "even": tuple(range(3, -21, -3)),
    "bytes": (0, 127, -128, 1, 9, -1, 4, 4),
    "halves": (0, 128, -129, 1, 9, 32767, -32768, 4),
    "words": (32768, 2**31 - 1, -(2**31), 0, 1, 2, 3, 5),
    "wide": (2**31, -(2**63), 2**63 - 1, 0, 1, -2, 3, 5),
}


def bare_program(functions=(), tables=None):
    """One seat, no cards and no board."""
    size = REGISTERS + WORDS
    nothing = {x.name: () if x.type.startswith("tuple") else 0 for x in attrs.fields(Layout)}
    sizes = dict.fromkeys(("rules_size", "block_size", "knowledge_at", "board_at"), size)
    layout = Layout(**nothing | sizes | dict.fromkeys(("seats", "sites", "move_limit"), 1))
    return Program(
        layout=layout,
        initial=(0,) * size,
        functions={function.name: function for function in functions},
        tables=tables or {},
        flow=range(0),
        **dict.fromkeys(("templates", "actions", "choices", "zones", "values"), ()),
        **dict.fromkeys(("layers", "sites", "cues", "score_terms"), ()),
        names={},
        readings={},
        endings=(End("over", 0, False),),
        teams=(0,),
        has_score=False,
        sides=(0,),
        strategy_lines=(0,),
        has_hint=False,
        has_sealed_moves=False,
        probes={},
        entries={},
    )


def generated_program(seed, count=6):
    """Functions f0, f1 and so on, each of two arguments, each calling only earlier ones."""
    dice = random.Random(seed)
    return bare_program([_Writer(dice, i).function() for i in range(count)], TABLES)


class _Writer:
    VARIABLES = 5

    def __init__(self, dice, index):
        self.dice = dice
        self.index = index
        self.labels = itertools.count()
        self.counters = itertools.count(self.VARIABLES)

    def function(self):
        start = [Assign(Local(i), self.constant()) for i in range(2, self.VARIABLES)]
        body = (*start, *self.body(self.dice.choice((0, 1, 2, 3, 3)), ()))
        if self.dice.random() < 0.8:
            body += (core.Return(self.value(2)),)
        return core.Function(f"f{self.index}", 2, next(self.counters), body)

    def constant(self):
        return Const(
            self.dice.choice(EDGES) if self.dice.random() < 0.4 else self.dice.randrange(4)
        )

    def variable(self):
        return Local(self.dice.randrange(self.VARIABLES))

    def small(self, depth):
        """The core's arithmetic never overflows, so its operands are cut down first."""
        if self.dice.random() < 0.3:
            return Const(self.dice.randint(-9, 9))
        return Binary("-", Binary("&", self.value(depth), Const(0xFFFF)), Const(0x7000))

    def below(self, limit, depth):
        return Binary("%", self.value(depth), Const(limit))

    def address(self, depth):
        # What is added to may be negative, as with a seat that is counted from -1.
        lowered = Binary("-", self.below(WORDS, depth), Const(3))
        return Binary("+", Binary("^", lowered, Const(0)), Const(REGISTERS + 3))

    def value(self, depth):
        dice, depth = self.dice, depth - 1
        match dice.randrange(12) if depth >= 0 else dice.randrange(3):
            case 0:
                return self.constant()
            case 1 | 2:
                return self.variable()
            case 3:
                return Load("state", self.address(depth))
            case 4:
                return Load(dice.choice(list(TABLES)), self.below(8, depth))
            case 5:
                op = dice.choice(list(core.UNARY))
                is_for_counts = op in ("isqrt", "bit_length")
                return Unary(op, self.below(1 << 40, depth) if is_for_counts else self.value(depth))
            case 6:
                return Select(self.value(depth), self.value(depth), self.value(depth))
            case 7:
                return Binary(dice.choice("+-*"), self.small(depth), self.small(depth))
            case 8:
                divisor = Binary("+", self.below(dice.choice((1, 9)), depth), Const(1))
                divisor = dice.choice((divisor, Const(dice.choice((1, 2, 3, 7, 8, 2**32)))))
                return Binary(dice.choice(("//", "%")), self.value(depth), divisor)
            case 9 if dice.random() < 0.3:
                return core.InMode(dice.choice(("tracking", "narrating", "counting")))
            case 9:
                # Only the chosen side may be worked out: the other would divide by zero.
                test = self.below(3, depth)
                return Select(test, Binary("//", self.small(depth), test), self.constant())
            case _:
                op = dice.choice(("&", "|", "^", "<<", ">>", "==", "!=", "<", "<="))
                return Binary(op, self.value(depth), self.value(depth))

    def body(self, depth, labels):
        count = self.dice.randint(0, 4)
        return tuple(node for _ in range(count) for node in self.statements(depth - 1, labels))

    def dispatch(self, depth, labels):
        """A loop like that of `advance`, whose cases name the next. It stops after a few."""
        dice, count = self.dice, self.dice.randint(1, 5)
        leave, again = next(self.labels), next(self.labels)
        index, fuel = Local(next(self.counters)), Local(next(self.counters))

        def go():
            case = dice.choice((Const(dice.randrange(count)), self.below(count, 0)))
            return Assign(index, case), Break(again)

        def case():
            own = Local(next(self.counters))
            return (
                Assign(fuel, Binary("-", fuel, Const(1))),
                If(Binary("<", fuel, Const(0)), (Break(leave),)),
                Assign(own, self.value(1)),
                *self.body(depth - 1, (*labels, leave, again)),
                core.Emit(own),
                If(self.value(1), go()),
                *go(),
            )

        yield from (Assign(index, self.below(count, 0)), Assign(fuel, Const(6)))
        switch = core.Switch(index, tuple(case() for _ in range(count)))
        yield core.Loop(leave, (core.Block(again, (switch,)),))

    def statements(self, depth, labels):
        dice = self.dice
        match dice.randrange(14) if depth >= 0 else dice.randrange(8):
            case 0 | 1 | 2:
                yield Assign(self.variable(), self.value(dice.randrange(3)))
            case 3:
                yield core.Store("state", self.address(1), self.value(2))
            case 4:
                yield core.Emit(self.value(2))
            case 5 if self.index:
                args = (self.value(dice.randrange(2)), self.value(dice.randrange(2)))
                target = dice.choice((None, self.variable()))
                yield core.Call(target, f"f{dice.randrange(self.index)}", args)
            case 5:
                limit = Binary("+", self.below(50, 0), Const(1))
                yield core.Call(self.variable(), below, (limit,))
            case 6 | 7:
                ways = [core.Return(self.value(1)), *map(Break, labels * 4)]
                way = core.Halt() if dice.random() < 0.03 else dice.choice(ways)
                yield If(self.value(2), (way,)) if dice.random() < 0.9 else way
            case 8 | 9:
                yield If(self.value(2), self.body(depth, labels), self.body(depth, labels))
            case 10:
                cases = tuple(self.body(depth, labels) for _ in range(dice.randint(1, 4)))
                yield core.Switch(self.below(len(cases), 1), cases)
            case 11 if dice.random() < 0.4:
                yield from self.dispatch(depth, labels)
            case 11:
                label = next(self.labels)
                yield core.Block(label, self.body(depth, (*labels, label)))
            case _:
                label, count = next(self.labels), Local(next(self.counters))
                yield Assign(count, dice.choice((Const(dice.randrange(5)), self.below(4, 1))))
                parts = [
                    (If(Binary("<=", count, Const(0)), (Break(label),)),),
                    (Assign(count, Binary("-", count, Const(1))),),
                    (Assign(self.variable(), count),),
                    self.body(depth, (*labels, label)),
                ]
                dice.shuffle(parts)
                yield core.Loop(label, sum(parts, ()))
