"""The moves on offer as a numbered list, and what a typed line picks from it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...interpreter.errors import AmbiguousMove, IllegalMove
from ...interpreter.kernel.machine import CHOICE
from ...interpreter.moves import Move, arguments, words_of
from ...interpreter.state import State
from ..output import Line, Styled, plain, width
from .layout import flow, padded, page_width

_SHORT = 9  # A list of no more than this is written out in full, ungrouped.
_ROOM = 12  # lines; a longer list is cut short, so that the table stays on the screen


class Menu:
    def __init__(self, state: State) -> None:
        self._state = state
        self.moves = state.legal_moves()
        self._groups = self._grouped(self.moves)
        ordered = [move for group in self._groups.values() for move in group]
        self._by_number = dict(enumerate(ordered, self._first_number(ordered)))
        self.numbers = {move: number for number, move in self._by_number.items()}
        self._asked_about: Sequence[Move] = ()

    def could_be_a_move(self, text: str) -> bool:
        """Whether the text reads as a move, legal or not."""
        return bool(self._codes(text))

    def pick(self, text: str) -> Move:
        """Raises `IllegalMove`. After an `AmbiguousMove`, a word can tell its candidates apart."""
        asked_about, self._asked_about = self._asked_about, ()
        digits = text.removeprefix("#").rstrip(".)")
        number = int(digits) if digits.isdecimal() and len(digits) < 12 else None
        numbered = None if number is None else self._by_number.get(number)
        if numbered not in asked_about:
            said = set(words_of(text))
            meant = [move for move in asked_about if said and said <= set(words_of(move.text))]
            if len(meant) == 1:
                return meant[0]
        if numbered is not None:
            return numbered
        if number is not None and not self.could_be_a_move(text):
            first, last = min(self._by_number), max(self._by_number)
            there = f"run from {first} to {last}" if last > first else f"are only number {first}"
            raise IllegalMove(f"There is no move {number}. The moves {there}.")
        try:
            return self._state.parse_move(text)
        except AmbiguousMove as ambiguity:
            self._asked_about = ambiguity.candidates
            raise

    def matching(self, text: str) -> list[Move]:
        """The moves that have a word beginning with each of these, in the list's order."""
        wanted = sorted(words_of(text), key=len, reverse=True)
        return [move for move in self.numbers if _has_all(list(words_of(move.text)), wanted)]

    def lines(self, moves: Sequence[Move] | None = None, *, in_full: bool = False) -> list[Line]:
        """All the moves, or some of them. A move keeps its number in every list."""
        moves = sorted(self.moves if moves is None else moves, key=self.numbers.__getitem__)
        digits = len(str(max(self.numbers[move] for move in moves)))
        if len(moves) <= _SHORT:
            return _columns(["  "], [self._entry(move, move.text, digits) for move in moves])
        groups = self._grouped(moves)
        room = min(max(map(width, groups)), page_width() // 4) + 4
        blocks = [
            _columns(
                padded([Styled(f"  {heading} ", "dim")], room),
                [self._entry(move, self._split(move)[1], digits) for move in group],
            )
            for heading, group in groups.items()
        ]
        if in_full or sum(map(len, blocks)) <= _ROOM:
            return [line for block in blocks for line in block]
        share = max(1, _ROOM // len(blocks))
        lines: list[Line] = []
        for block, group in list(zip(blocks, groups.values(), strict=True))[:_ROOM]:
            lines += block[:share]
            if len(block) > share:
                lines[-1] = [*lines[-1], Styled(f" … {self.numbers[group[-1]]}", "dim")]
        advice = f"{len(moves):,} in all. Type `moves` for every one, or `moves` and a word."
        return [*lines, [Styled(f"  {advice}", "dim")]]

    def _entry(self, move: Move, text: str, digits: int) -> Line:
        return [Styled(f"{self.numbers[move]:>{digits}})", "cyan"), f" {text}"]

    def _codes(self, text: str) -> set[int]:
        state = self._state
        offered = state.game.program.choices[state.block[CHOICE]]
        return {each.code for each in state.game.notation.attempts(text, offered, state.to_move)}

    def _first_number(self, moves: Sequence[Move]) -> int:
        """Where a number can name a card or a bid, the list starts above every such number."""

        def clashes(first: int) -> bool:
            numbered = enumerate(moves, first)
            return any(self._codes(str(number)) - {move.code} for number, move in numbered)

        first = 1
        while clashes(first):
            first = {1: 11, 11: 21, 21: 101}.get(first, (first - 1) * 10 + 1)
        return first

    def _grouped(self, moves: Iterable[Move]) -> dict[str, list[Move]]:
        groups: dict[str, list[Move]] = {}
        for move in moves:
            groups.setdefault(self._split(move)[0], []).append(move)
        return groups

    def _split(self, move: Move) -> tuple[str, str]:
        """What a move shares with its group, and the rest of it."""
        game = self._state.game
        if not move.args:
            return "", move.text
        if len(move.args) > 1:
            return f"{move.action} {move.args[0]}", ", ".join(move.args[1:])
        [(parameter, value)] = arguments(game.program, move.code)
        if parameter.kind != "combination":
            return move.action, move.args[0]
        combination = game.rules.combinations[parameter.names.partition(":")[2]]
        rank = combination.ranks[game.program.readings[parameter.names][value].rank - 1].name.text
        cards, _, meaning = move.args[0].partition(" as ")
        number = meaning.rpartition(" ")[2]
        is_plain = number in ("", rank, cards.partition(" ")[0])
        return f"{move.action} {rank}", cards if is_plain else f"{cards} as {number}"


def _has_all(have: list[str], beginnings: Iterable[str]) -> bool:
    for beginning in beginnings:
        found = [word for word in have if word.startswith(beginning)]
        if not found:
            return False
        have.remove(min(found, key=len))
    return True


def _columns(lead: Line, entries: Sequence[Line]) -> list[Line]:
    room = max(width(plain(entry)) for entry in entries)
    return flow(lead, [padded(entry, room) for entry in entries], "  ")
