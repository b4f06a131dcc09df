"""The games and files that a folder on the command line stands for."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...grammar.base.diagnostics import UsageError


def games_named(words: Sequence[str]) -> list[str]:
    """A folder stands for each game and variant in it or below it, but not for its libraries."""
    from ...grammar.loading.loader import bundled_games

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
    from ...grammar.base.diagnostics import FileError
    from ...grammar.loading.files import make_source, read_text
    from ...grammar.syntax import nodes as syntax
    from ...grammar.syntax.parser import parse

    try:
        items = parse(make_source(path.name, read_text(path, path.name)))
    except FileError:
        return False  # So that its mistakes are reported.
    return not any(isinstance(item, syntax.Title | syntax.Play | syntax.Variant) for item in items)
