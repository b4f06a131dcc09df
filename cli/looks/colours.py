"""Colours for seats, pieces and cards, as `#rrggbb`. One that cannot be read is passed over."""

from __future__ import annotations

from contextlib import suppress

# Softer than the web's colours of these names. A seat, card or value that is named for one has it.
COLOUR_WORDS = {
    **{"black": "#22252b", "white": "#f7f4ec", "red": "#cf3a35", "blue": "#3373d6"},
    **{"green": "#2f8f4e", "yellow": "#f4c63d", "pink": "#f27fb2", "orange": "#ee8a2f"},
    **{"purple": "#8456c9", "brown": "#8a5a36", "grey": "#8d8f96", "gray": "#8d8f96"},
    **{"gold": "#e0b030", "silver": "#b9bec7"},
}
SEAT_COLOURS = ("#4a8fe7", "#f0913a", "#d56fc1", "#57bd7c", "#e8cf4e", "#4fc4cf", "#e8675f")
FAMILY_COLOURS = (
    *("#1f5fa8", "#b4451c", "#23763f", "#7b3fb0", "#b02a5c"),
    *("#0f7480", "#86610a", "#46508f", "#a12f2f"),
)
_DARK, _LIGHT = "#171a20", "#ffffff"


def first_colour(*wishes: str) -> str:
    """Empty if none of them is one."""
    from PIL.ImageColor import getrgb  # A terminal never needs it.

    for wish in wishes:
        with suppress(ValueError):
            return _written(getrgb(COLOUR_WORDS.get(wish.lower(), wish))[:3])
    return ""


def ink_on(colour: str) -> str:
    return _DARK if _luminance(colour) > 0.2 else _LIGHT


def on_paper(colour: str) -> str:
    """The same, darkened until it can be read on a card."""
    while _luminance(colour) > 0.18:
        colour = _written(tuple(int(channel * 0.94) for channel in bytes.fromhex(colour[1:])))
    return colour


def _written(channels: tuple[int, ...]) -> str:
    return f"#{bytes(min(255, channel) for channel in channels).hex()}"


def _luminance(colour: str) -> float:
    pairs = zip((0.2126, 0.7152, 0.0722), bytes.fromhex(colour[1:]), strict=True)
    return float(sum(weight * (channel / 255) ** 2.2 for weight, channel in pairs))
