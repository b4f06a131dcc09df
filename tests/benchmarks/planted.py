"""Whether `balance` finds what has been planted, and no more, and `sweep` recovers a cost.

    python tests/benchmarks/planted.py [--runs N] [--bots BOT] [GAME ...]

The small games have cards that are all equal. Each run has other seeds, and plants other cards.
Experts are trained anew for each planting; among equal cards, for each of three lengths.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import nightdsl
from nightdsl.grammar.loading.loader import load_rulebook
from nightdsl.interpreter.playtest.balance.restricted import ALWAYS, NEVER
from nightdsl.interpreter.playtest.balance.study import balance
from nightdsl.interpreter.playtest.balance.weighing import Arm, Scales
from nightdsl.interpreter.playtest.lineups import Lineup
from nightdsl.interpreter.playtest.sampling import Session
from nightdsl.interpreter.playtest.sweeps import sweep
from nightdsl.interpreter.playtest.workers import Threads

FOLDER = Path(__file__).parents[1] / "interpreter" / "playtest"
SMALL = ("stall", "picks", "skirmish")
# A card that is made strong, one that is made useless, and the cells that do it.
BUNDLED = {
    "draft": (
        "Tofu Skewer",
        "Three Lanterns",
        {"Tofu Skewer.points": 3, "Three Lanterns.lanterns": 0},
    ),
    "deck_builder": (
        "Surveyor",
        "Chandlery",
        {
            "Surveyor.coins": 3,
            **{f"Chandlery.{x}": 0 for x in ("draws", "actions", "buys", "coins")},
        },
    ),
}


def verdicts(session, game, bots, seed):
    kinds = sorted({face.kind for face in game.rules.faces})  # This leaves out the tournament.
    return {
        x.thing.name: x.verdict
        for x in balance(session, game, kinds, bots=bots, seed=seed).of_kind("card")
    }


def plantings(name):
    if name in BUNDLED:
        strong, useless, cells = BUNDLED[name]
        return [(strong, useless, nightdsl.load(name, options=cells))]
    path = FOLDER / f"{name}.ngl"
    cards = [face.name for face in nightdsl.load(path).rules.faces]
    return [
        (
            strong,
            useless,
            nightdsl.load(path, options={f"{strong}.points": 6, f"{useless}.points": 0}),
        )
        for strong, useless in zip(cards[:3], cards[3:], strict=False)
    ]


def planted(session, name, bots, runs):
    games, seen = plantings(name), Counter()
    for run in range(runs):
        strong, useless, game = games[run % len(games)]
        found = verdicts(session, game, bots or (None if name in BUNDLED else "expert:5"), run)
        seen.update(strong=found.pop(strong) == "strong", useless=found.pop(useless) == "weak")
        if name in SMALL:
            seen.update(others=not set(found.values()) <= {"fair", "unclear"})
    return f"of {runs} runs, found or accused: {dict(seen)}"


def equal(session, name, bots, runs):
    game, seen = nightdsl.load(FOLDER / f"{name}.ngl"), Counter()
    for run in range(runs):
        found = verdicts(session, game, bots or f"expert@{(1, 0.5, 0.25)[run % 3]}:1", run).values()
        seen.update(false=not set(found) <= {"fair", "unclear"}, unclear="unclear" in found)
    return f"of {runs} runs among equal cards: {dict(seen)}"


def tuned(session, name, bots, runs):
    """One card starts at the wrong value, and the aim is that it be worth what the next is."""
    path, seen = FOLDER / f"{name}.ngl", Counter()
    card, *rest = (face.name for face in nightdsl.load(path).rules.faces)
    cell, options = f"{card}.points", {}
    if name == "stall":  # With coins to spare, a cost of 4 would be as good as one of 3.
        cell, options = (
            f"{card}.cost",
            {"thrift": "1", **{f"{x}.points": "8" for x in (card, *rest)}},
        )
    bots = bots or "expert:1"
    game = nightdsl.load(path, options=options)
    scales, arms = (
        Scales(game, Lineup.parse(bots, game), 1 << 50),
        [Arm.of(1, ALWAYS), Arm.of(1, NEVER)],
    )
    scales.weigh(session, arms, 10_000)
    always, never = (scales.change(arm).value for arm in arms)
    aims, varied = [f"worth:{card}={100 * (always - never):.1f}"], {cell: list("12345")}
    for run in range(runs):
        found = sweep(
            session,
            load_rulebook(path),
            varied,
            aims,
            options=options,
            games=2000,
            bots=bots,
            seed=run,
        )
        seen[found.chosen.values[cell]] += 1
    return f"{cell}, truly 3, was tuned to: {dict(seen)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="GAME", default=[*SMALL, *BUNDLED])
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--bots")
    arguments = parser.parse_args()
    with Threads() as workers:
        for name in arguments.names:
            experiments = [(planted, 1), *[(equal, 3), (tuned, 1)] * (name in SMALL)]
            for experiment, times in experiments:
                start = time.perf_counter()
                found = experiment(Session(workers), name, arguments.bots, times * arguments.runs)
                print(f"{name}: {found} ({time.perf_counter() - start:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
