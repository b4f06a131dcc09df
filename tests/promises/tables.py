"""The games that keep the promises, and how closely they are looked at.

NIGHTDSL_PROMISES=N plays N whole games at each table, and looks at every step from every seat
(but saves at only a dozen).
"""

import os
import random
from functools import lru_cache
from pathlib import Path

from promises.witness import Run, Watched
from support import ROOT, game_names, player_counts, rulebook

DEEP = int(os.environ.get("NIGHTDSL_PROMISES") or 0)
GAMES = Path(__file__).parent / "games"
OWN = {path.stem: path for path in sorted(GAMES.rglob("*.ngl"))}
TINY = sorted(path.stem for path in (GAMES / "tiny").glob("*.ngl"))


def source(name):
    return str(OWN.get(name, name))


def tables():
    """Every bundled game and variant, and the games in this folder, at every player count."""
    return [(name, n) for name in (*game_names(), *OWN) for n in player_counts(source(name))]


@lru_cache(maxsize=2)
def watched(name, players=None):
    return Watched(rulebook(source(name)), players)


def is_variant(name):
    return (ROOT / "games" / "variants" / f"{name}.ngl").exists()


def random_run(game, seed, longest=130):
    run, dice = Run(game, seed), random.Random(seed)
    while not run.state.is_over and (DEEP or len(run.moves) < longest):
        moves = run.state.legal_moves()
        assert moves, "an unfinished game has no legal move"
        run.apply(dice.choice(moves))
    return run


def seeds(name, players):
    # The games in this folder are short, and are there to reach the rare cases.
    count = max(1, DEEP) * (4 if name in OWN else 1)
    return range(1000 * players, 1000 * players + count)


def some(items, dice, count):
    """All of them in the deep setting, and otherwise a few, in their order."""
    items = list(items)
    if DEEP or len(items) <= count:
        return items
    return [items[i] for i in sorted(dice.sample(range(len(items)), count))]
