"""Cards as PNG files: one for each, or in the sheets that virtual tabletops import."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence
from itertools import count

import pypdfium2  # type: ignore[import-untyped]
from attrs import evolve
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from .canvas import MAKER, POINT
from .deck import Card, Deck
from .paper import Box, Size
from .prototype import Prototype, Style
from .tiles import TILE

_DOTS = 300  # to the inch
_COLUMNS, _ROWS, _WIDEST = 10, 7, 4096
_RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)

File = tuple[str, bytes]


class Images:
    """Each card is a page of a PDF that is never saved, so it is just as it would be printed."""

    def __init__(self, deck: Deck, style: Style, cards: Sequence[Card], *, are_tiles: bool) -> None:
        self._cards = [card for card in cards if card.is_tile == are_tiles]
        self._kind = "tiles" if are_tiles else "cards"
        self._size: Size = TILE if are_tiles else style.card
        self.prototype = Prototype(deck, evolve(style, paper=self._size))
        canvas, box = self.prototype.canvas, Box(0, 0, *self._size)
        for card in self._cards:
            canvas.new_page()
            self.prototype.front(card, box)
        canvas.new_page()
        self.prototype.back(box)
        self._pages = pypdfium2.PdfDocument(canvas.finished(""))

    def _image(self, page: int, dots_per_mm: float) -> Image.Image:
        image: Image.Image = self._pages[page].render(scale=dots_per_mm * POINT).to_pil()
        width, height = (int(side * dots_per_mm) for side in self._size)
        return image.convert("RGB").crop((0, 0, width, height))

    def each_card(self, taken: set[str]) -> Iterator[File]:
        """`taken` has the names that are in use, in lower case, and gains these."""
        names = [*(card.name for card in self._cards), f"back of {self._kind}"]
        for page, name in enumerate(names if self._cards else ()):
            stem = _file_stem(name)
            stems = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
            stem = next(each for each in stems if each.lower() not in taken)
            taken.add(stem.lower())
            yield f"{stem}.png", _png(self._image(page, _DOTS / 25.4), _DOTS)

    def sheets(self) -> Iterator[File]:
        """Every copy is there. The last place shows what others see of a card in a hand."""
        pages = [page for page, card in enumerate(self._cards) for _ in range(card.copies)]
        scale = min(_WIDEST / _COLUMNS / self._size.width, _WIDEST / _ROWS / self._size.height)
        back, room = self._image(len(self._cards), scale), _COLUMNS * _ROWS - 1
        for start in range(0, len(pages), room):
            own = pages[start : start + room]
            sheet = Image.new("RGB", (back.width * _COLUMNS, back.height * _ROWS), "white")
            for at, page in (*enumerate(own), (room, len(self._cards))):
                sheet.paste(
                    self._image(page, scale),
                    (at % _COLUMNS * back.width, at // _COLUMNS * back.height),
                )
            yield (
                f"{self._kind}-sheet-{start // room + 1}-with-{len(own)}.png",
                _png(sheet, scale * 25.4),
            )
        if pages:
            yield f"{self._kind}-sheet-back.png", _png(back, scale * 25.4)


def _file_stem(name: str) -> str:
    """A card's name, made safe for a file on any system."""
    stem = re.sub(r"[^\w-]+", "_", re.sub("^-", "minus ", name)).strip("_")[:60] or "card"
    return f"{stem}_" if _RESERVED_BY_WINDOWS.fullmatch(stem) else stem


def _png(image: Image.Image, dots: float) -> bytes:
    data, notes = io.BytesIO(), PngInfo()
    notes.add_text("Software", MAKER)
    image.save(data, "PNG", dpi=(dots, dots), pnginfo=notes, compress_level=3)
    return data.getvalue()
