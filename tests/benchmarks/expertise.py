"""How well the expert plays, with 95% intervals and the seats rotated.

    python tests/benchmarks/expertise.py [--games N] [--seconds S] [GAME ...]

Each match stops after N games, or about S seconds' worth of instructions. A result is in times a
fair share. `time` is how long the expert takes for a move, beside `search:1000`.
"""

import argparse
import time

import nightdsl
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.bots.spec import parse_bot
from nightdsl.interpreter.bots.training.duels import Arena
from nightdsl.interpreter.bots.training.experts import expert_for
from nightdsl.interpreter.playtest.estimates import share

GAMES = (
    *("midsummer", "jailbreak", "4am", "4mation", "hearts", "pig"),
    *("deck_builder", "gem_trader", "draft", "bluff", "routes", "tiles", "dice"),
)
FUEL_PER_SECOND = 10**10


def time_beside_search(game):
    """Both think about the same positions."""
    spent = {"expert": 0.0, "search": 0.0}
    bots = {name: make_bots(name, game, 0)[0] for name in spent}
    for bot in bots.values():
        bot.choose(game.start(0))  # This pays for compiling.
    for seed in range(50):
        state = game.start(seed)
        while not state.is_over:
            for name in ("search", "expert"):
                start = time.process_time()
                move = bots[name].choose(state)
                spent[name] += time.process_time() - start
            state.apply(move)
        if spent["search"] > 1:
            break
    return spent["expert"] / spent["search"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="GAME", default=GAMES)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    for name in arguments.names:
        game, start = nightdsl.load(name), time.perf_counter()
        expert = expert_for(game)
        trained = f"ready in {time.perf_counter() - start:.0f} s"
        trained += ", and falls back to search" * expert.falls_back
        trained += ", and does not look ahead" * expert.verdict.is_hasty
        print(f"{name}: {trained}; time {time_beside_search(game):.2f}", flush=True)
        fuel, ours = arguments.seconds * FUEL_PER_SECOND, parse_bot("expert", game.rules)
        for rival in ("search", *(strategy.name for strategy in game.rules.strategies)):
            theirs = parse_bot(rival, game.rules)
            found = Arena(game, expert.fields).duel(ours, theirs, arguments.games, fuel)
            if not found.games:
                print(f"  against {theirs.name}: too slow to finish a game in each seat")
                continue
            rate, fair = share(round(found.wins), found.games), found.fair_share
            print(
                f"  against {theirs.name}: {rate.value / fair:.2f} ({rate.low / fair:.2f} to"
                f" {rate.high / fair:.2f}) in {found.games} games; score {found.mean_score:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
