"""Our PettingZoo environments beside PettingZoo's own Connect Four, in one run on one core.

    python tests/benchmarks/environments.py [--seconds S] [GAME ...]

It exits with 1 if our Connect Four is slower than `connect_four_v3.env()`, which needs pygame.
"""

import argparse
import platform
import random
import statistics
import sys
import time
import warnings
from importlib.metadata import version

from nightdsl.interpreter.adapters import pettingzoo_env

GAMES = ("4mation", "midsummer", "jailbreak", "4am", "hearts")
ROUNDS = 5


def steps_per_second(env, seconds):
    """The loop that a learner runs: reset, observe, choose within the mask, step."""
    chooser, steps, start = random.Random(1), 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        env.reset(seed=steps)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(int(chooser.choice(observation["action_mask"].nonzero()[0])))
                steps += 1
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--seconds", type=float, default=1.5, help="CPU time for each figure")
    arguments = parser.parse_args()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        from pettingzoo.classic import connect_four_v3

    # Theirs is also timed without its three wrappers, since ours has none.
    envs = {
        "connect_four_v3.env()": connect_four_v3.env(),
        "connect_four_v3.raw_env()": connect_four_v3.raw_env(),
        **{name: pettingzoo_env(name) for name in ("connect_four", *arguments.games)},
    }
    # Taken in turns, so that a busy spell on the machine slows all alike.
    rounds = [
        {name: steps_per_second(env, arguments.seconds / ROUNDS) for name, env in envs.items()}
        for _ in range(ROUNDS)
    ]
    rates = {name: statistics.median(each[name] for each in rounds) for name in envs}
    print(f"PettingZoo {version('pettingzoo')}, Python {platform.python_version()}")
    for name, rate in rates.items():
        print(f"{name:28}{rate:10,.0f} steps per CPU second")
    wrapped, raw = (rates["connect_four"] / rate for rate in list(rates.values())[:2])
    print(f"Connect Four: {wrapped:.2f} times theirs, and {raw:.2f} times theirs without wrappers")
    return int(wrapped < 1)


if __name__ == "__main__":
    sys.exit(main())
