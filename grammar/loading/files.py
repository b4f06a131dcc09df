"""Finding and reading the files of a game: on the disk, among the bundled games, or in a bundle."""

from __future__ import annotations

import os
import stat
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Literal, Protocol

from attrs import frozen

from ..base import limits
from ..base.diagnostics import FileError, UsageError, mistake
from ..base.source import Source, Span
from ..base.words import did_you_mean, listed, printable
from ..syntax.nodes import Quoted
from ..syntax.typography import straighten
from ..tables.workbooks import WORKBOOK_SUFFIXES, tab_text
from .decoding import clean, decode

Role = Literal["game", "library", "table"]
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
_DOCUMENTS = ("PK\x03\x04", "{\\rtf", "%PDF-")
RECORD_WORDS = "nightdsl record"  # how a record begins, and no game does


@frozen
class Bundle:
    """A game that needs no disk. `files` pairs each file's portable name with its text."""

    files: tuple[tuple[str, str], ...]
    main: str
    variants: tuple[str, ...] = ()


class Files(Protocol):
    def bring_in(self, written: Quoted, role: Role, tab: str = "") -> Source:
        """The file that another file names. The same file is always the same `Source`."""


def games_folder() -> Path:
    from ... import games

    return Path(games.__file__).parent


def bundled_games() -> dict[str, Path]:
    """The rulebook games, then the modern ones and the classics, then the variants."""
    folders = (games_folder() / name for name in ("", "modern", "classics", "variants"))
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.ngl"))}


def bundled_libraries() -> dict[str, Path]:
    return {path.stem: path for path in sorted((games_folder() / "libraries").glob("*.ngl"))}


def find_game(game: str | os.PathLike[str]) -> tuple[Path, str]:
    """The file that a command's argument means, and its name in messages."""
    typed = os.fspath(game)
    path, bundled = Path(typed), bundled_games()
    name = typed.lower().removesuffix(".ngl")
    if _is_there(path) and not path.is_dir():
        return path, path.as_posix()
    if name in bundled:
        return bundled[name], _bundled_name(bundled[name])
    if _is_there(Path(f"{typed}.ngl")):
        return Path(f"{typed}.ngl"), Path(f"{typed}.ngl").as_posix()
    for file in bundled.values():  # As messages and the manual name them, from any folder.
        if path.as_posix() == _bundled_name(file):
            return file, _bundled_name(file)
    if typed and _is_there(path):
        raise UsageError(f"`{printable(typed)}` is a folder. Name an .ngl file in it.")
    hint = did_you_mean(typed, [*bundled, *_neighbours(path, Path())])
    raise UsageError(
        printable(f"There is no file or bundled game called `{typed}`. {hint}").strip()
        + f"\nThe bundled games are {listed(bundled)}."
    )


