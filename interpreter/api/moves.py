"""Moves: from a code to its text, and from what someone typed to the codes that it could mean."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from attrs import evolve, field, frozen

from ..core.program import DECLINE, Parameter, Program, action_index
from .events import name_of

_MOST_READINGS = 500  # of one text. Only nonsense has more.
_MOST_WORDS = 120
_FILLERS = {"to", "as", "on", "at", "of", "from", "and", "with", "the"}

DECLINE_IN_FULL = "decline to choose"

Words = tuple[str, ...]


@frozen
class Move:
    """`code` means the same move in every state of one game. `args` are as in `text`.

    A whole move that picks several things has `steps`, which follow its `code`. Only
    `State.parse_move` gives such a move.
    """

    code: int
    text: str = field(eq=False)
    action: str = field(eq=False)
    args: tuple[str, ...] = field(eq=False)
    steps: tuple[int, ...] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text


@frozen
class Attempt:
    """One reading of some text. `picked` are the faces named for a combination."""

    code: int
    picked: tuple[int, ...] = ()
    steps: tuple[int, ...] | None = None  # as in `Move`


def words_of(text: str) -> Words:
    """Case, punctuation and underscores make no difference to what a move means."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("\N{MINUS SIGN}", "-")
    return tuple(re.findall(r"(?<![^\s,(])-\d+|[^\s,;()_-]+", folded))


def arguments(program: Program, code: int) -> list[tuple[Parameter, int]]:
    action = program.actions[action_index(code)]
    return [(p, p.low + (code >> p.shift) % (1 << p.bits)) for p in action.parameters]


