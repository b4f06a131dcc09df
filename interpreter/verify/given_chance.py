"""An example's `given "roll die": "6"`: outcomes that wait until chance next decides that thing."""

from __future__ import annotations

from collections import Counter

from ...grammar.base.diagnostics import mistake
from ...grammar.base.words import did_you_mean, listed
from ...grammar.syntax import nodes as s
from ..api.dictation import with_on_top
from ..api.events import Chance


class GivenChance:
    def __init__(self) -> None:
        self.waiting: list[tuple[s.GivenChance, tuple[str, ...]]] = []
        self.last: s.GivenChance | None = None  # the one that was used most lately
        self._decided: dict[str, None] = {}

    def add(self, node: s.GivenChance) -> None:
        """A shuffle's values are its top cards. Any others are one outcome each."""
        values = tuple(value.text for value in node.values)
        is_shuffle = node.what.text.startswith("shuffle ")
        self.waiting += [(node, values)] if is_shuffle else [(node, (x,)) for x in values]

    def __call__(self, natural: Chance) -> Chance:
        what = f"{natural.kind} {natural.subject}"
        self._decided[what] = None
        found = next((each for each in self.waiting if each[0].what.text == what), None)
        if found is None:
            return natural
        self.waiting.remove(found)
        self.last, values = found
        if natural.kind != "shuffle":
            return Chance(natural.kind, natural.subject, values)
        if lacking := Counter(values) - Counter(natural.values):
            card = next(iter(lacking))
            message = f"There are too few of `{card}` in `{natural.subject}` for this."
            raise mistake(
                "example-failed", self.last.span, message, did_you_mean(card, natural.values)
            )
        return with_on_top(values, natural)

    def check_used(self) -> None:
        if self.waiting:
            node, _ = self.waiting[0]
            decided = listed(f"`{what}`" for what in self._decided) or "nothing"
            message = f"The example ended before chance came to this. It decided {decided}."
            raise mistake("example-failed", node.span, message)
