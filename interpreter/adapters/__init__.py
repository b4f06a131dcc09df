"""Any game as a PettingZoo environment. Nothing here imports PettingZoo until one is asked for.

`actions` numbers the moves, `observations` turns a view into a vector, `stepping` runs inside the
compiled engine, and `environment` puts them behind PettingZoo's interface.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from ...grammar.base.diagnostics import UsageError, missing_extra
from ..api.game import Game, load

if TYPE_CHECKING:
    from ...grammar.checker import Setting
    from .environment import Environment


def pettingzoo_env(
    game: Game | str | os.PathLike[str],
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    variants: Sequence[str | os.PathLike[str]] = (),
    *,
    reward: Literal["win", "score"] = "win",
    render_mode: Literal["ansi"] | None = None,
) -> Environment:
    """An AEC environment for a `Game`, or for what `load` makes of the same arguments."""
    try:
        from .environment import Environment
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
            raise
        raise missing_extra("PettingZoo", "rl") from None
    if not isinstance(game, Game):
        game = load(game, players, options, variants)
    elif players is not None or options or variants:
        raise UsageError(
            "This game is loaded already. Give players, options and variants to `load`."
        )
    return Environment(game, reward, render_mode)
