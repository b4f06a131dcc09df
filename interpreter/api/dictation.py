"""Chance outcomes in names, so that a record can hold them and dictate them again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from ..core.program import Program
from ..kernel.events import DREW, ROLLED, SHUFFLED
from ..kernel.machine import Machine
from .errors import ChanceMismatch
from .events import Chance, name_of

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


def overrule(
    program: Program, g: Machine, dictate: Dictate, template: int, subject: int, value: int
) -> int:
    """Ask what should have happened, and make it so: see `kernel.chance`."""
    values = [value]
    if template == SHUFFLED:
        order = g.zone_at[subject] + g.order_offset
        values = g.state[order : order + g.state[g.zone_at[subject]]][::-1]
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
        g.state[order : order + len(values)] = [faces[name] for name in reversed(wanted.values)]
        return value
    if template == DREW:
        counts = g.zone_at[subject] + g.counts_offset
        possible: Sequence[int] = [face for face in range(g.faces) if g.state[counts + face]]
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
