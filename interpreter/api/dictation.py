"""Chance outcomes in names, so that a record can hold them and dictate them again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from ..core.program import Program
from ..kernel.events import DREW, ROLLED, SHUFFLED
from ..wasm import Runner
from .errors import ChanceMismatch
from .events import Chance, name_of, split

Dictate = Callable[[Chance], Chance]

_KINDS: dict[int, Literal["shuffle", "roll", "draw"]] = {
    SHUFFLED: "shuffle",
    ROLLED: "roll",
    DREW: "draw",
}


def chance_of(program: Program, template: int, subject: int, values: Sequence[int]) -> Chance:
    is_roll = template == ROLLED
    table = program.values[subject].names if is_roll else "card_key"
    name = program.names["value_key" if is_roll else "zone_key"][subject]
    return Chance(_KINDS[template], name, tuple(name_of(program.names, table, v) for v in values))


def chances_in(program: Program, emitted: Sequence[int]) -> list[Chance]:
    return [
        chance_of(program, event.number, event.slots[0][0], event.slots[1])
        for event in split(program, emitted)
        if event.template.kind == "chance"
    ]


def with_on_top(cards: Sequence[str], shuffle: Chance) -> Chance:
    """Those of the cards that the pile has, in order, and under them the rest as they fell."""
    rest, top = list(shuffle.values), []
    for card in cards:
        if card in rest:
            rest.remove(card)
            top.append(card)
    return Chance(shuffle.kind, shuffle.subject, (*top, *rest))


def overrule(
    program: Program, runner: Runner, dictate: Dictate, template: int, subject: int, value: int
) -> int:
    """Ask what should have happened, and make it so: see `kernel.chance`."""
    g, values = program.layout, [value]
    if template == SHUFFLED:
        order = g.zone_at[subject] + g.order_offset[subject]
        [size] = runner.read("state", 1, g.zone_at[subject])
        values = runner.read("state", size, order)[::-1]
    natural = chance_of(program, template, subject, values)
    wanted = dictate(natural)
    if wanted == natural:
        return value
    if (wanted.kind, wanted.subject) != (natural.kind, natural.subject):
        raise ChanceMismatch(
            f"These rules {natural.kind} `{natural.subject}` here, "
            f"and do not {wanted.kind} `{wanted.subject}`."
        )
    if template == SHUFFLED:
        if sorted(wanted.values) != sorted(natural.values):
            raise ChanceMismatch(f"These rules shuffle other cards in `{natural.subject}`.")
        faces = dict(zip(natural.values, values, strict=True))
        runner.write("state", [faces[name] for name in reversed(wanted.values)], order)
        return value
    if template == DREW:
        [count] = runner.read("candidates", 1)
        possible: Sequence[int] = runner.read("candidates", 2 * count, 1)[::2]
    else:
        possible = range(g.value_low[subject], g.value_high[subject] + 1)
        if not program.values[subject].names:
            digits = "".join(wanted.values[:1])
            is_number = digits.removeprefix("-").isdecimal() and len(digits) < 12
            possible = [int(digits)] if is_number and int(digits) in possible else []
    for candidate in possible:
        if chance_of(program, template, subject, [candidate]) == wanted:
            return candidate
    raise ChanceMismatch(f"`{natural.subject}` cannot give {', '.join(wanted.values)} here.")
