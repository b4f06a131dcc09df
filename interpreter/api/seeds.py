"""The numbers that games start from."""

from __future__ import annotations

import os

from ...grammar.base.diagnostics import UsageError

SEED_LIMIT = 1 << 63  # A seed is the generator's first state, which is one signed word.


def check_seed(seed: object) -> int:
    if type(seed) is not int or not 0 <= seed < SEED_LIMIT:
        raise UsageError(f"A seed is a whole number from 0 to {SEED_LIMIT - 1}, not {seed!r}.")
    return seed


def fresh_seed() -> int:
    """For when none was given. It is short enough to type again."""
    return int.from_bytes(os.urandom(8)) % 1_000_000
