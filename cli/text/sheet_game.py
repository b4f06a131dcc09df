"""The text of a first game that runs with the cards in a designer's own sheet."""

from __future__ import annotations

from pathlib import Path
from string import Template

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import printable
from ...grammar.checker import check
from ...grammar.loading.files import TABLE_SUFFIXES, games_folder
from ...grammar.loading.loader import load_rulebook
from ...grammar.model import types as t
from ...grammar.syntax.names import quote
from ...grammar.tables.workbooks import WORKBOOK_SUFFIXES, filled_tabs

_SCORED = ("points", "vp", "victory_points", "score", "value", "worth", "power", "strength")


def game_from_sheet(sheet: Path, game: Path, title: str) -> str:
    """Raises `FileError` if the sheet cannot be read. Of a workbook it takes the first tab."""
    if not sheet.is_file() or sheet.suffix.lower() not in TABLE_SUFFIXES:
        raise UsageError(f"`{printable(str(sheet))}` is not a .csv, .tsv, .xlsx or .ods file.")
    if not sheet.resolve().is_relative_to(game.parent.resolve()):
        raise UsageError("A game must be in its sheet's folder, or above it. Name a file there.")
    source = quote(sheet.resolve().relative_to(game.parent.resolve()).as_posix())
    tabs = filled_tabs(sheet) if sheet.suffix.lower() in WORKBOOK_SUFFIXES else []
    lines = [f"cards item from {source}" + "".join(f", tab {quote(tab)}" for tab in tabs[:1])]
    lines += (
        f"# cards item_{n} from {source}, tab {quote(printable(x))}"
        for n, x in enumerate(tabs[1:], 2)
    )
    template = Template((games_folder() / "templates" / "sheet.txt").read_text(encoding="utf-8"))
    blanks = {
        "title": quote(title),
        "cards": "\n".join(lines),
        "hand_size": "1",
        "score": "count(played)",
    }
    rules = check(load_rulebook(game, unsaved={game: template.substitute(blanks)}))
    if column := next((x for x in _SCORED if rules.attributes.get(x) == t.NUMBER), None):
        blanks["score"] = f"total({column} of card for card in played)"
    blanks["hand_size"] = str(max(1, min(5, sum(face.copies for face in rules.faces) // 4)))
    return template.substitute(blanks)
