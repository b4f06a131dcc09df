"""A view as a vector of fixed length. It reads what `kernel.view` emits, and never the state."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...grammar.model.types import NUMBER_LIMIT
from ..api.game import Game
from ..api.moves import arguments
from ..core.program import Place, action_index


class Encoder:
    """`parts` says where each thing is in the vector; `low` and `high` bound each element."""

    def __init__(self, game: Game) -> None:
        program, layout = game.program, game.program.layout
        self.parts: dict[str, slice] = {}
        self._bounds: list[tuple[int, int]] = []
        self._seats, self._faces, self._cells = layout.seats, layout.faces, layout.cells

        self._seat_at = self._add("seat", layout.seats)
        self._mover_at = self._add("to move", layout.seats)
        self._out_at = self._add("out", layout.seats)
        self._round_at = self._add("round", 1, 0, NUMBER_LIMIT)
        self._add("direction", 1, -1, 1)
        scores = layout.seats if layout.score_is_public else 0
        self._scores_at = self._add("scores", scores, -NUMBER_LIMIT, NUMBER_LIMIT)

        self._zones: list[tuple[int, int, int]] = []  # where its size, order and clues are
        for index, place in enumerate(program.zones):
            name, some = f"zone {_name(game, place)}", min(layout.faces, 1)
            at = self._add(f"{name}: size", some, 0, layout.cards)
            self._add(f"{name}: cards", layout.faces, 0, max(layout.copies, default=1))
            extras = {"order": layout.zone_is_pile[index], "possible": layout.zone_is_clued[index]}
            order, clues = (
                has and self._add(f"{name}: {x}", layout.faces) for x, has in extras.items()
            )
            self._zones.append((at, order, clues))

        # Where each starts, whether it may be unknown, and for a named value where each name is.
        self._values: list[tuple[int, int, Mapping[int, int] | None]] = []
        for index, place in enumerate(program.values):
            name, is_secret = f"value {_name(game, place)}", layout.value_is_secret[index]
            at = self._add(f"{name}: known", is_secret)
            low, high = layout.value_low[index], layout.value_high[index]
            if place.names in ("", "flag"):
                self._add(name, 1, min(low, 0), max(high, 1))
                self._values.append((at, is_secret, None))
            else:
                names = sorted(value for value in program.names[place.names] if value >= 0)
                first = self._add(name, len(names))
                self._values.append((at, is_secret, {v: first + i for i, v in enumerate(names)}))

        # The move whose things are being picked: its action, its arguments, and how many of each.
        self._program, has_picks = program, bool(layout.picks_size)
        most = max((len(x.parameters) for x in program.actions if x.steps), default=0)
        self._begun_at = self._add("picking: action", len(program.actions) * has_picks)
        self._arguments_at = self._add("picking: arguments", most, -NUMBER_LIMIT, NUMBER_LIMIT)
        self._picked_at = self._add("picking: picked", layout.picks_size, 0, NUMBER_LIMIT)

        self._board_at = len(self._bounds)
        for place in program.layers:
            self._add(f"piece {_name(game, place)}", layout.cells)
        self.low, self.high = np.array(self._bounds, np.float32).T.copy()

    def _add(self, name: str, length: int, low: int = 0, high: int = 1) -> int:
        start = len(self._bounds)
        if length:
            self.parts[name] = slice(start, start + length)
            self._bounds += [(low, high)] * length
        return start

    def encode(self, seat: int | None, emitted: Sequence[int]) -> NDArray[np.float32]:
        vector = np.zeros(len(self._bounds), np.float32)
        cells: Any = vector.data  # Single elements are set faster through this.
        numbers = iter(emitted)
        to_move, ending, _, round_, direction, out, has_scores = islice(numbers, 7)
        if seat is not None:
            cells[self._seat_at + seat] = 1
        if not ending:
            cells[self._mover_at + to_move] = 1
        for each in range(out.bit_length()):
            cells[self._out_at + each] = out >> each & 1
        cells[self._round_at], cells[self._round_at + 1] = round_, direction
        for each in range(self._seats if has_scores else 0):
            cells[self._scores_at + each] = next(numbers)

        for at, order_at, clues_at in self._zones:
            if size := next(numbers):
                cells[at] = size
            for depth, face in enumerate(islice(numbers, size if order_at else 0), 1):
                if face >= 0:
                    cells[at + 1 + face] += 1
                    cells[order_at + face] = cells[order_at + face] or 1 / depth
            for face in islice(numbers, next(numbers)):
                cells[at + 1 + face] += 1
            for face in islice(numbers, next(numbers) if clues_at else 0):
                cells[clues_at + face] = 1

        for at, is_secret, places in self._values:
            if next(numbers):
                value = next(numbers)
                if is_secret:
                    cells[at] = 1
                if places is None:
                    cells[at + is_secret] = value
                elif value in places:
                    cells[places[value]] = 1

        if self._program.layout.picks_size:
            if begun := next(numbers):
                cells[self._begun_at + action_index(begun)] = 1
                for at, (_, value) in enumerate(
                    arguments(self._program, begun), self._arguments_at
                ):
                    cells[at] = value
            for index in islice(numbers, next(numbers)):
                cells[self._picked_at + index] += 1

        for at, layer in enumerate(numbers, self._board_at):
            if layer >= 0:
                cells[at + layer * self._cells] = 1
        return vector


def _name(game: Game, place: Place) -> str:
    name = _name(game, place.second) if place.second else place.name
    if place.owner is None:
        return name
    if place.owner_names:
        return f"{name} of {game.program.names[place.owner_names][place.owner]}"
    return f"{name} of {'team' if place.per == 'team' else 'player'}_{place.owner}"
