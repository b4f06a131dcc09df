"""Ready-made sets of exports, to be compiled with `bot_fields`."""

from __future__ import annotations

from collections.abc import Mapping

from ..core import nodes as core
from ..core.program import Program
from ..kernel.view import view
from ..wasm import Export, Module, compile_module, once_for_each_program
from .search import start_game, think
from .search_state import bot_fields

_TOLD: tuple[core.Mode, ...] = ("tracking", "narrating")

# think(simulations, seed, decided) -> a move's code, for the block in `state`
THINK: Mapping[str, Export] = {"think": Export(think)}

# All that it takes to play a game with people: see `Machine` and `kernel.view`.
TABLE: Mapping[str, Export] = {
    "start": Export(start_game, _TOLD, is_brief=True),  # (seed) -> the moves on offer
    "advance": Export("advance", _TOLD, is_brief=True),
    "list_moves": Export("list_moves", _TOLD, is_brief=True),
    "why_not": Export("why_not", _TOLD, is_brief=True),
    "score": Export("score", _TOLD, is_brief=True),
    "view": Export(view, _TOLD, is_brief=True),
    **THINK,
}


@once_for_each_program
def thinking_module(program: Program) -> Module:
    return compile_module(program, THINK, bot_fields(program))
