"""The file that a game is saved in. Nothing is ever written over but this game's own last save."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath

import platformdirs

from ...grammar.base.diagnostics import FileError, UsageError, mistake
from ...grammar.loading.files import bundled_games
from ...grammar.loading.loader import Bundle, Rulebook, load_rulebook
from ...interpreter.api.files import write_atomically
from ...interpreter.records.reader import looks_like_record
from ...interpreter.records.writer import SUFFIX, Record, record_text
from ..arguments.options import shell_word
from ..arguments.targets import check_new


class SaveFile:
    def __init__(self, path: Path, content: bytes = b"") -> None:
        self.path = path
        self._content = content  # what we last read from it, or wrote

    @classmethod
    def named(cls, path: Path) -> SaveFile:
        """A file that someone asked for. It must be new, or empty."""
        is_save = path.is_file() and looks_like_record(path)
        check_new(path, f"To carry that game on: {resume_command(path)}" * is_save)
        return cls(path)

    @classmethod
    def like(cls, path: Path) -> SaveFile:
        """A new file with a name like this one: beside it, or failing that in the user's data."""
        stem = re.sub(r"-\d{1,4}$", "", path.stem) if path.exists() else path.stem
        with suppress(OSError):
            return cls(_claim(path.parent, stem))
        folder = platformdirs.user_data_path("nightdsl", appauthor=False) / "saves"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            return cls(_claim(folder, stem))
        except OSError as error:
            message = f"The game cannot be saved here, or in `{folder}`. {error.strerror}."
            raise mistake("cannot-write", None, message, "Name a file with --save.") from None

    def write(self, record: Record) -> None:
        """If something else has written to the file, moves to a new one. Raises `FileError`."""
        with suppress(OSError):
            if self.path.is_file() and self.path.read_bytes() != self._content:
                self.path = SaveFile.like(self.path).path
        content = record_text(record).encode("utf-8")
        write_atomically(self.path, content)
        self._content = content

    def discard(self) -> None:
        with suppress(OSError):
            if self.path.read_bytes() == self._content:
                self.path.unlink()


def _claim(folder: Path, stem: str) -> Path:
    """Made at once, so that two games started together get two files."""
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return path


def resume_command(path: Path) -> str:
    word = str(path)
    return f"nightdsl play --resume {shell_word(f'./{word}' if word.startswith('-') else word)}"


def rules_folder(rulebook: Rulebook, save: Path) -> str | None:
    """Where the rules are, if that is below the save. A save tells of no other folder."""
    main = next(iter(rulebook.paths.values()), None)
    with suppress(ValueError, OSError):
        if main is not None and main.resolve() not in map(Path.resolve, bundled_games().values()):
            return main.resolve().parent.relative_to(save.resolve().parent).as_posix()
    return None


def changed_file(record: Record, save: Path) -> Path | None:
    """A file of the saved rules that is still to be found, and now says something else."""
    below = record.table.get("folder")
    if below is not None and (PureWindowsPath(below).anchor or ".." in re.split(r"[/\\]", below)):
        return None
    for name in (record.bundle.main, *record.bundle.variants):
        name = PureWindowsPath(name).name
        places = [save.parent / (below or "") / name, bundled_games().get(PurePosixPath(name).stem)]
        with suppress(OSError, ValueError):
            path = next((place for place in places if place and place.is_file()), None)
            if path is not None and not _is_among(path, record):
                return path
    return None


def texts_of(bundle: Bundle) -> set[str]:
    """Its files, but for the spaces that mail and editors change as a save is passed on."""
    return {
        "\n".join(map(str.rstrip, text.replace("\xa0", " ").split("\n")))
        for _, text in bundle.files
    }


def _is_among(path: Path, record: Record) -> bool:
    try:
        return texts_of(load_rulebook(path).bundle) <= texts_of(record.bundle)
    except (FileError, UsageError):
        return False
