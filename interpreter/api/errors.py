"""What can go wrong while a game is played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...grammar.base.diagnostics import Diagnostic, Error, FileError
from ...grammar.base.source import Span
from ..core.program import Program
from .events import Emitted, text_of

if TYPE_CHECKING:
    from .moves import Move
    from .state import State


class IllegalMove(Error):
    """A move was refused, and nothing changed. `rule` is empty unless a named rule refused it."""

    def __init__(self, sentence: str, rule: str = "", span: Span | None = None) -> None:
        super().__init__(sentence, rule, span)
        self.sentence = sentence
        self.rule = rule
        self.span = span

    def __str__(self) -> str:
        return f"{self.sentence} (rule `{self.rule}`)" if self.rule else self.sentence


class AmbiguousMove(IllegalMove):
    """The text fits several legal moves."""

    def __init__(self, text: str, candidates: Sequence[Move]) -> None:
        shown = "; ".join(map(str, candidates[:6])) + ("; and more" if len(candidates) > 6 else "")
        super().__init__(f"`{text}` could be several moves: {shown}.")
        self.candidates = tuple(candidates)


class ChanceMismatch(Error):
    """An outcome that was dictated, as by a record, cannot happen in this position."""


class RuleFailure(FileError):
    """The rules failed while they ran. `state` is the game as far as it got, and cannot go on."""

    def __init__(
        self, diagnostics: Sequence[Diagnostic], seed: int | None = None, state: State | None = None
    ) -> None:
        super().__init__(diagnostics)
        self.seed = seed
        self.state = state


def failure_diagnostic(program: Program, emitted: Emitted) -> Diagnostic:
    """The diagnostic for the last event before a `Halt`, from either engine."""
    template = emitted.template
    message = text_of(program, emitted)
    if template.rule not in ("", "play", "endings", "example"):
        message = f"In `{template.rule}`: {message}"
    return Diagnostic(template.name, template.span, message, template.hint)
