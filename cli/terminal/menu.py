"""The moves on offer as a numbered list, and what a typed line picks from it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...grammar.base.words import width
from ...interpreter.api.errors import AmbiguousMove, IllegalMove
from ...interpreter.api.moves import Move, arguments, words_of
from ...interpreter.api.state import State, attempts_at
from ..text.layout import padded, page_width
from ..text.output import Line, Styled, plain, trimmed

_SHORT = 9  # A list of no more than this is written out in full, ungrouped.
_ROOM = 12  # lines; a longer list is cut short, so that the table stays on the screen


class Menu:
    def __init__(self, state: State) -> None:
        self._state = state
        self.moves = state.legal_moves()
        ordered = [move for group in self._grouped(self.moves).values() for move in group]
        self.numbers = self._numbered(ordered)
        self._by_number = {number: move for move, number in self.numbers.items()}
        self.has_gaps = list(self._by_number) != list(range(1, len(ordered) + 1))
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
        said = set(words_of(text))
        if numbered not in asked_about:
            meant = [move for move in asked_about if said and said <= set(words_of(move.text))]
            if len(meant) == 1:
                return meant[0]
        if numbered is not None:
            return numbered
        if number is not None and not self.could_be_a_move(text):
            there = f" The moves run from 1 to {len(self.moves)}." * (not self.has_gaps)
            raise IllegalMove(f"There is no move {number}.{there}")
        try:
            return self._state.parse_move(text)
        except AmbiguousMove as ambiguity:
            self._asked_about = ambiguity.candidates
            raise
        except IllegalMove:
            meant = [] if self.could_be_a_move(text) or not said else self.matching(text)
            if not meant:
                raise
        # The text matches the beginnings of words. A single part-word may be a slip, so ask first.
        if len(meant) == 1 and (len(words_of(text)) > 1 or said <= set(words_of(meant[0].text))):
            return meant[0]
        self._asked_about = meant
        raise AmbiguousMove(text, meant)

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
        room = min(max(map(width, groups)), page_width() // 3) + 4
        blocks = [
            _columns(
                padded([Styled(f"  {heading} ", "dim")], room),
                [self._entry(move, self._split(move)[1], digits) for move in group],
            )
            for heading, group in groups.items()
        ]
        if len(blocks) > _SHORT // 2 and all(len(block) == 1 for block in blocks):
            blocks = [[line] for line in _columns([], [trimmed(block[0]) for block in blocks])]
            if in_full or len(blocks) <= _ROOM:
                return [block[0] for block in blocks]
            return [*(block[0] for block in blocks[:_ROOM]), _advice(len(moves))]
        if in_full or sum(map(len, blocks)) <= _ROOM:
            return [line for block in blocks for line in block]
        share = max(1, _ROOM // len(blocks))
        lines: list[Line] = []
        for block in blocks[:_ROOM]:
            lines += block[:share]
            if len(block) > share:
                lines[-1] = [*trimmed(lines[-1]), Styled(" …", "dim")]
        return [*lines, _advice(len(moves))]

    def _entry(self, move: Move, text: str, digits: int) -> Line:
        return [Styled(f"{self.numbers[move]:>{digits}})", "cyan"), f" {text}"]

    def _codes(self, text: str) -> set[int]:
        return {each.code for each in attempts_at(self._state, text)}

    def _numbered(self, moves: Sequence[Move]) -> dict[Move, int]:
        """A number that names a card or an amount is never the label of another move."""
        legal = {move.code for move in moves}
        own = {
            move: int(word)
            for move in moves
            if len(move.args) == 1 and (word := move.args[0].partition(" as ")[0]).isdecimal()
            if self._codes(word) & legal == {move.code}
        }
        has_numbers = any(word.isdecimal() for move in moves for word in words_of(move.text))

        def means_another(number: int, move: Move) -> bool:
            if not self._codes(str(number)) - {move.code}:
                return False
            # Nobody who is choosing among names means a number card that they do not even hold.
            refusal = None if has_numbers else self._state.why_not(str(number))
            return refusal is None or bool(refusal.rule)

        others = [move for move in moves if move not in own]
        first = max(own.values(), default=0) + 1
        while any(means_another(*numbered) for numbered in enumerate(others, first)):
            step = 10 ** max(1, len(str(first)) - 1)
            first = (first - 1) // step * step + step + 1
        numbers = own | {move: number for number, move in enumerate(others, first)}
        return dict(sorted(numbers.items(), key=lambda pair: pair[1]))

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
        rank = combination.ranks[game.program.readings[parameter.names][value].rank - 1].name
        cards, _, meaning = move.args[0].partition(" as ")
        number = meaning.rpartition(" ")[2]
        is_plain = number in ("", rank, cards.partition(" ")[0])
        return f"{move.action} {rank}", cards if is_plain else f"{cards} as {number}"


def _advice(count: int) -> Line:
    return [Styled(f"  {count:,} in all. Type `moves` to see them, or `moves` and a word.", "dim")]


def _has_all(have: list[str], beginnings: Iterable[str]) -> bool:
    for beginning in beginnings:
        found = [word for word in have if word.startswith(beginning)]
        if not found:
            return False
        have.remove(min(found, key=len))
    return True


def _columns(lead: Line, entries: Sequence[Line]) -> list[Line]:
    room = max(width(plain(entry)) for entry in entries)
    indent = width(plain(lead))
    across = max(1, (page_width() - indent) // (room + 2))
    return [
        [" " * indent, *row] if start else [*lead, *row]
        for start in range(0, len(entries), across)
        for row in [[part for e in entries[start : start + across] for part in padded(e, room + 2)]]
    ]
