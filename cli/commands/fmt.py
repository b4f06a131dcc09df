from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ...grammar.base.diagnostics import Error, UsageError
from ...grammar.base.words import counted
from ...interpreter.api.files import write_atomically
from ..arguments.folders import ngl_files
from ..text.output import show, show_error


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help=".ngl files, or folders to search.")
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing, and fail if a file would change.")
    ] = False,
) -> None:
    """Tidy the layout of .ngl files, keeping comments and meaning."""
    changed = tidy = failed = 0
    for path in dict.fromkeys(_expand(files)):
        try:
            if (content := _laid_out(path)) is None:
                tidy += 1
                continue
            if not check:
                write_atomically(path, content)
        except Error as error:
            show_error(error)
            failed += 1
        else:
            show(f"{'Would tidy' if check else 'Tidied'} {path.as_posix()}")
            changed += 1
    if tidy:
        show(f"{counted(tidy, 'file')} {'was' if tidy == 1 else 'were'} tidy already.")
    if failed or (check and changed):
        raise typer.Exit(1)


def _expand(files: Sequence[str]) -> Iterator[Path]:
    for typed in files:
        path = Path(typed)
        if typed and path.is_dir():
            # A link could lead out of the folder that was asked for.
            found = [each for each in ngl_files(path) if not each.is_symlink()]
            if not found:
                raise UsageError(f"There are no .ngl files in `{typed}`.")
            yield from found
        elif not typed or not path.exists():
            raise UsageError(f"There is no file or folder called `{typed}`.")
        elif path.suffix.lower() != ".ngl":
            raise UsageError(f"`{typed}` is not an .ngl file.")
        else:
            yield path


def _laid_out(path: Path) -> bytes | None:
    """What the file should hold, or None if it does. Windows' line ends are kept."""
    from ...grammar.loading.files import make_source, read_text
    from ...grammar.syntax.formatter import format_source

    typed = read_text(path, path.as_posix())
    text = format_source(make_source(path.as_posix(), typed))
    if typed.partition("\n")[0].endswith("\r"):
        text = text.replace("\n", "\r\n")
    content = text.encode("utf-8")
    return None if content == path.read_bytes() else content
