"""Printing. Results go to standard output with `show`, and all else to standard error with `tell`.

Text is always only text: it is never read as markup, and its control characters are replaced.
Colour comes from `Styled` alone, and only on a terminal.
"""

from __future__ import annotations

import codecs
import errno
import io
import os
import stat
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TextIO, TypeAlias

import typer

from ...grammar.base.diagnostics import Diagnostic, Error, FileError
from ...grammar.base.words import printable

if TYPE_CHECKING:
    from rich.console import Console

_LOOKALIKES = {
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("–—−─━", "-"),
    **dict.fromkeys("•●█", "*"),
    **{"×": "x", "·": ".", "…": "...", "→": "->", "±": "+/-", "│": "|", "≤": "<=", "≥": ">="},
    **{"♠": "S", "♥": "H", "♦": "D", "♣": "C"},
}


class Styled(NamedTuple):
    """Text in a style: any of `bold`, `dim` and `reverse`, and one colour such as `red`."""

    text: str
    style: str


Part: TypeAlias = str | Styled
Line: TypeAlias = list[Part]


def show(*parts: Part) -> None:
    """One line of results."""
    _write(parts, to_error=False)


def tell(*parts: Part) -> None:
    """One line of diagnostics or progress."""
    _write(parts, to_error=True)


def show_json(data: object) -> None:
    import json

    # All ASCII, so that it is the same JSON whatever the console's encoding.
    typer.echo(json.dumps(data, indent=2))


def show_error(error: Error) -> None:
    if isinstance(error, FileError):
        show_diagnostics(error.diagnostics)
    else:
        tell(Styled("error", "bold red"), f": {error}")


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for index, diagnostic in enumerate(diagnostics):
        if index:
            tell()
        label, colon, rest = str(diagnostic).partition(":")
        colour = "red" if diagnostic.severity == "error" else "yellow"
        tell(Styled(label, f"bold {colour}"), colon, rest)


def console(*, stderr: bool = False) -> Console:
    """For rich's tables and progress bars. Pass users' text through `printable` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain(parts: Iterable[Part]) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in parts)


def trimmed(line: Line) -> Line:
    """Without the spaces that lining up has left at its end."""
    for end in reversed(range(len(line))):
        last = line[end]
        if text := plain([last]).rstrip():
            return [*line[:end], text if isinstance(last, str) else Styled(text, last.style)]
    return []


def can_show(text: str) -> bool:
    """Whether standard output has these characters, for choosing symbols that must line up."""
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def prepare_streams() -> None:
    """Makes characters that the console lacks come out as near ones, instead of failing."""
    codecs.register_error("nightdsl", _lookalike)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, or this is Windows with no console.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would write a file in its code page, which lacks most of the world's letters.
            is_ours = _is_file(stream) and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if is_ours else None, errors="nightdsl")


def _is_file(stream: TextIO) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except (OSError, ValueError):
        return False


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    # An escape rather than `?`, so that two names in another script stay two names.
    escaped = character.encode("ascii", "backslashreplace").decode()
    return _LOOKALIKES.get(character) or unaccented or escaped, error.start + 1


def _has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (
        stream.isatty() and os.environ.get("TERM") != "dumb"
    )


def _write(parts: Iterable[Part], *, to_error: bool) -> None:
    stream = sys.stderr if to_error else sys.stdout
    colour = _has_colour(stream)
    text = "".join(_render(part, colour) for part in parts)
    if to_error:
        # Where both streams go to one place, a message must follow the results that led to it.
        with suppress(OSError):
            sys.stdout.flush()
    if colour:
        typer.echo(text, err=to_error, color=True)  # It knows older Windows consoles.
    else:
        print(text, file=stream, flush=True)


def _render(part: Part, colour: bool) -> str:
    text = "\n".join(map(printable, plain([part]).split("\n")))
    if isinstance(part, str) or not colour or not part.style:
        return text
    words = set(part.style.split())
    return typer.style(
        text,
        fg=min(words - {"bold", "dim", "reverse"}, default=None),
        bold="bold" in words or None,
        dim="dim" in words or None,
        reverse="reverse" in words or None,
    )


def is_broken_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument, as it does a bad file name."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")
