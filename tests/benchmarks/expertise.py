"""How well the expert plays, with 95% intervals and the seats rotated.

    python tests/benchmarks/expertise.py [--games N] [--seconds S] [--match BOT BOT] [GAME ...]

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
from nightdsl.interpreter.playtest.lineups import PLAYTEST_BOTS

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
            if spent["search"] > 4:
                break
        if spent["search"] > 1:
            break
    return spent["expert"] / spent["search"]


def report(arena, ours, theirs, games, seconds):
    found = arena.duel(ours, theirs, games, seconds * FUEL_PER_SECOND)
    heading = f"  {ours.name} against {theirs.name}:"
    if not found.games:
        print(heading, "too slow to finish a game in each seat", flush=True)
        return
    rate, fair = share(round(found.wins), found.games), found.fair_share
    print(
        f"{heading} {rate.value / fair:.2f} ({rate.low / fair:.2f} to {rate.high / fair:.2f})"
        f" in {found.games} games; score {found.mean_score:.1f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="GAME[:PLAYERS]", default=GAMES)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--match", nargs=2, action="append", metavar="BOT", help="only these")
    arguments = parser.parse_args()
    for word in arguments.names:
        name, _, players = word.partition(":")
        game, start = nightdsl.load(name, int(players) if players else None), time.perf_counter()
        expert = expert_for(game)
        trained = f"ready in {time.perf_counter() - start:.0f} s"
        trained += ", and falls back to search" * expert.falls_back
        trained += ", and does not look ahead" * expert.verdict.is_hasty
        trained += "" if arguments.match else f"; time {time_beside_search(game):.2f}"
        print(f"{word}: {trained}", flush=True)
        strategies = [strategy.name for strategy in game.rules.strategies]
        matches = [("expert", "search")] * (not expert.falls_back)
        matches += [(ours, theirs) for theirs in strategies for ours in ("expert", PLAYTEST_BOTS)]
        arena = Arena(game, expert.fields)
        for match in arguments.match or matches:
            bots = (parse_bot(each, game.rules) for each in match)
            report(arena, *bots, arguments.games, arguments.seconds)


if __name__ == "__main__":
    main()
