"""`rules` at the table: the players' rulebook, or the parts of it that mention a word."""

from __future__ import annotations

from ...grammar.base.words import spaced
from ...interpreter.api.game import Game
from ..looks.rulebook import Chapter, players_rulebook
from ..text.layout import say
from ..text.rulebook import show_chapters


def show_rules(game: Game, about: str) -> None:
    def mentions(*texts: str) -> bool:
        return spaced(about.casefold()) in " ".join(texts).casefold()

    def part(chapter: Chapter) -> Chapter:
        paragraphs = tuple(filter(mentions, chapter.paragraphs))
        entries = tuple(x for x in chapter.entries if mentions(x.name, x.text))
        return Chapter(chapter.heading, paragraphs, entries)

    parts = (x if mentions(x.heading) else part(x) for x in players_rulebook(game).chapters)
    if found := [chapter for chapter in parts if chapter.paragraphs or chapter.entries]:
        show_chapters(game.rules, found)
    else:
        say(f"The rules do not mention `{about}`.")
