"""Some settings, as a variant."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import printable, width
from ...grammar.loading.cell_settings import find_cell, is_cell
from ...grammar.loading.files import bundled_games, find_game
from ...grammar.loading.loader import Rulebook
from ...grammar.syntax import nodes as syntax
from ...grammar.syntax.names import quote
from ...interpreter.playtest.settings import PLAYERS
from ..arguments.targets import check_new
from .parts import settings_of


def check_variant_target(path: Path, variants: Sequence[str]) -> None:
    if path.suffix.lower() != ".ngl":
        raise UsageError("--write-variant takes the variant to write, such as `tuned.ngl`.")
    if variants:
        raise UsageError(
            "A variant has one base, so --write-variant cannot go with --with. Name the variant "
            "as GAME."
        )
    check_new(path)


def variant_heading(title: str, path: Path, game: str) -> str:
    """The first line of a variant that is to be saved at `path`."""
    file, _ = find_game(game)
    base = file.stem
    if bundled_games().get(base) != file or (path.parent / file.name).exists():
        try:
            base = Path(os.path.relpath(file.resolve(), path.parent.resolve())).as_posix()
        except ValueError:  # It is on another of Windows' drives.
            base = file.resolve().as_posix()
    return f"variant {quote(printable(title))} of {quote(printable(base))}"


def variant_text(
    path: Path, game: str, rulebook: Rulebook, values: Mapping[str, str], title: str = ""
) -> str:
    """`values` are as `--set` takes them."""
    heading = variant_heading(title or settings_of(values), path, game)
    return "\n\n".join([heading, *_changes(rulebook, values)]) + "\n"


def _changes(rulebook: Rulebook, values: Mapping[str, str]) -> Iterator[str]:
    for name, value in values.items():
        if name == PLAYERS:
            [was] = [each for each in rulebook.declarations if isinstance(each, syntax.Players)]
            if was.least < was.most:
                yield f"replace players {was.least} to {was.most}, {value} by default"
        elif is_cell(name):
            cell = find_cell(rulebook, name)
            columns = [(cell.key, cell.row), (cell.column, value)]
            padded = [
                [x + " " * (max(map(width, pair)) - width(x)) for x in pair] for pair in columns
            ]
            rows = [f"    | {left} | {right} |" for left, right in zip(*padded, strict=True)]
            yield "\n".join([f"replace rows in {cell.table.name.text}:", *rows])
        else:
            yield f"set {name} = {value}"
