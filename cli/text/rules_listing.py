"""A rules sheet as lines of text."""

from __future__ import annotations

from ...grammar.base.source import margin
from ...grammar.base.words import width
from ...grammar.loading.rules_listing import Entry, RulesSheet
from .layout import aligned, wrapped
from .output import Styled, show


def show_sheet(sheet: RulesSheet) -> None:
    show(Styled(sheet.title, "bold"))
    show(sheet.players)
    for line in wrapped(sheet.notice):
        show(Styled(line, "yellow"))
    for section in sheet.sections:
        show()
        show(Styled(section.heading, "bold cyan"))
        for entry in section.entries:
            _show_entry(entry)


def _show_entry(entry: Entry) -> None:
    mark = " (stand-in)" if entry.stand_in else ""
    lead = f"  {entry.name}{mark}"
    lines = wrapped(entry.text, " " * width(f"{lead}: "), "      ")
    first = f": {lines[0].lstrip()}" if lines else ""
    show("  ", Styled(entry.name, "bold"), Styled(mark, "yellow"), first)
    steps = [line for step in entry.steps for line in _wrapped_step(step)]
    notes = [line for note in entry.notes for line in wrapped(note, "      - ", "        ")]
    table = [f"      {row}".rstrip() for row in aligned(entry.table)]
    for line in (*lines[1:], *table, *notes, *steps):
        show(line)


def _wrapped_step(step: str) -> list[str]:
    indent = "      " + margin(step)
    return wrapped(step.lstrip(), indent, f"{indent}        ")
