"""Rounding. A figure has about as many digits as its interval can support."""

from __future__ import annotations

import math

from ...interpreter.playtest.estimates import Effect, Estimate
from ...interpreter.playtest.measures import Unit

_MOST_PLACES = 7


def scale(unit: Unit) -> int:
    return 1 if unit == "number" else 100


def places(estimate: Estimate, unit: Unit) -> int:
    width = (estimate.high - estimate.low) * scale(unit)
    if not width and estimate.value == round(estimate.value):
        return 0
    return _places_for(width)


def _places_for(size: float) -> int:
    return 0 if size >= 4 else 1 if size >= 0.4 else 2


def digits(value: float, unit: Unit, decimals: int, signed: bool = False) -> str:
    """Adds decimals where rounding would turn a figure into 0, or a share into 100%."""
    value *= scale(unit)
    if math.isinf(value):
        return "any"
    ends = (0, 100) if unit == "share" else (0,)
    while decimals < _MOST_PLACES and value not in ends and round(value, decimals) in ends:
        decimals += 1
    if not round(value, decimals):
        return "0"
    return f"{value:{'+' * signed},.{decimals}f}"


def percent(part: float, whole: float = 1, decimals: int = 0) -> str:
    return f"{digits(part / whole, 'share', decimals)}%"


def amount(value: float, unit: Unit, decimals: int, signed: bool = False) -> str:
    """`58%`, `+3 points`, `26.2`."""
    text = digits(value, unit, decimals, signed)
    if unit == "edge":
        return f"{text} point{'' if text.lstrip('+-') == '1' else 's'}"
    return f"{text}%" if unit == "share" else text


def value(estimate: Estimate, unit: Unit, signed: bool = False) -> str:
    return amount(estimate.value, unit, places(estimate, unit), signed)


def bounds(estimate: Estimate, unit: Unit, signed: bool = False) -> str:
    """`55 to 61`."""
    if math.isinf(estimate.high - estimate.low):
        return "unknown"
    if estimate.low == estimate.high:
        return "always"
    decimals = places(estimate, unit)
    return " to ".join(digits(end, unit, decimals, signed) for end in (estimate.low, estimate.high))


def ranged(estimate: Estimate, unit: Unit, signed: bool = False) -> str:
    """`58%, from 55 to 61`."""
    if estimate.low == estimate.high:
        return value(estimate, unit, signed)
    ends = bounds(estimate, unit, signed)
    rest = "from too few games to say more" if ends == "unknown" else f"from {ends}"
    return f"{value(estimate, unit, signed)}, {rest}"


def adding_up(before: float, after: float, change: Effect, unit: Unit) -> tuple[str, str, str]:
    """Both values, and their difference as they are shown, so that the three agree."""
    ends = (0, 100) if unit == "share" else (0,)
    exact = [each * scale(unit) for each in (before, after)]
    for decimals in range(places(change, unit), _MOST_PLACES + 1):
        first, last = (round(each, decimals) for each in exact)
        is_false_end = any(x not in ends and round(x, decimals) in ends for x in exact)
        if not is_false_end and not (change.is_found and first == last):
            break
    return (
        amount(before, unit, decimals, unit == "edge"),
        amount(after, unit, decimals, unit == "edge"),
        amount(round(last - first, decimals) / scale(unit), change_unit(unit), decimals, True),
    )


def change_unit(unit: Unit) -> Unit:
    return "number" if unit == "number" else "edge"


def detectable(effect: Effect, unit: Unit) -> str:
    """Rounded up, so that it promises no more than it should."""
    size = effect.detectable * scale(unit)
    if math.isinf(size) or (unit != "number" and size >= 100):
        return "any size"
    decimals = _places_for(size)
    return amount(math.ceil(size * 10**decimals) / 10**decimals / scale(unit), unit, decimals)
