"""`make bench`: our speed beside OpenSpiel's, in one run on one core.

    python tests/benchmarks/bench.py [--seconds S] [GAME ...]

It exits with 1 if a target is missed. Strength is measured by strength.py.
"""

import argparse
import itertools
import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import nightdsl
import playouts
import rivals
import scaling
from nightdsl.interpreter.bots.exports import THINK
from nightdsl.interpreter.bots.search_state import bot_fields
from nightdsl.interpreter.wasm import Driver, Instance, compile_module

CLASSICS = {
    "connect_four": 5,
    **dict.fromkeys(("hearts", "crazy_eights", "breakthrough", "reversi"), 3),
    **dict.fromkeys(("battleship", "backgammon", "hanabi", "gin_rummy", "dou_dizhu"), 3),
    **dict.fromkeys(("tic_tac_toe", "pig", "kuhn_poker", "leduc_poker", "goofspiel", "euchre"), 1),
}
RULEBOOKS = ("4mation", "midsummer", "jailbreak", "4am")
MODERN = ("deck_builder", "gem_trader", "draft", "bluff", "routes", "tiles", "dice")
MODERN_DECISIONS = 1_000_000
MODERN_SECONDS = 2
SEARCH_TARGET = 3
API_TARGET = 20
LOADING_TARGET = 12
STATE_TARGET = 15
EDIT_SECONDS = 1.5
MEMORY_MB = 200
FLAT_MB = 1

# Run in a new process, so that starting Python and every import are counted.
FIRST_PLAYOUT = """
import sys, time, nightdsl, playouts
playouts.random_engine(nightdsl.load(sys.argv[1]).program).call("play", 0, 1)
print(time.process_time())
"""
PEAK = """
import resource, sys, time, nightdsl, playouts
def peak():
    # On Linux, ru_maxrss starts from the size of the parent process.
    if sys.platform == "linux":
        return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2
"""
START_UP = f"""{PEAK}
program = nightdsl.load(sys.argv[1]).program
playouts.random_engine(program).call("play", 0, 1)
seconds = time.process_time()
playouts.Table(program).play(0, [200] * program.layout.seats)
print([seconds, peak()])
"""
MEMORY = f"""{PEAK}
program = nightdsl.load("4am").program
engine, table, peaks = playouts.random_engine(program), playouts.Table(program), []
for games, searched in ((2_000, 1), (200_000, 10)):
    engine.call("play", 0, games)
    for seed in range(searched):
        table.play(seed, [200] * program.layout.seats)
    peaks.append(peak())
print(peaks)
"""


class Report:
    def __init__(self):
        self.missed = 0

    def heading(self, title, ours="nightdsl", theirs="OpenSpiel"):
        print(f"\n{title:<34}{ours:>12}{theirs:>12}{'ratio':>8}  target")

    def ratio(self, name, ours, theirs, target, note=""):
        figures = f"  {name:<32}{ours:>12,.0f}{theirs:>12,.0f}{ours / theirs:>7.1f}x"
        self.line(f"{figures}  {target}x", ours >= target * theirs, note)

    def cost(self, name, ours, theirs, most):
        figures = f"  {name:<32}{ours:>12,.1f}{theirs:>12,.1f}{ours / theirs:>7.1f}x"
        self.line(f"{figures}  at most {most}x", ours <= most * theirs)

    def line(self, text, is_met, note=""):
        self.missed += not is_met
        print(f"{text} {'met' if is_met else 'MISSED'} {note}".rstrip(), flush=True)


def random_games(report, names, seconds):
    report.heading("Random games per CPU second")
    for name in names:
        engine = playouts.random_engine(nightdsl.load(name).program)
        rates = playouts.per_second(
            seconds, playouts.random_games(engine), rivals.random_games(name)
        )
        note = "" if rivals.loops_in_cpp(rivals.load(name)) else "*"
        report.ratio(name, *rates, CLASSICS[name], note)


def random_decisions(report, names, seconds):
    report.heading("Decisions per CPU second")
    per_game = rivals.mean_decisions("hearts")
    for name in names:
        engine = playouts.random_engine(nightdsl.load(name).program)
        ours, hearts = playouts.per_second(
            seconds,
            playouts.random_games(engine, count_decisions=True),
            rivals.random_games("hearts"),
        )
        report.ratio(f"{name}, against its Hearts", ours, hearts * per_game, 1, "*")


def searches(game, blocks):
    engine = Instance(compile_module(game.program, Driver(THINK, bot_fields(game.program))))
    turns = enumerate(itertools.cycle(blocks))

    def search():
        seed, block = next(turns)
        engine.write("state", block)
        engine.write("simulated", [0])
        engine.call("think", rivals.SIMULATIONS, seed, 0)
        return engine.read("simulated")[0]

    return search


def first_real_choices(game):
    """Positions like those that OpenSpiel is given: the first choice of a card to play."""
    for seed in range(8):
        state = game.start(seed)
        while len(moves := state.legal_moves()) == 1 or moves[0].action != "play":
            state.apply(moves[seed % len(moves)])
        yield state.block


