"""Reading `--bots`. A bot is described by its simulations per decision: 0 is the random bot."""

from __future__ import annotations

from ...grammar.diagnostics import UsageError, did_you_mean

DEFAULT_BOTS = "search"
DEFAULT_SIMULATIONS = 1000
MOST_SIMULATIONS = 1_000_000  # The tree grows by a node a simulation, and must fit in memory.

_KINDS = "The bots are `random`, `search`, and `search:N` for N simulations per decision."


def bot_name(simulations: int) -> str:
    return f"search:{simulations}" if simulations else "random"


def parse_bots(spec: str, seats: int) -> tuple[int, ...]:
    """Each seat's simulations per decision. The spec names one bot for all, or one for each."""
    efforts = tuple(_parse_one(word.strip()) for word in spec.split(","))
    if len(efforts) == 1:
        return efforts * seats
    if len(efforts) != seats:
        raise UsageError(
            f"{len(efforts)} bots were named for {seats} player{'s' * (seats != 1)}. "
            "Name one bot for every seat, or one for each."
        )
    return efforts


def _parse_one(word: str) -> int:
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
