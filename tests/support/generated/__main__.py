"""python -m support.generated FIRST LAST: try the seeds from FIRST to before LAST.

Each game that goes wrong is shrunk and printed. It exits with 1 if there were any.
"""

import sys
from collections import Counter

from nightdsl import FileError
from nightdsl.interpreter.verify.lockstep import Disagreement

from support.generated import trial
from support.generated.writer import generated_game


def fault_in(text):
    """What goes wrong, if anything does. A traceback from a rule is a fault too."""
    try:
        trial.compare(trial.load(text))
    except Disagreement as bug:
        return bug.pair
    except FileError:
        raise
    except Exception as error:
        return (repr(error),)
    return None


def main(first, last):
    counts = Counter()
    for seed in range(first, last):
        text = generated_game(seed)
        try:
            text, game = trial.accepted(seed) or (None, None)
            counts.update(trial.compare(game) if game else {"refused by the checker": 1})
        except Exception as error:
            counts["faults"] += 1
            print(f"# Seed {seed}: {error!r}"[:300], flush=True)
            text = trial.shrunk(text, fault_in)
            print(f"{text}# {fault_in(text)}\n", flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:10,} {name}")
    return counts["faults"] > 0


sys.exit(main(*map(int, sys.argv[1:])))