def read_text(path: Path, name: str, at: Span | None = None, tab: str = "") -> str:
    """Never waits on a pipe or a device, and never reads more than the limit."""
    is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
    most = limits.WORKBOOK_BYTES if is_workbook else limits.FILE_BYTES
    if tab and not is_workbook:
        raise mistake("which-tab", at, f"{name} is not a workbook, and so has no tabs.")
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise mistake("not-a-file", at, f"{name} is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise mistake("unreadable", at, f"{name} cannot be read: {error.strerror}.") from None
    if len(data) > most:
        raise _too_large(name, at, most)
    return tab_text(data, path.suffix.lower(), tab, name, at) if is_workbook else decode(data, name)


def make_source(name: str, text: str, role: Role = "game") -> Source:
    """Text as someone typed it, made into what the scanner or the sheet reader expects."""
    if len(text) > limits.FILE_BYTES:
        raise _too_large(name, None)
    if text.startswith(_DOCUMENTS):
        hint = "Save it as plain text. A workbook's name must end in .xlsx or .ods."
        raise mistake(
            "not-text", None, f"{name} is a document or a workbook, not plain text.", hint
        )
    text = clean(text, name)
    return Source(name, text if role == "table" else straighten(text, name), role == "library")


class _Budget:
    def __init__(self) -> None:
        self._files = self._size = 0

    def spend(self, text: str, at: Span | None) -> None:
        self._files += 1
        self._size += len(text)
        if self._files > limits.FILES:
            message = f"A game may be made of at most {limits.FILES} files."
            raise mistake("too-many-files", at, message)
        if self._size > limits.TOTAL_CHARACTERS:
            message = (
                f"Together, a game's files may hold at most {limits.TOTAL_CHARACTERS:,} characters."
            )
            raise mistake("file-too-large", at, message)


class Disk:
    """Reads files, and keeps each under the name by which `Packed` will look for it.

    With `packed`, the files add to that bundle's, and one that it has already is the same file.
    """

    def __init__(self, unsaved: Mapping[Path, str], packed: Packed | None = None) -> None:
        self._packed = packed
        self.texts: dict[str, str] = dict(packed.texts) if packed else {}
        self.paths: dict[Source, Path] = {}
        self._unsaved = {_real(path): text for path, text in unsaved.items()}
        self._sources: dict[tuple[Path, Role, str], Source] = {}
        self._budget = _Budget()

    def open(self, game: str | os.PathLike[str]) -> tuple[Source, str]:
        """A file named by the user, and its portable name."""
        path = Path(game)
        is_unsaved = self._unsaved and _real(path) in self._unsaved
        path, shown = (path, path.as_posix()) if is_unsaved else find_game(game)
        if path.suffix.lower() in TABLE_SUFFIXES:
            raise UsageError(f"`{printable(shown)}` is a table. Name the .ngl file that uses it.")
        source = self._read(path, shown, "game", None)
        if source.line(1).lower().startswith(RECORD_WORDS):
            raise UsageError(
                f"`{printable(shown)}` is a record of one game, and not its rules. "
                "`nightdsl replay` shows it, and `nightdsl play --resume` carries it on."
            )
        name = _file_name(path.name, "game")
        return source, self._keep(source, name, f"{len(self.texts)}/{name}")

    def bring_in(self, written: Quoted, role: Role, tab: str = "") -> Source:
        if self._packed and written.span.source not in self.paths:
            return self._packed.bring_in(written, role, tab)
        name = _file_name(written.text, role) + _of_tab(tab)
        path, shown = self._find(written, role)
        source = self._read(path, shown, role, written.span, tab)
        self._keep(source, name, _qualified(written, name))
        return source

    def _keep(self, source: Source, name: str, if_taken: str) -> str:
        if self.texts.setdefault(name, source.text) == source.text:
            return name
        self.texts[if_taken] = source.text
        return if_taken

    def _read(self, path: Path, shown: str, role: Role, at: Span | None, tab: str = "") -> Source:
        real, shown = _real(path), printable(shown)
        if (real, role, tab) not in self._sources:
            text = self._unsaved[real] if real in self._unsaved else read_text(path, shown, at, tab)
            self._budget.spend(text, at)
            source = make_source(shown + _of_tab(tab), text, role)
            if self._packed and (same := self._packed.name_of(source.text)):
                source = self._packed.open(same, role)
            else:
                self.paths[source] = path
            self._sources[real, role, tab] = source
        return self._sources[real, role, tab]

    def _find(self, written: Quoted, role: Role) -> tuple[Path, str]:
        text = written.text.replace("\\", "/")
        holder = written.span.source
        folder = self.paths[holder].parent
        suffixes = TABLE_SUFFIXES if role == "table" else (".ngl",)
        # On Windows, even looking at a path that starts in these ways can call another computer.
        if text.startswith("//") or PurePosixPath(text).parts[:2] == ("/", "??"):
            raise mistake("outside-folder", written.span, "A game cannot read from the network.")
        if role != "table" and not text.lower().endswith(".ngl"):
            if PurePosixPath(text).suffix[1:].isalpha():
                raise _wrong_kind(written, role)
            text += ".ngl"
        path = folder / text
        real = _real(path)
        if not (text.lower().endswith(suffixes) and real.suffix.lower() in suffixes):
            raise _wrong_kind(written, role)
        # Records and exported pages hold a copy of every table, and are made to be passed on.
        if role == "table" and not real.is_relative_to(_real(folder)):
            raise mistake(
                "outside-folder",
                written.span,
                "A table must be in the same folder as the file that names it, or below it.",
                "Copy the table there. This keeps a stranger's game out of your spreadsheets.",
            )
        known = (
            bundled_games() if role == "game" else {} if role == "table" else bundled_libraries()
        )
        bundled = known.get(text.lower().removesuffix(".ngl"))
        # A file called midsummer.ngl may be a variant of the bundled "midsummer".
        is_namesake = bundled is not None and real == _real(self.paths[holder])
        if not is_namesake and (real in self._unsaved or _is_there(path)):
            return path, (Path(holder.name).parent / text).as_posix()
        if bundled is not None:
            return bundled, _bundled_name(bundled)
        others = f" The bundled ones are {listed(known)}." if known else ""
        raise mistake(
            "missing-file",
            written.span,
            f"There is no {role} called `{written.text}`.",
            did_you_mean(written.text, [*known, *_neighbours(path, folder, suffixes)])
            or f"A path starts from the folder that holds this file.{others}",
        )


class Packed:
    """The files of a bundle, which may come from a stranger's record and so are checked again."""

    def __init__(self, bundle: Bundle) -> None:
        self.texts = dict(bundle.files)
        self._sources: dict[tuple[str, Role], Source] = {}
        self._budget = _Budget()

    def name_of(self, text: str) -> str | None:
        return next((name for name, other in self.texts.items() if other == text), None)

    def open(self, name: str, role: Role = "game", at: Span | None = None) -> Source:
        if name not in self.texts:
            raise mistake("missing-file", at, f"The file `{name}` is not among the saved rules.")
        text = self.texts[name]
        if (text, role) not in self._sources:
            self._budget.spend(text, at)
            self._sources[text, role] = make_source(printable(name), text, role)
        return self._sources[text, role]

    def bring_in(self, written: Quoted, role: Role, tab: str = "") -> Source:
        name = _file_name(written.text, role) + _of_tab(tab)
        qualified = _qualified(written, name)
        return self.open(qualified if qualified in self.texts else name, role, written.span)


def _file_name(written: str, role: Role) -> str:
    """A portable name says nothing of the folders on the author's computer."""
    name = printable(written).replace("\\", "/").rpartition("/")[2]
    return name if role == "table" or name.lower().endswith(".ngl") else f"{name}.ngl"


def _of_tab(tab: str) -> str:
    return tab and f"[{printable(tab)}]"


def _qualified(written: Quoted, name: str) -> str:
    """For a second file of the same name. It depends only on who asks for the file, and how."""
    checksum = zlib.crc32(f"{written.span.source.text}\n{written.text}".encode())
    return f"{checksum:08x}/{name}"


def _bundled_name(path: Path) -> str:
    return f"games/{path.relative_to(games_folder()).as_posix()}"


def _real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError):
        return path


def _is_there(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):
        return False


def _neighbours(path: Path, start: Path, suffixes: tuple[str, ...] = (".ngl",)) -> list[str]:
    try:
        found = [other for other in path.parent.iterdir() if other.suffix.lower() in suffixes]
        return [other.relative_to(start).as_posix() for other in found]
    except (OSError, ValueError):
        return []


def _too_large(name: str, at: Span | None, most: int = limits.FILE_BYTES) -> FileError:
    message = f"{name} is too large. A file may hold at most {most:,} bytes."
    return mistake("file-too-large", at, message)


def _wrong_kind(written: Quoted, role: Role) -> FileError:
    if role == "table":
        message = (
            "A table must be a .csv, .tsv, .xlsx or .ods file, and not a link to anything else."
        )
        hint = "In the spreadsheet, choose Save As, Export or Download, and then one of those."
    else:
        message = f"A {role} must be an .ngl file, and not a link to anything else."
        hint = 'To bring in a table, write `cards NAME from "FILE.csv"`.'
    return mistake("wrong-kind-of-file", written.span, message, hint)
