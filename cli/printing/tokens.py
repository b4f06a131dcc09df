"""Pieces, goods and markers. How many of each is judged by how the game starts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from ...grammar.base.words import spaced
from ...grammar.model import types as t
from ...grammar.model.expressions import Variable
from ...interpreter.api.errors import RuleFailure
from ..looks.faces import has_icon
from ..looks.icons import Look, look_of, seat_look
from ..looks.roles import Roles
from .canvas import GREY, WHITE
from .deck import Deck
from .paper import Box, Size, around
from .typesetting import Typesetter

TOKEN = Size(18, 18)
_SPARE = 10  # of a good that nobody starts with
_MOST = 100  # of one kind. A counter that starts higher is kept on paper.


@frozen
class Token:
    look: Look
    count: int


def draw_token(setter: Typesetter, look: Look, box: Box) -> None:
    canvas, disc = setter.canvas, box.inset(0.7)
    canvas.box(disc, look.fill or WHITE, GREY, radius=disc.width)
    x, y = box.centre
    ink = canvas.ink_on(look.fill)
    if look.picture is not None:
        canvas.picture(look.picture, around(x, y, 11, 11))
    elif look.symbol:
        setter.fill(look.symbol, around(x, y - 2, 11, 8), 6.5, ink, is_bold=True)
        setter.fill(look.label, around(x, y + 4, 11, 4.4), 2.2, ink)
    else:
        setter.fill(look.label, around(x, y, 13, 10), 2.8, ink, is_bold=True)


class Tokens:
    """`tracked` are the counters that tokens do not stand for, and `dice` what must be found."""

    def __init__(self, deck: Deck) -> None:
        self._deck, self._rules, self._roles = deck, deck.rules, Roles(deck.rules)
        try:
            self._start = deck.game.start(0).view(None)["values"]
        except RuleFailure:
            self._start = []
        self.tracked: list[Variable] = []
        self.dice: list[str] = []
        self._goods: Counter[str] = Counter()
        self.all = list(self._pieces())
        for variable in deck.rules.variables:
            if variable.dice:
                self.dice.append(_dice_in_words(variable))
            elif self._roles.of_value(variable) == "die":
                self.dice.append(f"a six-sided die, for the {deck.rules.label(variable.name)}")
            elif deck.rules.is_shown(variable) and not self._is_written_down(variable):
                self._add(variable)
        self.all += [
            Token(self._look(name), min(count or _SPARE, _MOST))
            for name, count in self._goods.items()
        ]

    def _look(self, name: str, seat: int | None = None) -> Look:
        look = look_of(self._rules, name, self._deck.pictures, name)
        if seat is None:
            return look
        own = seat_look(self._rules, seat, self._deck.pictures)
        return evolve(
            look, fill=own.fill, ink=own.ink, symbol=look.symbol or own.symbol or str(seat + 1)
        )

    def _pieces(self) -> Iterator[Token]:
        rules = self._rules
        for pieces in rules.pieces if rules.board and not rules.tiling else ():
            enough = min(len(rules.board.cells) if rules.board else 0, _MOST)
            for seat in range(rules.seats) if pieces.per_player else [None]:
                yield Token(self._look(pieces.name, seat), pieces.count or enough)

    def _is_written_down(self, variable: Variable) -> bool:
        """On a score sheet, or on each player's own small board."""
        is_on_own_board = variable.per == "player" and variable.axes[-1].per == "cell"
        return is_on_own_board or self._rules.layout.shapes.get(variable.name) == "sheet"

    def _add(self, variable: Variable) -> None:
        if variable.type != t.NUMBER:
            self.all += self._markers(variable)
        elif variable.axes and variable.axes[-1].values and not self._is_ring(variable):
            for each in self._opening_values(variable):
                self._goods[each.get("second_owner", each["owner"])] += max(0, each["value"])
        elif variable is not self._rules.score_variable and (tokens := self._counters(variable)):
            self.all += tokens
        else:
            self.tracked.append(variable)

    def _markers(self, variable: Variable) -> list[Token]:
        """A flag, or a marker on a player or a cell, if there is just one or one for each seat."""
        is_single = [axis.per for axis in variable.axes] in ([], ["player"])
        if not is_single or t.kind_of(variable.type) not in ("player", "cell", "flag"):
            return []
        return [Token(self._look(variable.name, seat), 1) for seat in self._seats(variable)]

    def _counters(self, variable: Variable) -> list[Token]:
        """The tokens that stand for a number. There are none if it is better kept on paper."""
        rules, name, values = self._rules, variable.name, self._opening_values(variable)
        per = variable.axes[-1].per if variable.axes else "game"
        starts = {
            seat: sum(x["value"] for x in values if seat is None or x["owner"] == seat)
            for seat in self._seats(variable)
        }
        largest, limit = max(starts.values()), variable.allowed[-1]
        # A stock never grows: it starts at its limit, or only moves from place to place.
        is_stock = largest == limit or per not in ("game", "player") or self._is_ring(variable)
        if is_stock and 0 < largest <= _MOST:
            return [Token(self._look(name, seat), count) for seat, count in starts.items()]
        if has_icon(rules, name) and variable.per == "player" and len(variable.allowed) < _MOST:
            return [Token(self._look(name), min(limit * rules.seats, _MOST))]
        if per not in ("game", "player", "team"):
            return [Token(self._look(name), _SPARE)]
        return []

    def _is_ring(self, variable: Variable) -> bool:
        return self._rules.layout.shapes.get(variable.name) == "ring"

    def _seats(self, variable: Variable) -> Sequence[int | None]:
        """Each seat that has its own. One that is shared belongs to `None`."""
        return range(self._rules.seats) if variable.per == "player" else [None]

    def _opening_values(self, variable: Variable) -> list[Mapping[str, Any]]:
        return [each for each in self._start if each["name"] == variable.name]


def _dice_in_words(variable: Variable) -> str:
    assert variable.dice is not None
    faces = variable.axes[-1]
    names = [spaced(faces.values.labels[x]) for x in faces.owners] if faces.values else []
    count = variable.dice.count * len(variable.instances) // len(faces.owners)
    return f"{count:,} {'die' if count == 1 else 'dice'} showing {', '.join(names)}"
