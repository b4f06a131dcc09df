"""A game: one rulebook, for one player count and one set of options."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ...grammar.base.diagnostics import UsageError
from ...grammar.checker import Setting, check
from ...grammar.loading.loader import Bundle, Rulebook, load_bundle, load_rulebook
from ..lowering import lower
from ..wasm import Engine
from .dictation import Dictate
from .moves import Notation
from .parser_cache import use_parser_cache
from .seeds import fresh_seed
from .state import State, begin


def load(
    game: str | os.PathLike[str],
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    variants: Sequence[str | os.PathLike[str]] = (),
) -> Game:
    """Load a file, or a bundled game by name. Any `variants` are applied to it in order."""
    use_parser_cache()
    return Game(load_rulebook(game, variants), players, options)


class Game:
    def __init__(
        self,
        rulebook: Rulebook,
        players: int | None = None,
        options: Mapping[str, Setting] | None = None,
        *,
        with_examples: Collection[str] = (),
    ) -> None:
        if options is not None and not isinstance(options, Mapping):
            raise UsageError("`options` maps each option's name to its value.")
        self.rulebook = rulebook
        self.rules = check(rulebook, players, options, with_examples)
        self.program = lower(self.rules)
        self.title = self.rules.title
        self.players = self.rules.seats
        self.seat_names = self.rules.seat_names
        self.options = {name: self.rules.settings[name] for name in options or {}}
        self.notation = Notation(self.program)
        self.engine = Engine(self.program)

    def start(self, seed: int | None = None, *, chance: Dictate | None = None) -> State:
        """Set up, and play on to the first decision.

        `chance` is handed each shuffle, roll and blind draw, and returns the outcome to use.
        """
        return begin(self, fresh_seed() if seed is None else seed, chance)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (
            self.rulebook.bundle,
            self.players,
            self.options,
            tuple(self.rules.examples),
        )

    def __deepcopy__(self, _: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.title!r} for {self.players}>"


def _unpickle(
    bundle: Bundle, players: int, options: dict[str, str], examples: tuple[str, ...]
) -> Game:
    return Game(load_bundle(bundle), players, options, with_examples=examples)
