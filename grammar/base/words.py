"""The small pieces of English that messages, narration and reports are made of."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve"),
)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_plural(noun: str) -> bool:
    """Of a phrase such as `cards in hand`, it is the first noun that counts."""
    head = re.split(r" (?:of|in|on|at|to|for|left)\b", spaced(noun))[0]
    return head.endswith("s") and not head.endswith(("ss", "us"))


def a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def counted(number: int, noun: str) -> str:
    """`1 move`, `1,200 moves`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def players_in_words(counts: Sequence[int], last: str = "and") -> str:
    """`1 player`, `2 and 4 players`, `2 to 5 players`. The counts are in order."""
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]} to {counts[-1]} players"
    return listed([*map(str, counts[:-1]), counted(counts[-1], "player")], last)


def belonging_to(owner: str) -> str:
    """What follows a place's name: the bank `of jade`, but the deck `2`."""
    return owner and (f" {owner}" if owner.isdecimal() else f" of {owner}")


def spaced(name: str) -> str:
    """A name as players see it."""
    return name.replace("_", " ")


def some(words: Sequence[str], most: int = 6) -> str:
    """`a, b and 7 more`."""
    if len(words) <= most:
        return listed(words)
    return listed([*words[: most - 1], f"{len(words) - most + 1} more"])


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def printable(text: str) -> str:
    """The text with nothing that a terminal would obey, and each character still one character."""
    return "".join(
        " " if c == "\t" else "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c
        for c in text
    )


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint naming the nearest known word, or nothing if none is near."""
    by_lower = {name.lower(): name for name in sorted(known, reverse=True) if name != word}
    near = difflib.get_close_matches(word.lower(), by_lower, n=1, cutoff=0.7)
    return f"Did you mean `{by_lower[near[0]]}`?" if near else ""


def width(text: str) -> int:
    """How many columns the text takes on a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Slow to import, and most text never needs it.

    return cell_len(text)
