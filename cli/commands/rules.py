"""`nightdsl rules`: a game's rules sheet, or the names that a variant can change."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from attrs import asdict

from ...grammar.source import margin
from ...grammar.words import width
from ..options import GameName, Json, Settings, Variants, parse_settings
from ..output import Styled, show, show_json

if TYPE_CHECKING:
    from ...grammar.loader import Rulebook
    from ...grammar.summary import Entry, RulesSheet

_WIDEST = 100
_NARROWEST = 40


def command(
    game: GameName,
    settings: Settings = None,
    variants: Variants = None,
    names: Annotated[
        bool, typer.Option("--names", help="List all that a variant can change, with its line.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Print a game's rules sheet, and what its variants change."""
    from ...grammar.checker import check
    from ...grammar.loader import load_rulebook
    from ...grammar.summary import rules_sheet

    rulebook = load_rulebook(game, variants or ())
    if names:
        # Unchecked, since the list is most wanted while a variant is still wrong.
        _show_names(rulebook, as_json)
        return
    options = parse_settings(settings)
    check(rulebook, None, options)
    sheet = rules_sheet(rulebook, options)
    if as_json:
        show_json(asdict(sheet))
    else:
        show_sheet(sheet)


def show_sheet(sheet: RulesSheet) -> None:
    show(Styled(sheet.title, "bold"))
    show(sheet.players)
    for line in _wrapped(sheet.notice, "", ""):
        show(Styled(line, "yellow"))
    for section in sheet.sections:
        show()
        show(Styled(section.heading, "bold cyan"))
        for entry in section.entries:
            _show_entry(entry)


def _show_entry(entry: Entry) -> None:
    mark = " (stand-in)" if entry.stand_in else ""
    lead = f"  {entry.name}{mark}"
    lines = _wrapped(entry.text, " " * width(f"{lead}: "), "      ")
    first = f": {lines[0].lstrip()}" if lines else ""
    show("  ", Styled(entry.name, "bold"), Styled(mark, "yellow"), first)
    steps = [line for step in entry.steps for line in _wrapped_step(step)]
    notes = [line for note in entry.notes for line in _wrapped(note, "      - ", "        ")]
    for line in (*lines[1:], *_columns(entry.table, "      "), *notes, *steps):
        show(line)


def _wrapped_step(step: str) -> list[str]:
    indent = "      " + margin(step)
    return _wrapped(step.lstrip(), indent, f"{indent}        ")


def _wrapped(text: str, first: str, rest: str) -> list[str]:
    columns = max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns))
    return textwrap.wrap(
        text,
        columns,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _columns(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=False)]
    padded = (
        (cell + " " * (most - width(cell)) for cell, most in zip(row, widths, strict=False))
        for row in rows
    )
    return [(indent + "  ".join(cells)).rstrip() for cells in padded]


def _show_names(rulebook: Rulebook, as_json: bool) -> None:
    from ...grammar.changeable import changeable

    found = changeable(rulebook)
    if as_json:
        show_json({"title": rulebook.title, "names": [asdict(each) for each in found]})
        return
    rows = [
        (f"{each.file}:{each.line}", f"{'  ' if each.within else ''}{each.written}")
        for each in found
    ]
    for line in _columns(rows):
        show(line)
