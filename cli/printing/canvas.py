"""Shapes, pictures and lines of text on a PDF's pages, from the top left."""

from __future__ import annotations

import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from fpdf import FPDF, ViewerPreferences
from PIL import Image

from ..looks.colours import ink_on, on_paper
from ..looks.pictures import Pictures
from .fonts import FAMILY, Fonts
from .paper import Box, Size

BLACK, GREY, PALE, WHITE = "#1c1e24", "#5c5f66", "#b8bbc2", "#ffffff"
POINT = 25.4 / 72
MAKER = "nightdsl"

Point = tuple[float, float]

logging.getLogger("fontTools").setLevel(logging.ERROR)  # It remarks on each table that it drops.


class Canvas:
    """When it `saves_ink`, what would be filled with a colour is outlined in it."""

    def __init__(self, size: Size, pictures: Pictures, *, saves_ink: bool = False) -> None:
        self.size, self.saves_ink, self._pictures = size, saves_ink, pictures
        self.pdf = FPDF(unit="mm", format=size)
        self.pdf.set_auto_page_break(False)
        self.pdf.c_margin = 0
        self.fonts = Fonts(self.pdf)
        self.width_of = cache(self._width_of)
        self._image = cache(self._decoded)

    def new_page(self, section: str = "") -> None:
        self.pdf.add_page()
        if section:
            self.pdf.start_section(section)

    def ink_on(self, fill: str) -> str:
        """The colour in which to write on something that was given that fill."""
        return BLACK if not fill else on_paper(fill) if self.saves_ink else ink_on(fill)

    def _style(self, fill: str, edge: str, thickness: float) -> str:
        if self.saves_ink and fill and fill != WHITE:
            fill, edge, thickness = WHITE, on_paper(fill), max(thickness, 0.35)
        if fill:
            self.pdf.set_fill_color(*bytes.fromhex(fill[1:]))
        if edge:
            self.pdf.set_draw_color(*bytes.fromhex(edge[1:]))
            self.pdf.set_line_width(thickness)
        return "D" * bool(edge) + "F" * bool(fill)

    def box(
        self,
        box: Box,
        fill: str = "",
        edge: str = "",
        *,
        radius: float = 0,
        thickness: float = 0.25,
    ) -> None:
        style = self._style(fill, edge, thickness)
        if radius and box.width == box.height <= 2 * radius:
            self.pdf.ellipse(*box, style)
        else:
            radius = min(radius, box.width * 0.499, box.height * 0.499)
            self.pdf.rect(*box, style, round_corners=radius > 0, corner_radius=radius)

    def polygon(self, points: Sequence[Point], fill: str = "", edge: str = "") -> None:
        self.pdf.polygon(list(points), style=self._style(fill, edge, 0.25))

    def line(self, start: Point, end: Point, colour: str = BLACK, thickness: float = 0.2) -> None:
        self._style("", colour, thickness)
        self.pdf.line(*start, *end)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """The end of a clip undoes any change of font or colour, which `rect_clip` overlooks."""
        with self.pdf.local_context(), self.pdf.rect_clip(*box):
            yield

    def _decoded(self, picture: int) -> bytes:
        """As a JPEG on white, which a PDF can hold as it is."""
        image, kept = Image.open(io.BytesIO(self._pictures.images[picture])), io.BytesIO()
        paper = Image.new("RGBA", image.size, WHITE)
        Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB").save(
            kept, "JPEG", quality=90
        )
        return kept.getvalue()

    def picture(self, picture: int, box: Box, *, is_stretched: bool = False) -> None:
        self.pdf.image(self._image(picture), *box, keep_aspect_ratio=not is_stretched)

    def _choose_font(self, text: str, size: float, is_bold: bool) -> bool:
        is_simple = self.fonts.is_simple(text)
        self.pdf.set_text_shaping(not is_simple)
        self.pdf.set_font(FAMILY, "B" * is_bold, size / POINT)
        return is_simple

    def _width_of(self, text: str, is_bold: bool) -> float:
        """At a size of 1."""
        text = self.fonts.printable(text)
        self._choose_font(text, 10, is_bold)
        return self.pdf.get_string_width(text) / 10

    def text(
        self,
        text: str,
        left: float,
        middle: float,
        size: float,
        colour: str,
        *,
        is_bold: bool = False,
    ) -> None:
        text = self.fonts.printable(text)
        self.pdf.set_text_color(*bytes.fromhex(colour[1:]))
        if self._choose_font(text, size, is_bold):
            self.pdf.text(left, middle + 0.35 * size, text)
        else:
            # Only `cell` shapes text. `set_xy` would count a negative place from the far edge.
            self.pdf.x, self.pdf.y = left, middle - 0.45 * size
            self.pdf.cell(h=size, text=text)

    def finished(self, title: str) -> bytes:
        self.pdf.set_title(title)
        self.pdf.set_creator(MAKER)
        self.pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        return bytes(self.pdf.output())
