"""Small files that ask for a great deal. Run this to see the time and memory that each takes."""

import sys
import tempfile
import time
from pathlib import Path

import nightdsl

END = "\naction wait\nending done after game: nobody wins\n"
CARDS = "cards c, {copies} copies:\n    | n |\n    | each 1 to {faces} |\nzone hand, face up\n"


def lines(pattern, count):
    return "".join(pattern.format(i=i, next=i + 1) + "\n" for i in range(count))


def nested(count):
    return "".join("    " * (i + 1) + f"for each c{i} in grid:\n" for i in range(count))


# Each is the text, and the diagnostic that it must end in.
CASES = {
    "players": ("players 21\nplay: stop", "bad-number"),
    "faces": (
        "players 2\ncards c:\n    | a | b |\n    | each 1 to 900 | each 1 to 900 |\nplay: stop",
        "too-large",
    ),
    "copies": ("players 2\n" + CARDS.format(copies=2000, faces=900) + "play: stop", "too-large"),
    "board": ("players 2\nboard grid, 1000 by 1000\nplay: stop", "bad-number"),
    "block": (
        "players 20\n"
        + CARDS.format(copies=2, faces=900)
        + lines("pile p{i} per player, face down", 300)
        + "play:\n"
        + lines("    move box to p{i}", 300),
        "too-large",
    ),
    "counters": (
        "players 2\nboard grid, 26 by 40\n" + lines("counter n{i} per cell", 2000) + "play: stop",
        "too-large",
    ),
    "combinations": (
        "players 2\n"
        + CARDS.format(copies=2, faces=200)
        + "combination s by n:\n    any: 12 cards\nplay: stop",
        "too-large",
    ),
    "many combinations": (
        "players 2\n"
        + CARDS.format(copies=2, faces=22)
        + lines("combination s{i} by n:\n    r{i}: 4 cards", 200)
        + "play: stop",
        "too-large",
    ),
    "groups": (
        "players 2\n"
        + CARDS.format(copies=4, faces=400)
        + "combination s by n:\n    r: 2 or more in a row and 2 alike and 2 alike\nplay: stop",
        "too-large",
    ),
    "doubling lets": (
        "players 2\ncounter n\nlet x25 = n\n"
        + lines("let x{i} = x{next} + x{next}", 25)
        + "play: n = x0",
        "too-large",
    ),
    "doubling arguments": (
        "players 2\ncounter n\nlet x28(a) = a\n"
        + lines("let x{i}(a) = x{next}(a + a)", 28)
        + "play: n = x0(n)",
        "too-large",
    ),
    "a large let, often": (
        "players 2\ncounter n\nlet x13(a) = a\n"
        + lines("let x{i}(a) = x{next}(a + a)", 13)
        + "play:\n"
        + "    n = x0(n)\n" * 500,
        "too-large",
    ),
    "a wide board, often": (
        "players 2\nboard grid, 26 by 40\npieces p per player\nflag f\nplay:\n"
        + "    for each w in directions: f = any reach(reach(p, grid, w), grid, w)\n" * 500,
        "too-large",
    ),
    "brackets": ("players 2\nlet x = " + "(" * 5000 + "1" + ")" * 5000, "too-deep"),
    "loops": (
        "players 2\nboard grid, 26 by 40\ncounter n\nplay:\n" + nested(6) + " " * 28 + "n = 1",
        "endless-loop",
    ),
    "calls": (
        "players 2\neffect e40: stop\n"
        + lines("effect e{i}:\n    e{next}\n    e{next}", 40)
        + "play: e0",
        "endless-loop",
    ),
    "calls from an action": (
        "players 2\ncounter bid, 0 to 1, face down\neffect e40(x): stop\n"
        + lines("effect e{i}(x):\n    e{next}(x)\n    e{next}(x)", 40)
        + "action go(n in 1 to 2): e0(n)\nplay:\n    e0(1)\n    choose go",
        "endless-loop",
    ),
    "moves": (
        "players 2\naction go(a in 1 to 9000, b in 1 to 9000)\nplay: choose go",
        "too-many-moves",
    ),
    "numbers": (
        "players 2\ncounter n = 3\nplay:\n    repeat 99 times: n = n * n",
        "out-of-range",
    ),
}


def attempt(name, folder):
    """The name of the diagnostic that a case ends in."""
    path = Path(folder) / "huge.ngl"
    path.write_text(CASES[name][0] + END)
    try:
        nightdsl.load(path).start(0)
    except nightdsl.FileError as error:
        return error.diagnostics[0].name
    return None


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    for case in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as scratch:
            start = time.process_time()
            found = attempt(case, scratch)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{case:20} {found!s:15} {time.process_time() - start:5.2f} s, peak so far {peak} MB")
