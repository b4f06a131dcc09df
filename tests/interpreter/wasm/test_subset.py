"""Functions in the kernel's subset give the same compiled as they do in Python."""

import itertools
import pickle
import re
import signal
import threading
from math import isqrt

import pytest
from nightdsl.interpreter.core import nodes as core
from nightdsl.interpreter.core.bits import wrap
from nightdsl.interpreter.kernel.chance import add_candidate, draw, mix
from nightdsl.interpreter.kernel.machine import Halted, clear_words, copy_words
from nightdsl.interpreter.wasm import (
    Array,
    Driver,
    Export,
    Instance,
    SubsetError,
    compile_module,
    modes,
)
from support.core_programs import bare_program
from support.evaluator import Evaluator

ARG = core.Local(0)
# It fails on a negative move, after an event. Otherwise it says whether it is tracking.
ADVANCE = (
    core.If(core.Binary("<", ARG, core.Const(0)), (core.Emit(ARG), core.Halt())),
    core.Return(core.InMode("tracking")),
)
# The same, made too long to be inlined.
WHY_NOT = (*[core.Store("hits", core.Const(0), ARG)] * 200, *ADVANCE)
PROGRAM = bare_program(
    [core.Function("advance", 1, 1, ADVANCE), core.Function("why_not", 1, 1, WHY_NOT)]
)
FIELDS = {"pad": Array(100), "primes": (2, 3, 5, 7, 11), "limit": 4}


def arithmetic(g, a, b):
    g.emit(a // (abs(b) + 1))
    g.emit(a % (abs(b) + 1))
    g.emit(a >> (b & 63))
    g.emit(a >> 63)
    g.emit(min(a, b, 3) - max(a, -b))
    g.emit(isqrt(abs(a) & 0xFFFFFFFFFF) + abs(b).bit_length())
    g.emit(mix(wrap(a * b)))
    g.emit((a and b) + (a or b) + (not a) + int(-3 <= b < 4) + bool(b) + (~a if a > b else -b))
    return len(g.primes) * g.limit


def _bump(g, by):
    g.pad[0] += by
    return g.pad[0]


def order_of_calls(g, a, b):
    g.emit(g.pad[0] + _bump(g, 1) + g.pad[0])
    g.emit(a > 0 and _bump(g, 2))
    g.emit(b or _bump(g, 3))
    g.emit(_bump(g, 4) if a < b else _bump(g, 5))
    g.emit(0 < b < _bump(g, 1))
    g.pad[0] += _bump(g, 1)
    g.pad[_bump(g, 1) & 7] = g.pad[0]
    while _bump(g, 1) % 5:
        g.emit(1)


def loops(g, a, b):
    total = 0
    for i in range(b % 7, -2, -2):
        if i == 3:
            continue
        b += 1
        i += 10
        total += i
    for i in range(len(g.primes)):
        if g.primes[i] > a:
            break
        total += g.primes[i]
    return total + i


def bulk(g, a, b):
    copy_words(g.pad, 1, g.primes, 0, 5)
    copy_words(g.pad, 2, g.pad, 1, 4)
    copy_words(g.pad, a & 3, g.pad, 3, b & 7)
    copy_words(g.pad, 40, g.pad, 0, 60)
    clear_words(g.pad, 41, b & 3)
    clear_words(g.pad, a & 7, 2)


def catching(g, a, b):
    result = 5
    try:
        result = g.advance(a)
        with modes(g, tracking=False):
            result = 10 * result + g.advance(1) + g.tracking
            result += g.why_not(b)
    except Halted:
        result += 100
    return result + 1000 * g.advance(2)


@pytest.mark.parametrize("function", [arithmetic, order_of_calls, loops, bulk, catching])
def test_compiled_is_as_python(function):
    exports = {"run": Export(function, {"tracking"}, is_brief=True)}
    compiled = Instance(compile_module(PROGRAM, Driver(exports, FIELDS)))
    interpreter = Evaluator(PROGRAM, Driver(exports, FIELDS))
    g = interpreter.machine
    for a, b in itertools.product((-(2**40), -7, -1, 0, 1, 6, 2**40 + 1), repeat=2):
        interpreter.emitted.clear()
        assert compiled.call("run", a, b) == interpreter.call("run", a, b)
        assert compiled.take_events() == interpreter.emitted
        assert compiled.read("pad") == g.pad


def uses_a_list(g):
    return [1, 2][0]


def divides(g, a):
    return a / 2


def writes_a_constant(g):
    g.primes[0] = 1


def reads_no_field(g):
    return g.missing


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (uses_a_list, "`[1, 2]` must be an array of `g`"),
        (divides, "`a / 2` is outside the subset"),
        (writes_a_constant, "`g.primes` must be an array of `g`"),
        (reads_no_field, "`g.missing` is not among the module's fields"),
        (lambda g: 0, "must be defined at the top of its module"),
    ],
)
def test_more_than_the_subset_is_refused(function, words):
    with pytest.raises(SubsetError, match=re.escape(words)):
        compile_module(PROGRAM, Driver({"run": Export(function)}, FIELDS))


def chatter(g, count):
    for i in range(count):
        g.emit(i)


def forever(g):
    while True:
        g.pad[0] += 1
        g.advance(0)


@pytest.fixture(scope="module")
def module():
    exports = {"advance": Export("advance"), "chatter": Export(chatter), "forever": Export(forever)}
    return pickle.loads(pickle.dumps(compile_module(PROGRAM, Driver(exports, FIELDS))))


def test_an_uncaught_failure_raises_and_the_instance_lives_on(module):
    engine = Instance(module)
    with pytest.raises(Halted):
        engine.call("advance", -4)
    assert engine.take_events() == [-4]
    assert engine.call("advance", 1) == 0


def test_events_outgrow_the_memory_that_there_was(module):
    engine = Instance(module)
    engine.write("pad", [7])
    engine.call("chatter", 300_000)
    assert engine.take_events() == list(range(300_000))
    assert engine.read("pad", 1) == [7]


def test_the_host_cannot_write_past_an_array(module):
    with pytest.raises(IndexError):
        Instance(module).write("pad", [1, 2], start=99)


def test_ctrl_c_stops_a_call_and_keeps_its_work(module):
    if threading.current_thread() is not threading.main_thread():
        pytest.skip("only the main thread hears Ctrl-C")
    engine = Instance(module)

    def interrupt_once_running():
        while not engine.read("pad", 1)[0]:
            pass
        signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Thread(target=interrupt_once_running, daemon=True).start()
            engine.call("forever")
    finally:
        signal.signal(signal.SIGINT, before)
    assert engine.call("advance", 1) == 0
    [stopped_at] = engine.read("pad", 1)
    assert stopped_at > 0
    assert engine.read("pad", 1) == [stopped_at]


def loaded_die(g, template, subject, value):
    return value + 10 * subject


def draws(g):
    add_candidate(g, 2, 1)
    return draw(g, 4)


@pytest.mark.parametrize(("overrule", "face"), [(None, 2), (loaded_die, 42)])
def test_chance_can_be_overruled(overrule, face):
    module = compile_module(PROGRAM, Driver({"draws": Export(draws)}, overrule=overrule))
    assert Instance(module).call("draws") == face
