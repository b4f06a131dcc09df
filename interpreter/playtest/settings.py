"""Reading what a sweep is to vary, and what it is aiming at."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Mapping, Sequence

from attrs import frozen

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import did_you_mean, listed
from ...grammar.loading.loader import Rulebook
from ..api.game import Game
from .estimates import Estimate

PLAYERS = "players"
GAP = "gap"
MOST_SETTINGS = 200  # Each is checked and compiled, which takes about a second.

_RANGE = re.compile(r"(-?[0-9]{1,10})\s*\.\.\s*(-?[0-9]{1,10})(?:\s*:\s*([0-9]{1,10}))?")
_VARY = "--vary takes NAME=A..B, NAME=A..B:STEP or NAME=X,Y,Z, as in `--vary goal=3..5`"
_AIM = (
    "An aim is `fair`, or MEASURE=TARGET with a number, `lowest` or `highest`, "
    "as in `--aim decisions=40`."
)
_EXTREMES = {"lowest": -math.inf, "highest": math.inf}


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
    count = math.prod(map(len, varied.values()))
    if count > MOST_SETTINGS:
        raise _too_many(count)
    if count < 2:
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
    if len(values) > MOST_SETTINGS:
        raise _too_many(len(values))
    return list(map(str, values))


def _too_many(count: int) -> UsageError:
    return UsageError(
        f"That makes {count:,} settings, and a sweep takes up to {MOST_SETTINGS}. "
        "Vary less at once, or take steps, as in `--vary goal=10..100:10`."
    )


def combinations(varied: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    return [dict(zip(varied, each, strict=True)) for each in itertools.product(*varied.values())]


def game_with(
    rulebook: Rulebook, players: int | None, options: Mapping[str, str], values: Mapping[str, str]
) -> Game:
    """`values` override the rest, and may have `players` among them."""
    chosen = {**options, **values}
    if PLAYERS in values:
        count = chosen.pop(PLAYERS)
        if not re.fullmatch("[0-9]{1,9}", count):
            raise UsageError(f"`players` is a whole number, not `{count}`.")
        players = int(count)
    return Game(rulebook, players, chosen)


@frozen
class Aim:
    """To bring a measure near a target, which is infinite for `lowest` and `highest`."""

    text: str
    measure: str
    target: float

    def miss(self, estimate: Estimate) -> Estimate:
        """How far it is from the aim, on a scale where less is better."""
        value, low, high = estimate.value, estimate.low, estimate.high
        if math.isinf(self.target):
            return Estimate(value, low, high) if self.target < 0 else Estimate(-value, -high, -low)
        under, over = self.target - low, high - self.target
        return Estimate(abs(value - self.target), max(0.0, -under, -over), max(under, over))


def parse_aim(text: str, units: Mapping[str, str]) -> Aim:
    """`units` has the measures that this game offers. A share's target is in per cent."""
    name, equals, wanted = (part.strip() for part in text.partition("="))
    if name == "fair" and not equals:
        if GAP not in units:
            raise UsageError(f"Nobody has a rival here, so the aim cannot be fair seats. {_AIM}")
        return Aim(name, GAP, -math.inf)
    if name not in units:
        hint = did_you_mean(name, ["fair", *units]) or _AIM
        raise UsageError(f"This game has no measure `{name}`. It has {listed(units)}. {hint}")
    if wanted in _EXTREMES:
        return Aim(f"{name}={wanted}", name, _EXTREMES[wanted])
    is_share = units[name] != "number"
    if not re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]{1,12})?" + "%?" * is_share, wanted):
        raise UsageError(f"`{text}` has no target. {_AIM}")
    target = float(wanted.removesuffix("%"))
    if is_share and not 0 <= target <= 100:
        raise UsageError(f"`{name}` is in per cent, so its target runs from 0 to 100.")
    return Aim(f"{name}={wanted}", name, target / 100 if is_share else target)
