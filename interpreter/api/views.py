"""A seat's view as plain data. The kernel has already left out what the seat may not know."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...grammar.model.components import Board
from ...grammar.model.rules import Rules
from ..core.program import Place, Program, action_index
from .events import name_of
from .moves import arguments


def seats_in(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)


def _place(program: Program, place: Place) -> dict[str, Any]:
    owner = program.names[place.owner_names][place.owner or 0] if place.owner_names else place.owner
    found = {"name": place.name, "per": place.per, "owner": owner}
    if place.second:
        second = _place(program, place.second)
        found |= {"second_per": second["per"], "second_owner": second["owner"]}
    return found


def read_view(
    program: Program, rules: Rules, seat: int | None, emitted: Iterable[int]
) -> dict[str, Any]:
    """The integers come in the order that `kernel.view` documents."""
    layout, names, numbers = program.layout, program.names, iter(emitted)

    def take(count: int) -> list[int]:
        return [next(numbers) for _ in range(count)]

    def cards(count: int) -> list[str | None]:
        return [names["card"].get(face) for face in take(count)]

    to_move, ending, winners, round_, direction, out, has_scores = take(7)
    scores = take(layout.seats) if has_scores else None
    zones = []
    for index, place in enumerate(program.zones):
        size, is_pile = next(numbers), bool(layout.zone_is_pile[index])
        visible = seat is None or bool(layout.zone_audience[index] >> seat & 1)
        in_order = cards(size) if is_pile else []
        others = cards(next(numbers))
        is_listed = visible and not is_pile
        zones.append(
            {
                **_place(program, place),
                "pile": is_pile,
                "visible": visible,
                "size": size,
                "cards": others if is_listed else in_order if is_pile else [None] * size,
                "known": [] if is_listed else others,
            }
        )
        if layout.zone_is_clued[index]:
            zones[-1]["possible"] = cards(next(numbers))
    values = []
    for place in program.values:
        known = bool(next(numbers))
        value = _value(program, place, next(numbers)) if known else None
        facts = {"known": known, "value": value, "listed": place.is_listed}
        values.append(_place(program, place) | facts)
    begun = next(numbers) if layout.picks_size else 0
    picked = take(next(numbers)) if layout.picks_size else []
    layers = take(layout.cells)
    return {
        **({"picking": _picking(program, begun, picked)} if begun else {}),
        "seat": seat,
        "to_move": None if ending else to_move,
        "round": round_,
        "direction": direction,
        "out": list(seats_in(out)),
        "scores": scores,
        "outcome": {"ending": program.endings[ending - 1].name, "winners": list(seats_in(winners))}
        if ending
        else None,
        "zones": zones,
        "values": values,
        "board": rules.board and _board(program, rules.board, layers) | _tiles(rules, values),
    }


def _picking(program: Program, begun: int, picked: list[int]) -> dict[str, Any]:
    action = program.actions[action_index(begun)]
    (thing,) = program.actions[action.steps].parameters
    return {
        "action": action.name,
        "args": [name_of(program.names, x.names, value) for x, value in arguments(program, begun)],
        "picked": [name_of(program.names, thing.names, thing.low + index) for index in picked],
    }


def _value(program: Program, place: Place, value: int) -> int | bool | str | None:
    if place.names in ("", "flag"):
        return bool(value) if place.names else value
    return None if value < 0 else name_of(program.names, place.names, value)


def _tiles(rules: Rules, values: list[dict[str, Any]]) -> dict[str, Any]:
    """A game's values begin with the cell of every tile, and then how each one is turned."""
    if rules.tiling is None:
        return {}
    pairs = zip(values, values[len(rules.tiling.rims) :][: len(rules.tiling.rims)], strict=False)
    laid = ((cell, turned["value"]) for cell, turned in pairs if cell["value"])
    return {"tiles": {x["value"]: {"tile": x["owner"], "turned": way} for x, way in laid}}


def _board(program: Program, board: Board, layers: list[int]) -> dict[str, Any]:
    pieces = [{"piece": layer.name, "owner": layer.owner} for layer in program.layers]
    cells = {
        board.cell_name(c): dict(pieces[layers[c]]) if layers[c] >= 0 else None for c in board.cells
    }
    found = {"columns": board.columns, "rows": board.rows, "shape": board.shape, "cells": cells}
    boards = [{"name": x.label, "columns": x.columns, "rows": x.rows} for x in board.panels]
    return found | {"boards": boards} if boards else found
