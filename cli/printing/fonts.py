"""A font for every character: DejaVu Sans, which Matplotlib brings, and then this machine's own."""

from __future__ import annotations

import unicodedata
from collections.abc import Set
from functools import cache
from pathlib import Path

import matplotlib
import uharfbuzz  # type: ignore[import-untyped]
from fpdf import FPDF

FAMILY = "usual"
_USUAL = Path(matplotlib.get_data_path(), "fonts", "ttf")
_STYLES = {"": _USUAL / "DejaVuSans.ttf", "B": _USUAL / "DejaVuSans-Bold.ttf"}
_LACKING = "□"


@cache
def _characters(font: Path) -> Set[int]:
    return frozenset(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(font))).unicodes)


@cache
def _machine_fonts() -> list[Path]:
    """Plain ones first. A "last resort" font is left out, since it draws only placeholders."""
    from matplotlib.font_manager import findSystemFonts

    def oddness(font: Path) -> tuple[bool, bool, str]:
        name = font.stem.lower()
        return (
            any(x in name for x in ("bold", "italic", "oblique", "mono")),
            "sans" not in name,
            name,
        )

    fonts = (Path(each) for each in findSystemFonts())
    return sorted((font for font in fonts if "lastresort" not in font.stem.lower()), key=oddness)


def _is_invisible(character: str) -> bool:
    """A format character, such as a joiner, or a variation selector."""
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


class Fonts:
    def __init__(self, pdf: FPDF) -> None:
        self._pdf = pdf
        for style, font in _STYLES.items():
            pdf.add_font(FAMILY, style, font)
        self._usual = _characters(_STYLES[""]) & _characters(_STYLES["B"])
        self._covered = set(self._usual)
        self._others: list[str] = []
        # Each character that no font has, with the first text that needed it.
        self.missing: dict[str, str] = {}

    def is_simple(self, text: str) -> bool:
        """Whether its letters can just be set one after another, from the left."""
        return text.isascii() or all(
            ord(each) in self._usual
            and unicodedata.bidirectional(each) not in ("R", "AL", "AN", "NSM")
            for each in text
        )

    def printable(self, text: str) -> str:
        """With a box for each character that no font has."""
        if text.isascii():
            return text
        for each in dict.fromkeys(text):
            if ord(each) in self._covered or (each not in self.missing and self._add(each)):
                continue
            if _is_invisible(each):
                text = text.replace(each, "")
            else:
                self.missing.setdefault(each, text)
                text = text.replace(each, _LACKING)
        return text

    def _add(self, character: str) -> bool:
        for font in (x for x in _machine_fonts() if ord(character) in _characters(x)):
            name = f"other{len(self._others)}"
            try:
                self._pdf.add_font(name, "", font)
            except (OSError, NotImplementedError, KeyError, ValueError):
                continue  # Not every kind of font can go in a PDF.
            self._others.append(name)
            self._pdf.set_fallback_fonts(self._others, exact_match=False)
            self._covered |= _characters(font)
            return True
        return False
