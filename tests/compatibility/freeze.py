"""Keep today's files, records, tables and names for later versions to be tested on.

Run it once for each release: python tests/compatibility/freeze.py 0.2.0
It leaves the release's `project` folder to you: see docs/compatibility.md.
"""

import os
import shutil
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from compatibility import tables  # noqa: E402
from compatibility.surface import surface  # noqa: E402
from support import ROOT, run_process  # noqa: E402

# A file that an earlier release has by name is left out, unless it is one of the four rulebooks.
GAMES = ["games/*.ngl", "games/[cmv]*/*.ngl", "games/modern/*.csv", "tests/language/*.ngl"]
RECORDS = {
    "4am": ["4am", "--players", "2"],
    "4mation": ["4mation"],
    "jailbreak": ["jailbreak", "--players", "2", "--set", "rounds=1"],
    "midsummer": ["midsummer", "--with", "midsummer-wilder"],
    "euchre": ["euchre"],
    "draft": ["draft", "--players", "2"],
    "dice": ["dice", "--players", "1"],
    "gem_trader": ["gem_trader", "--players", "2"],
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
            if pattern == GAMES[0] or not any(HERE.glob(f"*/games/{path.name}")):
                shutil.copy(path, "games")
    for name, arguments in RECORDS.items():
        run(
            "run", *arguments, "--seed", 1, "--bots", "random", "--record", f"records/{name}.record"
        )
    options = ["--from", "Setting up", "--bots", "random", "--save", "records/saved.record"]
    run("play", "4am", *options, "--seed", 1, stdin="play 1\nquit\n")
    tables.freeze(folder)
    lines = "".join(f"{line}\n" for line in sorted(surface(run)))
    Path("surface.txt").write_text(lines, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    freeze(HERE / sys.argv[1])
