"""A document as one HTML file, which has no script and loads nothing."""

from __future__ import annotations

import itertools
import logging
import re
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from ...grammar.base.words import printable
from .document import Chart, Document


def page(document: Document) -> str:
    # Matplotlib reports on its font cache, which is no concern of a designer's.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    from .charts import svg

    numbers = itertools.count()

    def drawn(chart: Chart) -> Markup:
        return Markup(svg(chart, next(numbers)))  # Matplotlib escapes the text in it.

    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_clean,
    )
    environment.filters.update(named=_named, coloured=_coloured, drawn=drawn)
    folder = files(__package__)
    template = environment.from_string((folder / "page.html").read_text(encoding="utf-8"))
    style = Markup((folder / "page.css").read_text(encoding="utf-8"))
    return template.render(document=document, style=style)


def _clean(value: object) -> object:
    """A file's name may hold bytes that are not text, and UTF-8 has no way to write those."""
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value


def _coloured(text: str) -> Markup:
    """A line of rules, with its sentences and its opening keyword picked out."""
    pieces = re.split(r'("[^"]*"|^[a-z]+\b(?!,))', printable(text))
    return Markup("").join(
        Markup("<q>{}</q>" if piece[0] == '"' else "<b>{}</b>").format(piece) if i % 2 else piece
        for i, piece in enumerate(pieces)
    )


def _named(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(text)))))
