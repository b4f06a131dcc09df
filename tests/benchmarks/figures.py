"""Random play and perft on the compiled engine, beside figures from other implementations.

    python tests/benchmarks/figures.py [--games N]

z is the difference in standard errors. It exits with 1 if one reaches 4, or a count differs.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from support import game
from support import outside_figures as outside


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=outside.THEIR_GAMES)
    games = parser.parse_args().games
    if games < 1000:
        parser.error("z means little for fewer than 1000 games")
    agrees = True
    for (name, players), printed in outside.RANDOM_PLAY.items():
        print(
            f"{f'{name}, {players} players, {games:,} games':<42}{'ours':>10}{'theirs':>20}{'z':>8}"
        )
        for figure in outside.random_play(game(name, players), printed, games):
            ours = f"{figure.ours:.3f} ({figure.our_deviation:.2f})"
            theirs = f"{figure.theirs:g} ({figure.their_deviation:.2f})"
            print(f"  {figure.measure:<30}{ours:>20}{theirs:>20}{figure.z:>+8.2f}")
            agrees &= abs(figure.z) < outside.MOST_Z
    for name, theirs in outside.PERFT.items():
        ours = outside.compiled_perft(name, len(theirs))
        print(f"{name} perft: {ours}", "agrees" if ours == theirs else f"DIFFERS from {theirs}")
        agrees &= ours == theirs
    return int(not agrees)


if __name__ == "__main__":
    sys.exit(main())