class Notation:
    """How one game's moves are written and read."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._moves: dict[int, Move] = {}
        self._codes: dict[str, int] = {}  # the first move that had each text
        self._has_twins = False
        self._spellings: dict[str, dict[Words, list[int]]] = {}

    def _write(self, code: int, *, in_full: bool) -> Move:
        program = self.program
        action = program.actions[action_index(code)].name
        if in_full and code == DECLINE:  # The game has an action of its own called `decline`.
            return Move(code, DECLINE_IN_FULL, action, ())
        args = []
        for parameter, value in arguments(program, code):
            table = "card_key" if in_full and parameter.kind == "card" else parameter.names
            text = name_of(program.names, table, value)
            if in_full and parameter.kind == "combination":
                faces = program.readings[parameter.names][value].faces
                cards = ", ".join(program.names["card_key"][face] for face in faces)
                text = f"{cards} as {text.rpartition(' as ')[2]}"
            args.append(text)
        return Move(code, f"{action} {', '.join(args)}".strip(), action, tuple(args))

    def moves(self, codes: Sequence[int]) -> list[Move]:
        """The moves of one decision. No two have the same text."""
        try:
            moves = [self._moves[code] for code in codes]
        except KeyError:
            moves = [self._remember(code) for code in codes]
        return self._told_apart(moves) if self._has_twins else moves

    def _remember(self, code: int) -> Move:
        move = self._write(code, in_full=False)
        if self._codes.setdefault(move.text, code) != code:
            self._has_twins = True
        return self._moves.setdefault(code, move)

    def _told_apart(self, moves: list[Move]) -> list[Move]:
        """Twins are written in full, as by saying whose card is meant, or failing that numbered."""
        uses = Counter(move.text for move in moves)
        if len(uses) == len(moves):
            return moves
        found, seen = [], Counter[str]()
        for move in moves:
            full = self._write(move.code, in_full=True) if uses[move.text] > 1 else move
            seen[full.text] += 1
            times = seen[full.text]
            found.append(evolve(full, text=f"{full.text} #{times}") if times > 1 else full)
        return found

    def picked_by(self, code: int) -> tuple[int, ...]:
        for parameter, value in arguments(self.program, code):
            if parameter.kind == "combination" and value <= parameter.high:
                return self.program.readings[parameter.names][value].faces
        return ()

    def _spelling(self, table: str) -> Mapping[Words, list[int]]:
        if table not in self._spellings:
            names = self.program.names
            spelt = [*names[table].items(), *(names["card_key"].items() if table == "card" else ())]
            if table == "player":
                spelt += [(seat, str(seat + 1)) for seat in range(self.program.layout.seats)]
            found: dict[Words, list[int]] = {}
            for value, name in spelt:
                words = words_of(name)
                for form in {words, tuple(word for word in words if word not in _FILLERS)}:
                    if form and value >= 0 and value not in found.setdefault(form, []):
                        found[form].append(value)
            self._spellings[table] = found
        return self._spellings[table]

    def _named(self, table: str, words: Words) -> Iterator[tuple[int, Words]]:
        """Each thing whose name the words start with, and the words that are left."""
        spelling = self._spelling(table)
        for length in range(min(len(words), max(map(len, spelling), default=0)), 0, -1):
            for value in spelling.get(words[:length], ()):
                yield value, words[length:]

    def _cards(self, words: Words, owner: int) -> list[tuple[int, Words]]:
        named = list(self._named("card", words))
        if len(named) > 1:  # Each player has a card of this name: the mover's is meant.
            whose = f"({self.program.names['player'][owner]})"
            keys = self.program.names["card_key"]
            named = [pair for pair in named if keys[pair[0]].endswith(whose)] or named
        return named

    def _handfuls(self, words: Words, owner: int) -> Iterator[tuple[tuple[int, ...], Words]]:
        for face, rest in self._cards(words, owner):
            for more, left in self._handfuls(rest, owner):
                yield (face, *more), left
            yield (face,), rest

    def _combinations(
        self, parameter: Parameter, words: Words, owner: int
    ) -> Iterator[tuple[int, tuple[int, ...], Words]]:
        readings = self.program.readings[parameter.names]
        names = self.program.names[parameter.names]
        for cards, rest in islice(self._handfuls(words, owner), _MOST_READINGS):
            faces = tuple(sorted(cards))
            fitting = [i for i, reading in enumerate(readings) if reading.faces == faces]
            if rest[:1] != ("as",):
                yield from ((index, faces, rest) for index in fitting or [0])
                continue
            said = [word for word in rest if word not in _FILLERS]
            found = False
            for index in fitting:
                meaning = [
                    w for w in words_of(names[index].rpartition(" as ")[2]) if w not in _FILLERS
                ]
                for form in (meaning, meaning[:-1], meaning[-1:]):
                    if form and said[: len(form)] == form:
                        found = found or len(said) == len(form)
                        yield index, faces, tuple(said[len(form) :])
            if not found:
                yield 0, faces, ()

    def _fill(
        self, parameters: Sequence[Parameter], words: Words, so_far: Attempt, owner: int
    ) -> Iterator[Attempt]:
        if not parameters or not words:
            if not parameters and not words:
                yield so_far
            elif not parameters and (pick := self.program.actions[action_index(so_far.code)].steps):
                ways = [()] if words == ("nothing",) else []
                for steps in chain(self._steps(pick, words, owner), ways):
                    yield evolve(so_far, steps=tuple(sorted(steps)))
            return
        parameter = parameters[0]
        options: list[tuple[int, tuple[int, ...], Words]] = []
        if parameter.kind == "combination":
            options += self._combinations(parameter, words, owner)
        else:
            options += [(v, so_far.picked, rest) for v, rest in self._one(parameter, words)]
        for value, picked, rest in options:
            code = so_far.code | (value - parameter.low) << parameter.shift
            yield from self._fill(parameters[1:], rest, Attempt(code, picked), owner)
        if words[0] in _FILLERS:
            yield from self._fill(parameters, words[1:], so_far, owner)

    def _steps(self, pick: int, words: Words, owner: int) -> Iterator[tuple[int, ...]]:
        """Each way in which all the words name things to pick, as the codes of those steps."""
        if not words:
            yield ()
            return
        (thing,) = self.program.actions[pick].parameters
        named = self._cards(words, owner) if thing.kind == "card" else self._one(thing, words)
        for value, rest in named:
            for more in self._steps(pick, rest, owner):
                yield pick | (value - thing.low) << thing.shift, *more
        if words[0] in _FILLERS and words[1:]:
            yield from self._steps(pick, words[1:], owner)

    def _one(self, parameter: Parameter, words: Words) -> Iterator[tuple[int, Words]]:
        """What the first words could name, of anything but a combination."""
        if parameter.kind != "number":
            yield from self._named(parameter.names, words)
        elif (
            re.fullmatch(r"-?\d{1,10}", words[0])
            and parameter.low <= int(words[0]) <= parameter.high
        ):
            yield int(words[0]), words[1:]

    def whole(self, attempt: Attempt) -> Move:
        """An attempt that picks several things, as one move."""
        assert attempt.steps is not None
        first = self._write(attempt.code, in_full=False)
        things = [self._write(step, in_full=False).args[0] for step in attempt.steps]
        args = (*first.args, *(things or ["nothing"]))
        return Move(
            first.code, f"{first.action} {', '.join(args)}", first.action, args, attempt.steps
        )

    def attempts(self, text: str, offered: Sequence[int], seat: int, begun: int) -> list[Attempt]:
        """What the text could mean. The action's name may be left out, if it is on offer.

        `begun` is the move whose things are being picked, or 0.
        """
        words = words_of(text)[:_MOST_WORDS]
        actions = self.program.actions
        starts = [
            (index, words[len(name) :])
            for index, action in enumerate(actions)
            if words[: len(name := words_of(action.name))] == name
        ]
        # Every choice that is written in place is called `choose`, and only one can be meant.
        meant = action_index(begun) if begun else offered[0]
        if any(index == meant for index, _ in starts):
            starts = [
                x for x in starts if x[0] == meant or actions[x[0]].name != actions[meant].name
            ]
        for tries in (starts, [(index, words) for index in offered if words]):
            readings = (
                attempt
                for index, rest in tries
                for attempt in self._fill(actions[index].parameters, rest, Attempt(index), seat)
            )
            if found := list(dict.fromkeys(islice(readings, _MOST_READINGS))):
                return found
        if not begun:
            return []
        things = words[1:] if words[:1] == ("pick",) else words
        ways = islice(self._fill((), things, Attempt(begun), seat), _MOST_READINGS)
        return list(dict.fromkeys(ways)) if things else []
