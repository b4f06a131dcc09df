"""Keep today's files, records and names for later versions to be tested on.

Run it once for each release: python tests/compatibility/freeze.py 0.1.0
It leaves the release's `project` folder to you: see docs/compatibility.md.
"""

import os
import shutil
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from compatibility.surface import surface  # noqa: E402
from support import ROOT, run_process  # noqa: E402

GAMES = ["games/*.ngl", "games/classics/*.ngl", "games/variants/*.ngl", "tests/language/*.ngl"]
RECORDS = {
    "4am": ["4am", "--players", "2"],
    "4mation": ["4mation"],
    "jailbreak": ["jailbreak", "--players", "2", "--set", "rounds=1"],
    "midsummer": ["midsummer", "--with", "midsummer-wilder"],
    "euchre": ["euchre"],
    "peeking": ["games/peeking.ngl"],
    "sealed_bids": ["games/sealed_bids.ngl"],
}


def run(*words, stdin=""):
    result = run_process(*words, stdin=stdin)
    assert result.code == 0, result.err
    return result.out


def freeze(folder):
    for part in ("games", "records"):
        (folder / part).mkdir(parents=True)
    os.chdir(folder)
    for pattern in GAMES:
        for path in ROOT.glob(pattern):
            shutil.copy(path, "games")
    for name, arguments in RECORDS.items():
        run(
            "run", *arguments, "--seed", 1, "--bots", "random", "--record", f"records/{name}.record"
        )
    options = ["--from", "Setting up", "--bots", "random", "--save", "records/saved.record"]
    run("play", "4am", *options, "--seed", 1, stdin="play 1\nquit\n")
    lines = "".join(f"{line}\n" for line in sorted(surface(run)))
    Path("surface.txt").write_text(lines, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    freeze(HERE / sys.argv[1])
