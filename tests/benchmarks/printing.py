"""How the time and memory of `nightdsl print` grow with the cards, each with its own 35 words.

    python tests/benchmarks/printing.py

It exits with 1 if 500 cards take 20 s or 500 MB, or twice as many over 2.2 times as long.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORDS = "draw a card then discard each player gains two coins unless they reveal an action"
NIGHTDSL = Path(sys.executable).with_name("nightdsl")


def measure(folder, count):
    dice = random.Random(count)
    rows = (f"Card {n},{n % 9},{' '.join(dice.choices(WORDS.split(), k=35))}" for n in range(count))
    (folder / f"deck{count}.csv").write_text("\n".join(["name,cost,text", *rows]))
    quietly = {"cwd": folder, "check": True, "capture_output": True}
    subprocess.run([NIGHTDSL, "new", "--from", f"deck{count}.csv"], **quietly)
    start = time.perf_counter()
    subprocess.run([NIGHTDSL, "print", f"deck{count}.ngl"], **quietly)
    seconds = time.perf_counter() - start
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"{count:5} cards: {seconds:.1f} s, {megabytes:.0f} MB")
    return seconds, megabytes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        (seconds, megabytes), (doubled, _) = (measure(Path(name), n) for n in (500, 1000))
    print(f"Twice the cards take {doubled / seconds:.2f} times as long.")
    sys.exit(seconds >= 20 or megabytes >= 500 or doubled > 2.2 * seconds)
