"""Reading `--bots`. A bot is described by its simulations per decision: 0 is the random bot."""

from __future__ import annotations

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import counted, did_you_mean

DEFAULT_BOTS = "search"
DEFAULT_SIMULATIONS = 1000
MOST_SIMULATIONS = 1_000_000  # The tree grows by a node a simulation, and must fit in memory.

_KINDS = (
    "The bots are `random`, `search`, and `search:N` for N simulations per decision. "
    "A bot of your own is `FILE.py:CLASS`."
)


def bot_name(simulations: int) -> str:
    return f"search:{simulations}" if simulations else "random"


def seat_words(spec: str, seats: int) -> tuple[str, ...]:
    """Each seat's part of a spec, which names one bot for all, or one for each."""
    words = tuple(word.strip() for word in spec.split(","))
    if len(words) == 1:
        return words * seats
    if len(words) != seats:
        raise UsageError(
            f"{len(words)} bots were named for {counted(seats, 'player')}. "
            "Name one bot for every seat, or one for each."
        )
    return words


def parse_bots(spec: str, seats: int) -> tuple[int, ...]:
    """Each seat's simulations per decision, for games that are played inside a module."""
    from .custom import is_custom

    words = seat_words(spec, seats)
    if own := [word for word in words if is_custom(word)]:
        raise UsageError(
            f"`{own[0]}` is written in Python, and only `random` and `search` can play here."
        )
    return tuple(map(parse_bot, words))


def parse_bot(word: str) -> int:
    kind, colon, effort = word.partition(":")
    if word == "random":
        return 0
    if kind != "search":
        problem = f"There is no bot called `{word}`." if word else "A bot's name is missing."
        parts = (problem, did_you_mean(kind, ("random", "search")), _KINDS)
        raise UsageError(" ".join(filter(None, parts)))
    if not colon:
        return DEFAULT_SIMULATIONS
    is_number = effort.isascii() and effort.isdigit() and len(effort) < 20
    if not is_number or not 1 <= int(effort) <= MOST_SIMULATIONS:
        raise UsageError(
            f"`{word}` needs a number of simulations from 1 to {MOST_SIMULATIONS}, "
            "as in `search:200`."
        )
    return int(effort)
