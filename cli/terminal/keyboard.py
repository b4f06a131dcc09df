"""Reading what people type: with editing and completion at a terminal, and plainly from a pipe."""

from __future__ import annotations

import locale
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol, TypeAlias

from ...grammar.base.words import printable

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

Suggest: TypeAlias = Callable[[str], Iterable[tuple[str, str]]]  # whole lines, each with a note

_LONGEST_LINE = 4096
_MENU_LINES = 5
_SCROLLED_AWAY = 100  # lines, which no screen is as tall as


class Keyboard(Protocol):
    is_live: bool  # whether a person is there, to wait for

    def ask(self, prompt: str, seat: int | None = None, suggest: Suggest | None = None) -> str:
        """One line. Raises `EOFError` at the end of the input."""

    def clear_screen(self) -> None:
        """Also forgets keys pressed too early, one of which could show the next person's cards."""


def open_keyboard() -> Keyboard:
    is_live = sys.stdin is not None and sys.stdin.isatty()
    if is_live and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from prompt_toolkit.application import get_app_session

        try:
            get_app_session().output  # noqa: B018
        except Exception:  # Such as Git Bash, which is no Windows console. The class is private.
            return _Plain(is_live)
        return _Editing()
    return _Plain(is_live)


class _Plain:
    def __init__(self, is_live: bool) -> None:
        self.is_live = is_live

    def ask(self, prompt: str, seat: int | None = None, suggest: Suggest | None = None) -> str:
        print(printable(prompt), end="", flush=True)
        data = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
        rest = data
        while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_LONGEST_LINE)
        text = printable(_decoded(data).strip())
        if not data or not self.is_live:
            print(text, flush=True)  # Nothing else echoes it, and the output should read as a game.
        if not data:
            raise EOFError
        return text

    def clear_screen(self) -> None:
        print("\n" * _SCROLLED_AWAY)
        _drop_waiting_keys()


def _drop_waiting_keys() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _decoded(data: bytes) -> str:
    # Windows PowerShell writes UTF-16, which without its zeros and mark is plain enough.
    data = data.removeprefix(b"\xff\xfe").removeprefix(b"\xfe\xff").replace(b"\0", b"")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(locale.getencoding(), "replace")


class _Editing:
    is_live = True

    def __init__(self) -> None:
        # One for each seat, or the up arrow would bring back another player's secret move.
        self._sessions: dict[int | None, PromptSession[str]] = {}

    def ask(self, prompt: str, seat: int | None = None, suggest: Suggest | None = None) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import CompleteEvent, Completer, Completion
        from prompt_toolkit.document import Document

        class Lines(Completer):
            def get_completions(
                self, document: Document, complete_event: CompleteEvent
            ) -> Iterable[Completion]:
                typed = document.text_before_cursor
                if suggest and (typed.strip() or complete_event.completion_requested):
                    for line, note in suggest(typed):
                        yield Completion(printable(line), -len(typed), display_meta=note)

        if seat not in self._sessions:
            self._sessions[seat] = PromptSession(reserve_space_for_menu=_MENU_LINES)
        sys.stdout.flush()
        typed = self._sessions[seat].prompt([("bold", printable(prompt))], completer=Lines())
        return printable(typed).strip()

    def clear_screen(self) -> None:
        from prompt_toolkit.application import get_app_session
        from prompt_toolkit.input.typeahead import clear_typeahead
        from prompt_toolkit.shortcuts import clear

        clear_typeahead(get_app_session().input)
        _drop_waiting_keys()
        sys.stdout.flush()
        clear()
        # And what has scrolled away. The old Windows console would print this, and has just
        # had its whole buffer cleared.
        output = get_app_session().output
        if type(output).__name__ != "Win32Output":
            output.write_raw("\x1b[3J")
            output.flush()
