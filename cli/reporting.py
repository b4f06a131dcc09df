"""What `check`, `test` and `replay` share: the games that were named, and findings as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..grammar.diagnostics import Diagnostic, UsageError
from ..grammar.source import Span

if TYPE_CHECKING:
    from ..interpreter.replays import Difference


def games_named(words: Sequence[str]) -> list[str]:
    """A folder stands for each game and variant in it or below it, but not for its libraries."""
    from ..grammar.loader import bundled_games

    games = []
    for word in words:
        try:
            found = ngl_files(Path(word)) if word and Path(word).is_dir() else None
        except (OSError, ValueError):
            found = None
        if found is None or (not found and word in bundled_games()):
            games.append(word)
        elif playable := [path.as_posix() for path in found if not _is_library(path)]:
            games += playable
        else:
            raise UsageError(f"There is no game in the folder `{word}`.")
    return list(dict.fromkeys(games))


def ngl_files(folder: Path) -> list[Path]:
    """Not those in hidden folders, which are other people's, such as a virtual environment's."""
    return [
        path
        for path in sorted(folder.rglob("*.ngl"))
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    ]


def _is_library(path: Path) -> bool:
    from ..grammar import syntax
    from ..grammar.diagnostics import FileError
    from ..grammar.files import make_source, read_text
    from ..grammar.parser import parse

    try:
        items = parse(make_source(path.name, read_text(path, path.name)))
    except FileError:
        return False  # So that its mistakes are reported.
    return not any(isinstance(item, syntax.Title | syntax.Play | syntax.Variant) for item in items)


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    return {
        "name": diagnostic.name,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        **_place(diagnostic.span),
        "also": [{"message": words, **_place(span)} for span, words in diagnostic.also],
    }


def difference_json(difference: Difference) -> dict[str, Any]:
    diagnostic = diagnostic_json(difference.diagnostic)
    return {"kind": difference.kind, "move": difference.move, "diagnostic": diagnostic}


def _place(span: Span | None) -> dict[str, Any]:
    return {
        "file": span and span.source.name,
        "line": span and span.line,
        "column": span and span.column,
    }
