"""Sheets to write on: the layout's own, and a pad for the score and the other counters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ...grammar.base.words import capital, spaced
from ...grammar.model.expressions import Variable
from ...interpreter.lowering.scores import name_of_sum, score_terms
from .boards import Poster
from .canvas import GREY, Point
from .deck import Deck
from .paper import Box, Size
from .typesetting import Typesetter

_LINE, _HEADINGS, _WIDTH = 9.0, 45.0, 180.0
_BLANK_LINES, _MOST_LINES = 16, 27


def score_sheets(setter: Typesetter, deck: Deck, tracked: Sequence[Variable]) -> Iterator[Poster]:
    rules = deck.rules
    seats = [rules.label(name) for name in rules.seat_names]
    sheets = [x for x in rules.variables if rules.layout.shapes.get(x.name) == "sheet"]
    for values in dict.fromkeys(x.axes[-1].values for x in sheets):
        lines = [capital(spaced(label)) for label in values.labels.values()] if values else []
        yield _table(setter, "Score sheet", seats, [*lines, "", "", "Total"])
    if rules.score is not None and not sheets:
        terms = [capital(name_of_sum(rules, term.node)) for term in score_terms(rules)]
        lines = list(dict.fromkeys(terms)) if len(terms) > 1 else [""] * _BLANK_LINES
        yield _table(setter, "Score pad", seats, [*lines, "Total"])
    others = [x for x in tracked if x is not rules.score_variable]
    for columns, own in (
        (seats, [x for x in others if x.axes]),
        ([""], [x for x in others if not x.axes]),
    ):
        lines = [line for x in own for line in (capital(rules.label(x.name)), "")]
        for start in range(0, len(lines), _MOST_LINES - 1):
            yield _table(setter, "Counters", columns, lines[start : start + _MOST_LINES - 1])


def _table(setter: Typesetter, name: str, columns: Sequence[str], lines: Sequence[str]) -> Poster:
    rows = [[name, *columns], *([line, *[""] * len(columns)] for line in lines)]
    return Poster(name, Size(_WIDTH, len(rows) * _LINE), partial(_draw, setter, rows))


def _draw(setter: Typesetter, rows: Sequence[Sequence[str]], corner: Point) -> None:
    each = (_WIDTH - _HEADINGS) / (len(rows[0]) - 1)
    for down, row in enumerate(rows):
        for across, text in enumerate(row):
            left = corner[0] + (_HEADINGS + (across - 1) * each if across else 0)
            box = Box(left, corner[1] + down * _LINE, each if across else _HEADINGS, _LINE)
            setter.canvas.box(box, edge=GREY)
            setter.fill(
                text, box.inset(1.2), 3.6, align="centre" if across else "left", is_bold=not down
            )
