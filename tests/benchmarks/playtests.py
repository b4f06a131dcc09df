"""What a playtest's statistics cost, how it scales, and how often `compare` is wrong.

    python tests/benchmarks/playtests.py [cost] [cores] [memory] [errors] [--seconds S] [--trials N]

It exits with 1 if a target is missed. `cores` goes by the clock, so run it on an idle machine.
"""

import argparse
import itertools
import math
import subprocess
import sys
import time
from pathlib import Path

import nightdsl
import playouts
from nightdsl.interpreter.playtest.comparison import differences
from nightdsl.interpreter.playtest.lineups import Lineup
from nightdsl.interpreter.playtest.sampling import Sample, Session, first_seed
from nightdsl.interpreter.playtest.workers import Threads, cores

GAMES = ("4mation", "midsummer", "jailbreak", "4am", "connect_four", "hearts", "tic_tac_toe")
DICE = Path(__file__).parent.parent / "interpreter" / "playtest" / "dice.ngl"
KEPT_SPEED = 0.5
TWO_CORES = 1.7
FLAT_MB = 3
FALSE_FINDINGS = 0.05

PEAK = """
import atexit, sys
from nightdsl.cli.app import main
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1], file=sys.stderr))
main()
"""


def verdict(text, is_met):
    print(f"  {text}: {'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def play(workers, game, games, bots="random", seed=0):
    sample = Sample(game, Lineup.parse(bots, game), first_seed(seed), games)
    Session(workers).play([sample])
    return sample


def rates(game, seconds):
    """Bare playouts, and a whole playtest of a million games with its batches and merging."""
    bare = playouts.random_games(playouts.random_engine(game.program), 20_000)
    with Threads(1) as workers:
        play(workers, game, 1)
        [before] = playouts.per_second(seconds / 2, bare)
        start = time.process_time()
        games = play(workers, game, 1_000_000).games
        counted = games / (time.process_time() - start)
        [after] = playouts.per_second(seconds / 2, bare)
    return (before + after) / 2, counted


def cost(arguments):
    print("Random games per CPU second, bare and with statistics")
    for name in GAMES:
        bare, counted = rates(nightdsl.load(name), arguments.seconds)
        text = f"{name:<14}{bare:>12,.0f}{counted:>12,.0f}  {counted / bare:.2f} of it"
        yield verdict(text, counted >= KEPT_SPEED * bare)


def two_cores(arguments):
    print("Two cores against one, by the clock, each the best of three")
    if cores() < 2:
        print("  This machine has one core.")
        return
    for name, games, bots in (("midsummer", 300_000, "random"), ("4mation", 600, "search:200")):
        game, best = nightdsl.load(name), {1: math.inf, 2: math.inf}
        for jobs in (1, 2) * 3:
            with Threads(jobs) as workers:
                play(workers, game, 1, bots)
                start = time.perf_counter()
                play(workers, game, games, bots)
                best[jobs] = min(best[jobs], time.perf_counter() - start)
        text = f"{name}, {bots}: {best[1]:.2f} s and {best[2]:.2f} s, {best[1] / best[2]:.2f}x"
        yield verdict(text, best[1] >= TWO_CORES * best[2])


def memory(arguments):
    print("Peak memory of `nightdsl simulate midsummer --bots random`")
    if sys.platform != "linux":
        print("  It is measured only on Linux.")
        return
    peaks = []
    for games in ("10000", "1000000"):
        words = "simulate", "midsummer", "--bots", "random", "--games", games
        done = subprocess.run([sys.executable, "-c", PEAK, *words], capture_output=True, check=True)
        peaks.append(int(done.stderr.split()[0]) / 1024)
    text = f"{peaks[0]:.1f} MB for 10,000 games, and {peaks[1]:.1f} MB for 1,000,000"
    yield verdict(text, peaks[1] < peaks[0] + FLAT_MB)


def errors(arguments):
    trials, seeds = arguments.trials, itertools.count()
    print(f"Of {trials} comparisons of the same rules on different seeds, those with any finding")
    allowed = trials * FALSE_FINDINGS + 2 * math.sqrt(trials * FALSE_FINDINGS)
    with Threads() as workers:

        def compared(base, other, games):
            for _ in range(trials):
                yield differences(
                    *(play(workers, g, games, seed=next(seeds)) for g in (base, other))
                )

        for name, games in (("4mation", 2000), ("midsummer", 400), ("4am", 50)):
            game = nightdsl.load(name)
            false = sum(bool(variant.found) for variant in compared(game, game, games))
            yield verdict(
                f"{name}, {games} games: {false} ({false / trials:.1%})", false <= allowed
            )

        print("Those that find a head start of one pip in a dice race, on different seeds")
        base, ahead = nightdsl.load(DICE), nightdsl.load(DICE, options={"head_start": 1})
        edges = [variant.main[0].change for variant in compared(base, ahead, 1500)]
        found = sum(edge.low > 0 for edge in edges)
        size = sum(edge.value for edge in edges) / trials
        promised = sum(edge.detectable for edge in edges) / trials
        text = (
            f"1500 games: {found} ({found / trials:.1%}) found its {size * 100:.1f} points, "
            f"where 4 in 5 were promised for {promised * 100:.1f}"
        )
        yield verdict(text, size >= promised and found >= 0.8 * trials)


def main():
    parts = {"cost": cost, "cores": two_cores, "memory": memory, "errors": errors}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help="measure only these")
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for bare playouts")
    parser.add_argument("--trials", type=int, default=400, help="comparisons in each experiment")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts) or min(arguments.seconds, arguments.trials) <= 0:
        parser.error(f"The numbers must be above 0, and the parts are {', '.join(parts)}")
    met = [each for name in arguments.parts or parts for each in parts[name](arguments)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
