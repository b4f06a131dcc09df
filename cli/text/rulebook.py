"""The players' rulebook as lines of text."""

from __future__ import annotations

from collections.abc import Iterable

from ...grammar.base.words import width
from ...grammar.model.rules import Rules
from ..looks.faces import without_icons
from ..looks.rulebook import Chapter
from .layout import wrapped
from .output import Styled, show

_BULLET = "- "


def show_chapters(rules: Rules, chapters: Iterable[Chapter]) -> None:
    for chapter in chapters:
        show()
        show(Styled(chapter.heading, "bold cyan"))
        for number, paragraph in enumerate(chapter.paragraphs):
            is_item = paragraph.startswith(_BULLET)
            if number and not is_item:
                show()
            for line in wrapped(without_icons(rules, paragraph), "  ", "    " if is_item else "  "):
                show(line)
        if chapter.paragraphs and chapter.entries:
            show()
        for entry in chapter.entries:
            lead = f"  {entry.name}{': ' * bool(entry.text)}"
            text = without_icons(rules, entry.text)
            first, *rest = wrapped(text, " " * width(lead), "      ") or [""]
            show(Styled(lead, "bold"), first.lstrip())
            for line in rest:
                show(line)
