"""Laying out things that are to be cut out: edge to edge, in the middle of the page."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .canvas import BLACK, PALE, Canvas
from .paper import MARGIN, Box, Size

Drawing = Callable[[Box], object]

_MARK, _CLEAR = 5.0, 1.0  # a cut mark's length, and its distance from the cards


def lay_out(
    canvas: Canvas,
    section: str,
    size: Size,
    fronts: Sequence[Drawing],
    back: Drawing | None,
    *,
    has_marks: bool,
) -> None:
    """With a `back`, every second page mirrors the one before, to be turned on its long edge."""
    columns, rows = (
        int((page - 2 * MARGIN) / own + 1e-9) for page, own in zip(canvas.size, size, strict=True)
    )
    left, top = (
        (canvas.size.width - columns * size.width) / 2,
        (canvas.size.height - rows * size.height) / 2,
    )
    for start in range(0, len(fronts), columns * rows):
        own = fronts[start : start + columns * rows]
        boxes = [
            Box(left + at % columns * size.width, top + at // columns * size.height, *size)
            for at in range(len(own))
        ]
        canvas.new_page("" if start else section)
        for draw, box in zip(own, boxes, strict=True):
            draw(box)
        for box in boxes:
            canvas.box(box, edge=PALE, thickness=0.1)
        if has_marks:
            _mark(canvas, boxes, size)
        if back:
            canvas.new_page()
            for box in boxes:
                back(box._replace(x=canvas.size.width - box.x - box.width))


def _mark(canvas: Canvas, boxes: Sequence[Box], size: Size) -> None:
    across = sorted({round(box.x + each, 4) for box in boxes for each in (0, size.width)})
    down = sorted({round(box.y + each, 4) for box in boxes for each in (0, size.height)})
    for end, way in ((0, -1), (-1, 1)):
        near, far = way * _CLEAR, way * (_CLEAR + _MARK)
        for x in across:
            canvas.line((x, down[end] + near), (x, down[end] + far), BLACK, 0.15)
        for y in down:
            canvas.line((across[end] + near, y), (across[end] + far, y), BLACK, 0.15)
