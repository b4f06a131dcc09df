"""Keeping variants apart: two changes clash if they are to the same thing, or to a part of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ..base.diagnostics import mistake
from ..base.source import Source, Span

# A kind and a name, then any parts: ("action", "lay", "rule", "climb").
Path = tuple[str, ...]


class Claims:
    def __init__(self) -> None:
        self._on: dict[Path, dict[Source, Span]] = defaultdict(dict)
        self._within: dict[Path, dict[Source, Span]] = defaultdict(dict)
        self._friends: tuple[Source, ...] = ()

    def begin(self, variant: Source, built_on: Sequence[Source]) -> None:
        """A variant may change again what the variants that it is built on have changed."""
        self._friends = (variant, *built_on)

    def stake(
        self,
        path: Path,
        at: Span,
        what: str,
        *,
        may_repeat: bool = False,
        undoes_parts: bool = False,
    ) -> None:
        """Notes a change, or raises if it clashes with an earlier one.

        `undoes_parts` means that the variant's own earlier changes to a part would be lost.
        """
        here = self._friends[0]
        wholes = [path[:length] for length in range(2, len(path))]
        for claims in (self._within[path], self._on[path], *(self._on[each] for each in wholes)):
            for variant, other in claims.items():
                self.check(variant, other, at, what)
        other = self._on[path].get(here, at)
        if undoes_parts:
            other = self._within[path].get(here, other)
        if other != at and not may_repeat:
            raise mistake(
                "variant-conflict",
                at,
                f"This variant changes {what} twice.",
                "Keep one of the two changes.",
                (other, "The other change is here:"),
            )
        self._on[path][here] = at
        for whole in wholes:
            self._within[whole][here] = at

    def check(self, variant: Source, other: Span, at: Span, what: str) -> None:
        if variant not in self._friends:
            raise mistake(
                "variant-conflict",
                at,
                f"Two variants both change {what}.",
                "Use one at a time, or make one a variant of the other to let it override.",
                (other, "The other change is here:"),
            )
