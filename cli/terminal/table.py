"""What a seat sees as it decides: the board, the players, the shared cards, and its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...grammar.base.words import width
from ...interpreter.api.events import name_of
from ...interpreter.api.game import Game
from ...interpreter.api.moves import Move, arguments
from ...interpreter.core.layout import BOX
from ..text.board import OPEN, Board, BoardArtist, changed_cells, seat_colour
from ..text.layout import flow, padded, page_width, words
from ..text.output import Line, Styled, plain
from .cards import CardLister, View, only_counted
from .values import ValueLister, fact, place_name

_MOST_TILES = 4  # A fuller zone's are not drawn.
_MOST_TEXTS = 24


class Table:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._artist = BoardArtist(game)
        self._cards = CardLister(game)
        self._values = ValueLister(game)
        self._left_off = {x.name for x in game.rules.variables if not game.rules.is_shown(x)}
        self._score_name = (counter := game.rules.score_variable) and counter.name

    def lines(self, view: View, before: Board | None, moves: Sequence[Move]) -> list[Line]:
        """Cells that differ from `before` are marked."""
        view = {**view, "values": [x for x in view["values"] if x["name"] not in self._left_off]}
        own = [zone for zone in view["zones"] if self._is_hand(view, zone)]
        sections = [
            self.board(view, before, moves),
            *self._tiles_in_hand(view, moves),
            *self._values.grids(view),
            _labelled([*self._seats(view, own), *self._shared(view)]),
            _labelled([(self._own_label(zone), self._cards.items(zone, True)) for zone in own]),
            self._texts(view, own, moves),
        ]
        lines = [[], self._heading(view)]
        for section in filter(None, sections):
            lines += [*section, []]
        return lines

    def board(self, view: View, before: Board | None, moves: Sequence[Move] = ()) -> list[Line]:
        board, artist = view["board"], self._artist
        if board is None:
            return []
        empty = {cell for cell, piece in board["cells"].items() if piece is None}
        named = empty & {move.args[0] for move in moves if len(move.args) == 1}
        open_cells = () if named == empty else named
        marked = changed_cells(before, board) if before else set()
        key = artist.legend()
        if artist.tiles:
            return [["  ", *line] for line in (*artist.draw(board, marked), key)]
        if open_cells:
            key += ["   " * bool(key), OPEN, Styled(" open to you", "dim")]
        if marked:
            key += ["   " * bool(key), Styled("[ ] changed", "dim")]
        lines = artist.draw(board, marked, open_cells)
        if self._are_columns(moves, board):
            numbers = iter(range(1, board["columns"] + 1))
            lines.append([re.sub("[a-z]", lambda _: str(next(numbers)), plain(lines[-1]))])
        return [["  ", *line] for line in (*lines, key) if line]

    def _tiles_in_hand(self, view: View, moves: Sequence[Move]) -> Iterator[list[Line]]:
        """Each tile still to be laid, turned all four ways; and where the features on offer lie."""
        if not (tiles := self._artist.tiles):
            return
        program, faces = self._game.program, self._game.rules.faces
        picks = (pair for move in moves for pair in arguments(program, move.code))
        named = [faces[value] for parameter, value in picks if parameter.kind == "card"]
        ways = "north", "east", "south", "west"
        laid = {each["tile"] for each in view["board"]["tiles"].values()}
        in_sight = (
            x for zone in view["zones"][1:] if zone["size"] <= _MOST_TILES for x in zone["cards"]
        )
        for name in (x for x in in_sight if x not in laid and tiles.is_tile(x)):
            rows = zip(*([way, *tiles.picture(name, way)] for way in ways), strict=True)
            yield [[f"  {name}, turned"], *(["  ", *(x.ljust(9) for x in row)] for row in rows)]
        owners = {faces[x].unique for face in named for x in face.attributes.get("tile", ())}
        for cell, lying in view["board"]["tiles"].items():
            if lying["tile"] in owners:
                text = tiles.features(lying["tile"], lying["turned"])
                yield _labelled([([cell], words(f"By the clock: {text}."))])

    def _are_columns(self, moves: Sequence[Move], board: Board) -> bool:
        """Whether the moves name the board's columns by number, which it then shows as well."""
        wanted = ("number", 1, board["columns"])
        return board["columns"] < 10 and any(
            (parameter.kind, parameter.low, parameter.high) == wanted
            for move in moves[:1]
            for parameter, _ in arguments(self._game.program, move.code)
        )

    def _heading(self, view: View) -> Line:
        seat = view["seat"]
        line: Line = [Styled("── ", "dim"), self._seat_name(seat), " to move"]
        if view["round"]:
            line.append(f", round {view['round']}")
        if view["direction"] < 0:
            line.append(", order reversed")
        return [*line, Styled(f" {'─' * (min(page_width(), 60) - width(plain(line)))}", "dim")]

    def _seat_name(self, seat: int) -> Styled:
        return Styled(self._game.seat_names[seat], f"bold {seat_colour(self._game, seat)}")

    def _is_hand(self, view: View, zone: View) -> bool:
        """The seat's own cards that some other seat cannot see."""
        declared = next(each for each in self._game.rules.zones if each.name == zone["name"])
        is_private = zone["visible"] and declared.is_secret
        return bool(zone["size"] and is_private and self._belongs(zone, view["seat"]))

    def _belongs(self, place: View, seat: int) -> bool:
        owners = {"player": seat, "team": self._game.program.teams[seat]}
        return place["per"] in owners and place["owner"] == owners[place["per"]]

    def _own_label(self, zone: View) -> Line:
        return [Styled(f"Your {place_name(self._game.rules, zone)}", "bold")]

    def _seats(self, view: View, own: Sequence[View]) -> Iterator[tuple[Line, list[Line]]]:
        teams = self._game.program.teams
        for seat in range(self._game.players):
            facts: list[list[Line]] = []
            if len(set(teams)) < len(teams):
                facts.append(fact("team", str(teams[seat] + 1)))
            values = [value for value in view["values"] if self._belongs(value, seat)]
            if view["scores"] and not any(v["name"] == self._score_name for v in values):
                facts.append(fact("score", str(view["scores"][seat])))
            facts += self._values.facts(values)
            for zone in view["zones"]:
                if zone["size"] and self._belongs(zone, seat):
                    cards = only_counted(zone) if zone in own else self._cards.items(zone)
                    facts.append(
                        [[Styled(f"{place_name(self._game.rules, zone)}:", "dim")], *cards]
                    )
            if seat in view["out"]:
                facts.append(words("out of play", "dim"))
            if items := _apart(facts):
                yield [self._seat_name(seat), " (you)" * (seat == view["seat"])], items

    def _shared(self, view: View) -> Iterator[tuple[Line, list[Line]]]:
        tiling = self._game.rules.tiling
        for index, zone in enumerate(view["zones"]):
            is_laid = tiling is not None and zone["name"] == tiling.laid.name
            if (
                index != BOX
                and not is_laid
                and zone["size"]
                and zone["per"] not in ("player", "team")
            ):
                yield (
                    [Styled(place_name(self._game.rules, zone).capitalize(), "dim")],
                    self._cards.items(zone),
                )
        for label, facts in self._values.rows(view):
            if items := _apart(facts):
                yield [Styled(label, "dim")], items
        values = [value for value in view["values"] if value["per"] == "game"]
        if items := _apart(self._values.facts(values)):
            yield [], items

    def _texts(self, view: View, own: Sequence[View], moves: Sequence[Move]) -> list[Line]:
        """What is printed on the cards that bear on this decision."""
        program = self._game.program
        names = [
            name_of(program.names, "card", value)
            for move in moves
            for parameter, value in arguments(program, move.code)
            if parameter.kind == "card"
        ]
        for zone in view["zones"]:
            is_lone = zone["per"] == "game" and zone["size"] == 1
            if zone in own or is_lone or (zone["visible"] and self._belongs(zone, view["seat"])):
                names += filter(None, zone["cards"])
        for zone in filter(self._cards.is_market, view["zones"]):
            names += filter(None, zone["cards"])
        rows: list[tuple[Line, list[Line]]] = [
            ([name], words(text, "dim"))
            for name in dict.fromkeys(names)
            if (text := self._cards.printed_on(name))
        ]
        more = (
            f"  {len(rows) - _MOST_TEXTS} more are left out. Type `rules` and a name to read one."
        )
        lines = list(_labelled(rows[:_MOST_TEXTS]))
        return [*lines, [Styled(more, "dim")]] if len(rows) > _MOST_TEXTS else lines


def _labelled(rows: Sequence[tuple[Line, list[Line]]]) -> list[Line]:
    room = max((width(plain(label)) for label, _ in rows), default=0) + 2
    return [
        line
        for label, items in rows
        for line in flow(padded(["  ", *label], room + 2) if room > 2 else ["  "], items)
    ]


def _apart(facts: Sequence[list[Line]]) -> list[Line]:
    """Space between facts, and each on one line if it is short enough."""
    items: list[Line] = []
    for each in filter(None, facts):
        whole: Line = [part for word in each for part in (" ", *word)][1:]
        items += [whole] if width(plain(whole)) < page_width() // 2 else each
        items[-1] = [*items[-1], "  "]
    return items
