"""All that the workbench writes: a new variant, and an example at the end of the game's file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from ...grammar.base.diagnostics import FileError, UsageError
from ...grammar.base.words import printable
from ...grammar.loading.cell_settings import is_cell
from ...grammar.loading.loader import load_rulebook
from ...interpreter.api.files import write_atomically
from ...interpreter.api.game import Game
from ...interpreter.api.state import State
from ...interpreter.records.examples import example_text
from ...interpreter.verify.examples import example_state
from ..report.variant_writer import variant_text
from .project import Project

_LONGEST_TITLE = 80
_NAME_LETTERS = 40  # of it, in a file's name


def _clean(title: str) -> str:
    if not re.search(r"\w", title) or len(title) > _LONGEST_TITLE:
        raise UsageError(f"Give it a name, of up to {_LONGEST_TITLE} letters.")
    return printable(" ".join(title.split()))


def save_variant(project: Project, title: str) -> Path:
    """It is checked first, and never takes another file's place."""
    title = _clean(title)
    if not project.options:
        raise UsageError("Nothing has been changed, so there is no variant to save.")
    words = "-".join(re.findall(r"\w+", title.lower()))
    path = project.folder / f"{project.stem}-{words[:_NAME_LETTERS]}.ngl"
    if path.exists() or path.is_symlink():
        raise UsageError(f"`{path.name}` exists, and will not be replaced. Choose another name.")
    text = variant_text(path, project.name, load_rulebook(project.name), project.options, title)
    Game(load_rulebook(path, unsaved={path: text}))
    write_atomically(path, text)
    return path


def example_for(project: Project, state: State, title: str) -> str:
    if any(map(is_cell, project.options)):
        raise UsageError(
            "An example cannot change cards. Save your changes as a variant, and open that."
        )
    return example_text(_clean(title), state, _as_written(state.game, project.options))


def _as_written(game: Game, options: Mapping[str, str]) -> dict[str, str]:
    return {name: game.rules.settings[name] for name in options}


def save_example(project: Project, state: State, title: str) -> None:
    """It is run first. What the file held stays as it was, byte for byte."""
    text, file = example_for(project, state, title), project.file
    if file is None:
        raise UsageError("This game is bundled. Copy it, under Other games, to add to it.")
    try:
        before = file.read_bytes()
        source = before.decode("utf-8")
    except (OSError, UnicodeDecodeError):
        message = f"`{file.name}` cannot be read as UTF-8. Paste the example into it yourself."
        raise UsageError(message) from None
    added = ("\n" if source.endswith("\n") else "\n\n") + text
    added = added.replace("\n", "\r\n") if "\r\n" in source else added
    try:
        example_state(load_rulebook(file, unsaved={file: source + added}), _clean(title))
    except FileError as error:
        raise UsageError(f"With this example, the file would have a mistake.\n{error}") from None
    if file.read_bytes() != before:
        raise UsageError(f"`{file.name}` has just been saved by something else. Try again.")
    write_atomically(file, before + added.encode())
