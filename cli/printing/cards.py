"""Drawing a card, with its parts where the table has them."""

from __future__ import annotations

from ..looks.colours import on_paper
from ..looks.faces import CardFace, Mark
from ..looks.icons import card_fill
from .canvas import BLACK, GREY, WHITE
from .paper import Box, around
from .typesetting import Align, Icon, Line, Piece, Typesetter, Words

_BACK = "#293d6b"
_FOOT: dict[str, Align] = {"bottom left": "left", "bottom": "centre", "bottom right": "right"}
_GAP = Words("  ")


def _figure(setter: Typesetter, mark: Mark) -> Line:
    look = setter.icons.get(mark.icon)
    is_named = mark.text == mark.icon
    if look and (not is_named or look.symbol or look.picture is not None):
        return (Icon(look, "" if is_named else mark.text),)
    if mark.spot.startswith("bottom") or not mark.text:
        return setter.pieces(f"{mark.label * mark.is_labelled} {mark.text}".strip())
    return (
        *setter.pieces(mark.text, is_bold=True),
        *setter.pieces(f" {mark.label}" * mark.is_labelled),
    )


def _figures(setter: Typesetter, face: CardFace, spot: str) -> Line:
    pieces: list[Piece] = []
    for figure in (_figure(setter, mark) for mark in face.marks if mark.spot == spot):
        gap = Words(" ") if isinstance(figure[0], Icon) else Words(" · ")
        pieces += [gap, *figure] if pieces else figure
    return tuple(pieces)


def _size(figures: Line, usual: float) -> float:
    return (
        usual
        if all(isinstance(x, Icon) or x.is_bold or x.text.isspace() for x in figures)
        else 0.55 * usual
    )


def draw_face(setter: Typesetter, face: CardFace, picture: int | None, box: Box) -> float:
    """Returns the size of its text, which is as large as fits."""
    canvas, fill, unit = setter.canvas, card_fill(face), min(box.width, box.height / 1.2) / 10
    colour, inner = on_paper(fill), box.inset(0.6 * unit)
    top, bottom = inner.y, inner.y + inner.height
    corner = setter.pieces(face.index + face.symbol * bool(face.index or face.text), is_bold=True)
    left, right = (_figures(setter, face, f"top {side}") for side in ("left", "right"))
    if left or corner or right:
        left = (*left, *[_GAP] * bool(left and corner), *corner)
        half = Box(inner.x, top, inner.width / (2 if left and right else 1), 1.9 * unit)
        setter.fill(left, half, _size(left, 1.5 * unit), colour, align="left")
        half = half._replace(x=inner.x + inner.width - half.width)
        setter.fill(right, half, _size(right, 1.5 * unit), colour, align="right")
        top += 2.2 * unit
    if face.title:
        title = setter.pieces(face.title, is_bold=True)
        _, height = setter.measure(title, inner.width - 0.6 * unit, 2.7 * unit, 1.05 * unit)
        band = Box(inner.x, top, inner.width, height + 0.6 * unit)
        canvas.box(band, fill, GREY, radius=0.3 * unit, thickness=0.12)
        setter.fill(title, band.inset(0.29 * unit), 1.05 * unit, canvas.ink_on(fill))
        top += band.height + 0.3 * unit
    bottom -= _draw_foot(setter, face, inner, unit)
    body = Box(inner.x, top, inner.width, bottom - top)
    figures, sign = _figures(setter, face, "middle"), "" if face.text else face.symbol or face.index
    text = setter.pieces(face.text)
    if figures or sign or picture is not None:
        needed = setter.measure(text, body.width, 0.6 * body.height, 0.62 * unit)[1] + 0.4 * unit
        art = body._replace(height=body.height - needed * bool(text))
        if picture is not None and not canvas.saves_ink:
            canvas.picture(picture, art)
        if figures or picture is None:
            middle = figures or setter.pieces(sign, is_bold=True)
            size = _size(middle, (2.4 if figures else 4.4) * unit)
            setter.fill(middle, art, size, colour)
        body = Box(body.x, art.y + art.height, body.width, body.height - art.height)
    if face.index and not (face.title or text or face.marks):
        with canvas.pdf.rotation(180, *box.centre):  # so that a hand can be held either way up
            setter.fill(corner, inner._replace(height=1.9 * unit), 1.5 * unit, colour, align="left")
    return setter.fill(text, body, 0.72 * unit) if text else unit


def _draw_foot(setter: Typesetter, face: CardFace, inner: Box, unit: float) -> float:
    """Returns its height."""
    parts = [(x, align) for spot, align in _FOOT.items() if (x := _figures(setter, face, spot))]
    sizes = [_size(figures, 1.15 * unit) for figures, _ in parts]
    wants = [setter.width(x) * size + unit for (x, _), size in zip(parts, sizes, strict=True)]
    left, tallest = inner.x, 0.0
    for (figures, align), size, want in zip(parts, sizes, wants, strict=True):
        width = inner.width * want / sum(wants)
        _, height = setter.measure(figures, width, 3.2 * unit, size)
        box = Box(left, inner.y + inner.height - height, width, height + 0.01)
        setter.fill(figures, box, size, BLACK, align=align)
        left, tallest = left + width, max(tallest, height + 0.3 * unit)
    return tallest


def draw_back(setter: Typesetter, title: str, box: Box) -> None:
    """One for all, so that kinds can share a deck. Its border forgives a slipped page."""
    canvas, unit = setter.canvas, min(box.width, box.height) / 10
    canvas.box(box.inset(0.8 * unit), _BACK, radius=0.5 * unit)
    room = around(*box.centre, 7 * unit, 6 * unit)
    setter.fill(title, room, 1.1 * unit, _BACK if canvas.saves_ink else WHITE, is_bold=True)
