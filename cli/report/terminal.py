"""A document as lines of text."""

from __future__ import annotations

from itertools import groupby

from ...grammar.base.words import printable, width
from ..text.layout import aligned, page_width, wrapped
from ..text.output import Part, Styled, can_show, show, trimmed
from .document import Document, Finding, Section, Table

_BAR = 16
_SHORTEST_BAR = 6
_STYLES = {"fault": "bold red", "notable": "bold", "plain": ""}


def show_document(document: Document) -> None:
    show(Styled(document.title, "bold"))
    _paragraph(", ".join(document.facts))
    for notice in document.notices:
        _paragraph(notice, "yellow")
    for subject, findings in groupby(document.findings, lambda finding: finding.subject):
        show()
        if subject:
            show(Styled(subject, "bold cyan"))
        for finding in findings:
            _finding(finding)
    for section in document.sections:
        if not section.page_only:
            _section(section)
    show()
    show(Styled(f"To repeat it: {document.command}", "dim"))


def _paragraph(text: str, style: str = "", first: str = "", rest: str = "") -> None:
    for line in wrapped(text, first, rest):
        show(Styled(line, style))


def _finding(finding: Finding) -> None:
    _paragraph(finding.text, _STYLES[finding.tone], "- ", "  ")
    _paragraph(finding.caveat, "yellow", "  ", "  ")


def _section(section: Section) -> None:
    show()
    show(Styled(section.heading, "bold cyan"))
    for point in section.points:
        _paragraph(point, "", "  - ", "    ")
    for index, table in enumerate(each for each in section.tables if not each.page_only):
        if index or section.points:
            show()
        _table(table)
    for index, replay in enumerate(section.replays):
        if replay.detail and index:
            show()
        for line in replay.detail.splitlines():
            show(f"  {line}")
        show(f"  {replay.what}:")
        show(f"    {replay.command}")
    _paragraph(section.note, "dim", "  ", "  ")


def _table(table: Table) -> None:
    rows = [[printable(cell) for cell in row] for row in (table.columns, *table.rows)]
    cut = table.plotted + 1 if table.bars else len(table.columns)
    lefts, rights = (
        aligned([r[:cut] for r in rows], table.words),
        aligned([r[cut:] for r in rows], 0),
    )
    bar = max(_SHORTEST_BAR, min(_BAR, page_width() - width(lefts[0] + rights[0]) - 6))
    for index, (left, right) in enumerate(zip(lefts, rights, strict=True), -1):
        is_marked = index in table.marked
        style = "dim" if index < 0 else "bold" if is_marked else ""
        line: list[Part] = [Styled(("* " if is_marked else "  ") + left, style)]
        if table.bars:
            length = round(table.bars[index] * bar) if index >= 0 else 0
            blocks = ("█" if can_show("█") else "#") * length
            line += [Styled(f" {blocks:{bar}}  ", "cyan"), Styled(right, style)]
        show(*trimmed(line))
