"""A designer's way of playing: preferences, each of which narrows down the moves on offer."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from ..base.diagnostics import Diagnostic
from ..base.source import Span
from .expressions import Expr, Var
from .statements import Action


@frozen(eq=False)
class Match:
    """Some moves of one action. No `action` means declining, and `step` means steps of a pick."""

    action: Action | None
    step: Literal["pick", "done"] | None
    player: Var
    thing: Var | None  # the one that a `pick` step takes
    test: Expr | None
    key: Expr | None  # what `with` ranks the moves by, with the highest best


@frozen(eq=False)
class Preference:
    is_avoided: bool
    matches: tuple[Match, ...]


@frozen(eq=False)
class Strategy:
    """One that a variant has made nonsense of has `faults`, and cannot be seated."""

    name: str
    span: Span
    sentence: str
    preferences: tuple[Preference, ...]
    faults: tuple[Diagnostic, ...] = ()
