"""Ready-made sets of exports, to be compiled with `bot_fields`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from attrs import frozen

from ..api.drivers import TOLD
from ..core.program import Program
from ..kernel.view import view
from ..wasm import Driver, Export
from .choosing import start_game, think
from .search_state import bot_fields

if TYPE_CHECKING:
    from .training.experts import Expert

# think(a bot's code, seed, decided) -> a move's code, for the block in `state`
THINK: Mapping[str, Export] = {"think": Export(think)}

# All that it takes to play a game with people: see `Machine` and `kernel.view`.
TABLE: Mapping[str, Export] = {
    "start": Export(start_game, TOLD, is_brief=True),  # (seed) -> the moves on offer
    "advance": Export("advance", TOLD, is_brief=True),
    "list_moves": Export("list_moves", TOLD, is_brief=True),
    "why_not": Export("why_not", TOLD, is_brief=True),
    "score": Export("score", TOLD, is_brief=True),
    "score_parts": Export("score_parts", TOLD, is_brief=True),
    "view": Export(view, TOLD, is_brief=True),
    **THINK,
}


@frozen
class Thinking:
    """A recipe for `THINK`."""

    expert: Expert | None = None

    def __call__(self, program: Program) -> Driver:
        return Driver(THINK, {**bot_fields(program), **(self.expert.fields if self.expert else {})})
