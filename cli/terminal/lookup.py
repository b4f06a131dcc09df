"""`rules` at the table: the whole sheet, or the parts of it that mention a word."""

from __future__ import annotations

from attrs import evolve

from ...grammar.base.words import spaced
from ...grammar.loading.rules_listing import Entry, Section, rules_sheet
from ...interpreter.api.game import Game
from ..text.layout import say
from ..text.rules_listing import show_sheet


def show_rules(game: Game, about: str) -> None:
    sheet = rules_sheet(game.rulebook, game.options)
    if about:
        found = (
            Section(each.heading, tuple(filter(None, (_part(e, about) for e in each.entries))))
            for each in sheet.sections
        )
        sheet = evolve(sheet, sections=tuple(section for section in found if section.entries))
    if sheet.sections:
        show_sheet(sheet)
    else:
        say(f"The rules do not mention `{about}`.")


def _part(entry: Entry, about: str) -> Entry | None:
    def mentions(*texts: str) -> bool:
        return _folded(about) in _folded(" ".join(texts))

    if mentions(entry.name, entry.text, *entry.notes, *entry.steps, *sum(entry.table[:1], ())):
        return entry
    rows = [row for row in entry.table[1:] if mentions(*row)]
    return evolve(entry, table=(entry.table[0], *rows)) if rows else None


def _folded(text: str) -> str:
    return spaced(text.casefold())
