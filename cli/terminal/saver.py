"""Keeping a session saved as it goes on, and saying where."""

from __future__ import annotations

from pathlib import Path

from ...grammar.base.diagnostics import Error, FileError
from ...interpreter.bots.custom import is_custom
from ...interpreter.records.feedback import PERSON
from ..arguments.options import shell_word
from ..text.layout import say
from ..text.output import Styled, show, tell
from .saves import SaveFile, resume_command
from .session import Session


class Saver:
    def __init__(self, session: Session, named: Path | None) -> None:
        self._session = session
        self._file = session.choose_save(named)
        self._has_failed = False
        # A game that was only glanced at leaves no file behind, and a finished one is only read.
        self._is_wanted = named is not None or session.origin is not None
        is_saved = session.origin is not None and not session.origin.is_kept
        self._is_only_read = named is None and is_saved and session.state.is_over

    @property
    def path(self) -> Path:
        return self._file.path

    def save(self) -> None:
        """A failure is reported once, and never stops the game."""
        if self._is_only_read:
            return
        path = self.path
        self._is_wanted |= bool(self._session.earlier) or self._session.state.is_over
        try:
            self._file.write(self._session.record())
        except FileError as error:
            if not self._has_failed:
                say(f"{error.diagnostics[0].message} Play goes on; try `save FILE`.", "bold red")
            self._has_failed = True
            return
        self._has_failed = False
        if self.path != path:
            say(f"Something else has changed {path}, so this game is now in {self.path}.", "yellow")

    def save_as(self, name: str) -> None:
        """A copy, which takes over as the save if that cannot be written."""
        try:
            path = Path(name.strip("\"'")).expanduser() if name else self.path
            file = self._file if path == self.path else SaveFile.named(path)
            file.write(self._session.record())
        except FileError as error:
            say(error.diagnostics[0].message, "red")
        except (Error, OSError, RuntimeError) as error:
            say(str(error), "red")
        else:
            if self._has_failed or file is self._file:
                self._file, self._has_failed, self._is_wanted = file, False, True
            show(f"Saved. To carry on from there: {self._command(file.path)}")

    def take_leave(self) -> None:
        if self._has_failed:
            tell(f"The last moves could not be saved in {self.path}.")
        elif not self._is_wanted:
            self._file.discard()
        elif self._session.state.is_over:
            again = f"nightdsl replay {shell_word(str(self.path))}"
            show(Styled(f"\nTo see it again, with nothing hidden: {again}", "dim"))
        else:
            show(f"\nThe game is saved. To carry on: {self._command(self.path)}")

    def _command(self, path: Path) -> str:
        bots = ",".join(word for word in self._session.seats if word != PERSON)
        return resume_command(path) + f" --bots {shell_word(bots)}" * is_custom(bots)