def search_rates(report, names, seconds):
    report.heading("Search simulations per CPU second")
    if "connect_four" in names:
        game = nightdsl.load("connect_four")
        tasks = searches(game, [game.start(0).block]), rivals.opening_searches("connect_four")
        report.ratio("connect_four, MCTSBot", *playouts.per_second(seconds, *tasks), SEARCH_TARGET)
    if "hearts" in names:
        game = nightdsl.load("hearts")
        [ours] = playouts.per_second(seconds, searches(game, list(first_real_choices(game))))
        if theirs := rivals.hearts_search_rate(seconds):
            report.ratio("hearts, ISMCTSBot", ours, theirs, SEARCH_TARGET)
        else:
            report.line(f"  hearts: ours {ours:,.0f}, but ISMCTSBot crashed:", False)


def moves_from_python(name):
    game, dice, seeds = nightdsl.load(name), random.Random(1), itertools.count()

    def play():
        state, decisions = game.start(next(seeds)), 0
        while not state.is_over:
            state.apply(dice.choice(state.legal_moves()))
            decisions += 1
        return decisions

    return play


def api_moves(report, names, seconds):
    report.heading("Microseconds for a move in Python")
    for name in names:
        tasks = moves_from_python(name), rivals.moves_from_python(name)
        report.cost(name, *(1e6 / x for x in playouts.per_second(seconds, *tasks)), API_TARGET)


def ten_times_the_rules(report):
    report.heading("Ten renamed copies of 4am", "ten", "one")
    one, ten = scaling.loading_seconds()
    report.cost("milliseconds to load", 1000 * ten, 1000 * one, LOADING_TARGET)
    one, ten = scaling.state_words()
    report.cost("kilobytes of state", ten * 8 / 1000, one * 8 / 1000, STATE_TARGET)


def python(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.check_output(command, cwd=Path(__file__).parent, text=True)


def edit_to_playout(report):
    text = nightdsl.load("4am").rulebook.source.text
    clock, cpu = [], []
    with tempfile.TemporaryDirectory() as folder:
        for goal in range(20, 25):
            edited = Path(folder, "4am.ngl")
            edited.write_text(text.replace("goal = 25", f"goal = {goal}"), encoding="utf-8")
            start = time.perf_counter()
            cpu.append(float(python(FIRST_PLAYOUT, edited)))
            clock.append(time.perf_counter() - start)
    waited, worked = statistics.median(clock), statistics.median(cpu)
    words = f"From an edit of 4am.ngl to its first playout: {waited:.2f} s ({worked:.2f} s of CPU)"
    report.line(f"\n{words}; under {EDIT_SECONDS} s", waited < EDIT_SECONDS)


def modern_game(report, name, seconds):
    engine = playouts.random_engine(nightdsl.load(name).program)
    [rate] = playouts.per_second(seconds, playouts.random_games(engine, 500, count_decisions=True))
    words = f"\n{name}: {rate:,.0f} random decisions per CPU second; at least {MODERN_DECISIONS:,}"
    report.line(words, rate >= MODERN_DECISIONS)
    if sys.platform != "win32":
        taken, peak = json.loads(python(START_UP, name))
        words = f"  Loaded and compiled in a new process in {taken:.2f} s of CPU"
        report.line(f"{words}; under {MODERN_SECONDS} s", taken < MODERN_SECONDS)
        report.line(
            f"  Peak memory with search bots: {peak:.1f} MB; under {MEMORY_MB}", peak < MEMORY_MB
        )


def memory(report):
    if sys.platform == "win32":
        print("Memory is not measured on Windows.")
        return
    few, many = json.loads(python(MEMORY))
    words = f"Peak memory: {few:.1f} MB after 2,000 games of 4am, {many:.1f} MB after 200,000"
    report.line(f"{words}; under {MEMORY_MB} MB and flat", many < min(MEMORY_MB, few + FLAT_MB))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help="measure only these")
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for each figure")
    arguments = parser.parse_args()
    known = [*CLASSICS, *RULEBOOKS, *MODERN]
    if not set(arguments.games) <= set(known) or not arguments.seconds > 0:
        parser.error(f"--seconds must be above 0, and the games are {', '.join(known)}")
    names, seconds, report = arguments.games or known, arguments.seconds, Report()
    if hasattr(os, "sched_setaffinity"):  # A virtual machine's cores can differ by half.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print(f"{platform.machine()}, Python {platform.python_version()},", end=" ")
    print(f"wasmtime {version('wasmtime')}, OpenSpiel {version('open-spiel')}")
    if classics := [name for name in names if name in CLASSICS]:
        random_games(report, classics, seconds)
    if rulebooks := [name for name in names if name in RULEBOOKS]:
        random_decisions(report, rulebooks, seconds)
    if pair := [name for name in names if name in ("connect_four", "hearts")]:
        search_rates(report, pair, seconds)
        api_moves(report, pair, seconds)
    for name in (name for name in names if name in MODERN):
        modern_game(report, name, seconds)
    if "4am" in names:
        ten_times_the_rules(report)
        edit_to_playout(report)
        memory(report)
    print("\n* OpenSpiel pays for one Python call a game here, which understates it in tiny games.")
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
