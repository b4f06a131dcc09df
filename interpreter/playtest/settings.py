"""Reading what a sweep is to vary."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Mapping, Sequence

from ...grammar.base.diagnostics import UsageError
from ...grammar.loading.loader import Rulebook
from ..api.game import Game

PLAYERS = "players"
MOST_VALUES = 10_000

_RANGE = re.compile(r"(-?[0-9]{1,10})\s*\.\.\s*(-?[0-9]{1,10})(?:\s*:\s*([0-9]{1,10}))?")
_VARY = "--vary takes NAME=A..B, NAME=A..B:STEP or NAME=X,Y,Z, as in `--vary goal=3..5`"


def parse_vary(words: Sequence[str]) -> dict[str, list[str]]:
    """Each name's values, as they would be typed after `--set`."""
    varied: dict[str, list[str]] = {}
    for word in words:
        name, _, values = (part.strip() for part in word.partition("="))
        items = [item.strip() for item in values.split(",")]
        if not name or not all(items):
            raise UsageError(f"{_VARY}, not `{word}`.")
        if name in varied:
            raise UsageError(f"`{name}` is varied twice. Put its values together: `{name}=1..3,8`.")
        varied[name] = list(dict.fromkeys(v for item in items for v in _values(item, word)))
    if count(varied) < 2:
        raise UsageError(f"A sweep needs at least two settings. {_VARY}.")
    return varied


def _values(item: str, word: str) -> list[str]:
    if ".." not in item:
        return [item]
    found = _RANGE.fullmatch(item)
    if found is None or int(found[3] or 1) == 0:
        raise UsageError(f"{_VARY}, not `{word}`.")
    low, high = sorted((int(found[1]), int(found[2])))
    values = range(low, high + 1, int(found[3] or 1))
    if len(values) > MOST_VALUES:
        raise UsageError(
            f"That makes {len(values):,} settings, and one range takes up to {MOST_VALUES:,}. "
            "Take steps, as in `--vary goal=10..100:10`."
        )
    return list(map(str, values))


def count(varied: Mapping[str, Sequence[str]]) -> int:
    return math.prod(map(len, varied.values()))


def combinations(varied: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    return [dict(zip(varied, each, strict=True)) for each in itertools.product(*varied.values())]


def game_with(
    rulebook: Rulebook, players: int | None, options: Mapping[str, str], values: Mapping[str, str]
) -> Game:
    """`values` override the rest, and may have `players` among them."""
    chosen = {**options, **values}
    if PLAYERS in values:
        seats = chosen.pop(PLAYERS)
        if not re.fullmatch("[0-9]{1,9}", seats):
            raise UsageError(f"`players` is a whole number, not `{seats}`.")
        players = int(seats)
    return Game(rulebook, players, chosen)
