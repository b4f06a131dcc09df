"""Pieces, goods and markers. How many of each is judged by how the game starts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen

from ...grammar.base.words import counted, spaced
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
            self._note_dice(variable)
            if deck.rules.is_shown(variable) and self._roles.of_value(variable) not in (
                "die",
                "dice",
            ):
                self.all += self._for(variable)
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

    def _note_dice(self, variable: Variable) -> None:
        if variable.dice:
            faces = variable.axes[-1].values
            names = [spaced(faces.labels[x]) for x in variable.axes[-1].owners] if faces else []
            count = variable.dice.count * len(variable.instances) // len(variable.axes[-1].owners)
            self.dice.append(
                f"{counted(count, 'die').replace('dies', 'dice')} showing {', '.join(names)}"
            )
        elif self._roles.of_value(variable) == "die":
            self.dice.append(f"a six-sided die, for the {self._rules.label(variable.name)}")

    def _for(self, variable: Variable) -> Iterator[Token]:
        rules, name = self._rules, variable.name
        own = [each for each in self._start if each["name"] == name]
        shape, last = rules.layout.shapes.get(name), variable.axes[-1] if variable.axes else None
        seats = range(rules.seats) if variable.per == "player" else [None]
        if shape == "sheet" or (last and last.per == "cell" and variable.per == "player"):
            return
        if variable.type != t.NUMBER:
            if last is None or (len(variable.axes) == 1 and last.per == "player"):
                is_piece = t.kind_of(variable.type) in ("player", "cell", "flag")
                yield from (Token(self._look(name, seat), 1) for seat in seats if is_piece)
        elif last and last.values and shape != "ring":
            for each in own:
                self._goods[each.get("second_owner", each["owner"])] += max(0, each["value"])
        elif variable is rules.score_variable:
            self.tracked.append(variable)
        else:
            starts = {
                x: sum(y["value"] for y in own if x is None or y["owner"] == x) for x in seats
            }
            # A stock only runs down from where it starts, or moves from place to place.
            is_stock = (
                variable.allowed[-1] == max(starts.values())
                or (last and last.per != "player")
                or shape == "ring"
            )
            if is_stock and 0 < max(starts.values()) <= _MOST:
                yield from (Token(self._look(name, seat), count) for seat, count in starts.items())
            elif (
                has_icon(rules, name) and variable.per == "player" and len(variable.allowed) < _MOST
            ):
                yield Token(self._look(name), min(variable.allowed[-1] * rules.seats, _MOST))
            elif last and last.per not in ("player", "team"):
                yield Token(self._look(name), _SPARE)
            else:
                self.tracked.append(variable)
