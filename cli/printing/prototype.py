"""A whole prototype as one PDF."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import frozen

from ...grammar.base.words import capital, listed, some
from ..looks.rulebook import Chapter, players_rulebook
from .boards import Poster, board_poster, own_boards, posters, print_poster
from .canvas import GREY, POINT, Canvas, Point
from .cards import draw_back, draw_face
from .cutouts import Drawing, lay_out
from .deck import Card, Deck
from .paper import Box, Size
from .rulebook_pages import print_rulebook
from .score_sheets import score_sheets
from .tiles import TILE, draw_tile
from .tokens import TOKEN, Tokens, draw_token
from .typesetting import SMALLEST_READ, Typesetter

_PENCIL_CELL = 10.0


@frozen
class Style:
    paper: Size
    card: Size
    has_backs: bool = False
    has_marks: bool = True
    saves_ink: bool = False


class Prototype:
    def __init__(self, deck: Deck, style: Style) -> None:
        self._deck, self._style = deck, style
        self.canvas = Canvas(style.paper, deck.pictures, saves_ink=style.saves_ink)
        self._setter = Typesetter(self.canvas, deck.icons)
        self._cramped: dict[str, float] = {}

    def front(self, card: Card, box: Box) -> None:
        deck = self._deck
        if card.is_tile:
            draw_tile(self._setter, deck.rules, deck.faces, card.face, box)
            return
        size = draw_face(self._setter, deck.faces[card.face], deck.picture_of(card), box)
        if size < SMALLEST_READ:
            self._cramped[card.name] = size
        if (owner := deck.faces[card.face].owner) is not None:
            foot = Box(box.x, box.y + box.height - 0.06 * box.width, box.width, 0.05 * box.width)
            self._setter.fill(deck.rules.seat_names[owner], foot, 0.04 * box.width, GREY)

    def back(self, box: Box) -> None:
        """A variant has its base's, so that new cards can be shuffled in with the old."""
        rulebook = self._deck.game.rulebook
        draw_back(self._setter, (rulebook.base or rulebook).title, box)

    def add_cards(self, cards: Sequence[Card]) -> None:
        for name, size, are_tiles in (("Cards", self._style.card, False), ("Tiles", TILE, True)):
            own = (card for card in cards if card.is_tile == are_tiles)
            self._cut(
                name,
                size,
                [partial(self.front, x) for x in own for _ in range(x.copies)],
                self.back,
            )

    def _cut(self, name: str, size: Size, fronts: Sequence[Drawing], back: Drawing) -> None:
        style = self._style
        lay_out(
            self.canvas,
            name,
            size,
            fronts,
            back if style.has_backs else None,
            has_marks=style.has_marks,
        )

    def add_the_rest(self) -> None:
        """On two-sided paper, what is cut or joined has nothing on its back."""
        deck, setter = self._deck, self._setter
        tokens = Tokens(deck)
        fronts = [partial(draw_token, setter, x.look) for x in tokens.all for _ in range(x.count)]
        self._cut("Tokens", TOKEN, fronts, lambda _: None)
        for poster in (
            *posters(setter, deck),
            *self._pencil_boards(),
            *score_sheets(setter, deck, tokens.tracked),
        ):
            print_poster(
                setter, poster, self.canvas.new_page if self._style.has_backs else lambda: None
            )
        self._add_rulebook(tokens.dice)

    def _add_rulebook(self, dice: Sequence[str]) -> None:
        game = self._deck.game
        rulebook = players_rulebook(game)
        chapters, subtitle = list(rulebook.chapters), f"{rulebook.players}."
        if dice:
            chapters.insert(1, Chapter("You will also need", (f"{capital(listed(dice))}.",)))
        if game.rules.players.least < game.rules.players.most:
            subtitle += f" This copy is for {game.players}."
        print_rulebook(self._setter, rulebook.title, subtitle, chapters)

    def _pencil_boards(self) -> Iterator[Poster]:
        """A page for each seat, with its own small boards one above the other."""
        deck, board, labels = self._deck, self._deck.rules.board, own_boards(self._deck)
        if board is None or not labels:
            return
        grid = board_poster(self._setter, deck, board.cells, "", _PENCIL_CELL)

        def draw(corner: Point) -> None:
            for at, label in enumerate(labels):
                top = corner[1] + at * grid.size.height
                grid.draw((corner[0], top))
                self._setter.fill(capital(label), Box(corner[0], top + 1, grid.size.width, 6), 4)

        for seat in deck.rules.seat_names:
            yield Poster(seat, Size(grid.size.width, len(labels) * grid.size.height), draw)

    def warnings(self) -> Iterator[str]:
        for character, text in self.canvas.fonts.missing.items():
            yield (
                f"No font on this machine has {character} (U+{ord(character):04X}), as in "
                f"`{text.strip()[:40]}`. A box stands in its place."
            )
        if self._cramped:
            yield (
                f"The text of {some(list(self._cramped), 6)} fits only at as little as "
                f"{min(self._cramped.values()) / POINT:.1f} points. "
                "Shorten it, or use a larger --card-size."
            )
