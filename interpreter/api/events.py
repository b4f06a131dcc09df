"""Putting words to the integers that the core emits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal

from attrs import evolve, field, frozen

from ...grammar.base.source import Span
from ...grammar.base.words import capital
from ..core.program import UNWORDED, EventKind, Program, Slot, Template
from . import phrasing


@frozen
class Event:
    """Something that happened, as one audience is told it. Others may be told less."""

    kind: EventKind
    text: str
    audience: int = field(repr=False)  # a bit for each seat, the onlooker, and last the narrator
    seats: int = field(repr=False)
    rule: str = ""
    span: Span | None = field(default=None, repr=False)

    def is_told_to(self, seat: int | None) -> bool:
        """`None` is the narrator, who sees everything."""
        return bool(self.audience >> (self.seats + 1 if seat is None else seat) & 1)

    def __str__(self) -> str:
        return self.text


@frozen
class Chance:
    """What chance decided, in names: a pile from the top, a value, or a card drawn blind."""

    kind: Literal["shuffle", "roll", "draw"]
    subject: str
    values: tuple[str, ...]


@frozen
class Emitted:
    """An event's integers: one list for each slot of its template."""

    number: int
    template: Template
    audience: int
    slots: tuple[Sequence[int], ...]


def split(program: Program, emitted: Sequence[int]) -> Iterator[Emitted]:
    """Each is a template's number, an audience, and slots. A list starts with its length."""
    at = 0
    while at < len(emitted):
        number, audience = emitted[at : at + 2]
        template = program.templates[number]
        at += 2
        slots = []
        for is_list in template.slot_is_list:
            start = at + is_list
            at = start + (emitted[at] if is_list else 1)
            slots.append(emitted[start:at])
        yield Emitted(number, template, audience, tuple(slots))


def last_of(program: Program, emitted: Sequence[int]) -> Emitted:
    """After a halt, this is the failure. An endless loop may put a million events before it."""
    at = last = 0
    while at < len(emitted):
        last, at = at, at + 2
        for is_list in program.templates[emitted[last]].slot_is_list:
            at += 1 + is_list * emitted[at]
    return next(split(program, emitted[last:]))


def name_of(names: Mapping[str, Mapping[int, str]], table: str, value: int) -> str:
    """A named value may also be a number that has no name."""
    is_number = not table or (table.startswith("values:") and value != -1)
    return names.get(table, {}).get(value, str(value) if is_number else "none")


def _fill(program: Program, slot: Slot, values: Sequence[int]) -> str:
    if slot.kind == "skip":
        return ""
    if slot.kind == "count":
        return "a card" if values[0] == 1 else f"{values[0]} cards"
    if slot.kind != "list":
        return name_of(program.names, slot.names, values[0])
    # Sorted, since the order in which cards were moved is not something to read anything into.
    runs = [
        (name_of(program.names, slot.names, v), len(list(run)))
        for v, run in groupby(sorted(values))
    ]
    return phrasing.several(runs)


def words_in(program: Program, emitted: Emitted) -> list[str]:
    """Each part of its template, with the gaps filled."""
    slots, parts = iter(emitted.slots), emitted.template.parts
    return [p if isinstance(p, str) else _fill(program, p, next(slots)) for p in parts]


def text_of(program: Program, emitted: Emitted) -> str:
    words, slots = words_in(program, emitted), emitted.slots
    first = next(iter(emitted.template.parts), "")
    if isinstance(first, str):
        return "".join(words)
    match emitted.template.form:
        case "transfer":
            text = phrasing.transfer(program.names, first.names, words, slots[0][0], slots[2][0])
        case "showing":
            text = phrasing.showing(program.names, words, slots[0][0])
        case "change":
            text = phrasing.change(words, slots[1][0], slots[2][0])
        case _:
            text = "".join(words)
    is_place = first.kind == "count" or first.names in ("zone", "value", "goods")
    return capital(text) if is_place else text


def event_of(program: Program, emitted: Emitted) -> Event:
    template = emitted.template
    text = text_of(program, emitted)
    return Event(
        template.kind, text, emitted.audience, program.layout.seats, template.rule, template.span
    )


class Log:
    """What a game has told. Most programs never ask, so it is put into words only when one does."""

    def __init__(self) -> None:
        self.steps: list[Sequence[int]] = []  # what each run of the flow emitted
        self._worded = 0
        self._events: list[Event] = []

    def add(self, emitted: Sequence[int]) -> None:
        self.steps.append(emitted)

    def events(self, program: Program) -> list[Event]:
        for step in self.steps[self._worded :]:
            for emitted in split(program, step):
                if emitted.audience and emitted.template.kind not in UNWORDED:
                    self._events.append(_as_heard(program, event_of(program, emitted)))
        self._worded = len(self.steps)
        return self._events

    def copy(self) -> Log:
        twin = Log()
        twin.steps, twin._worded, twin._events = self.steps[:], self._worded, self._events[:]
        return twin

    def heard_by(self, program: Program, seat: int) -> Log:
        """What one seat has been told, with nothing of who else was."""
        own, audience = Log(), 1 << seat | program.narrator
        own._events = [
            evolve(event, audience=audience)
            for event in self.events(program)
            if event.is_told_to(seat)
        ]
        return own


def _as_heard(program: Program, event: Event) -> Event:
    """Those who get only the gist of a secret get no rule or line, which could give it away."""
    return event if event.audience & program.narrator else evolve(event, span=None, rule="")
