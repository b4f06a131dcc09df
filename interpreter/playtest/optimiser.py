"""Searching among more settings than can all be played, with Optuna's Parzen estimator (TPE)."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

from ...grammar.base.diagnostics import missing_extra

_ASKS_FOR_A_TRY = 10  # TPE often suggests a setting that has been tried already.
_SEEDS = 1 << 32


class Optimiser:
    def __init__(self, varied: Mapping[str, Sequence[str]], tries: int, seed: int) -> None:
        try:
            optuna = import_module("optuna")
        except ImportError:
            raise missing_extra(
                "Optuna, which searches among this many settings,", "tune"
            ) from None
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        at_random = max(2, min(10, tries // 3))
        sampler = optuna.samplers.TPESampler(seed=seed % _SEEDS, n_startup_trials=at_random)
        self._study = optuna.create_study(sampler=sampler)
        self._varied, self._tries = varied, tries

    def search(self, miss_of: Callable[[dict[str, str]], float | None]) -> None:
        """`miss_of` is asked once about each setting that is tried. It gives None to stop."""
        known: dict[tuple[str, ...], float] = {}
        for _ in range(self._tries * _ASKS_FOR_A_TRY):
            trial = self._study.ask()
            values = {name: _suggest(trial, name, each) for name, each in self._varied.items()}
            key = tuple(values.values())
            miss = known[key] if key in known else miss_of(values)
            if miss is None:
                return
            # A repeat is reported as the worst result, or TPE would go on suggesting it.
            self._study.tell(trial, math.inf if key in known else miss)
            known[key] = miss
            if len(known) == self._tries:
                return


def _suggest(trial: Any, name: str, values: Sequence[str]) -> str:
    """Numbers that are near each other are likely to do alike. Words have no order."""
    if all(re.fullmatch(r"-?[0-9]{1,10}", value) for value in values):
        return sorted(values, key=int)[int(trial.suggest_int(name, 0, len(values) - 1))]
    return str(trial.suggest_categorical(name, values))
