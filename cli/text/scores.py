"""A ranked table of scores that adds up."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from ...grammar.base.words import width
from .layout import aligned
from .output import Line, Styled

if TYPE_CHECKING:
    from ...interpreter.api.game import Game
    from ...interpreter.api.ledger import Account

_UNSIGNED = ("Before", "At the start")


def ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def ranked(game: Game, totals: Sequence[int], winners: Collection[int]) -> dict[int, int]:
    """Each seat's place, from the first. Winners come before any who tie with them."""
    keys = [(seat not in winners, -game.program.score_sign * x) for seat, x in enumerate(totals)]
    order = sorted(range(len(totals)), key=keys.__getitem__)
    return {seat: 1 + sum(key < keys[seat] for key in keys) for seat in order}


def score_table(
    game: Game, title: str, account: Account, winners: Collection[int] = ()
) -> list[Line]:
    places = ranked(game, account.totals, winners)

    def figures(label: str, points: Sequence[int]) -> list[str]:
        if label in _UNSIGNED:
            return [label, *(str(points[seat]) for seat in places)]
        return [label, *(f"{points[seat]:+}" if points[seat] else "·" for seat in places)]

    is_contest = len(set(game.program.sides)) > 1
    heads = [
        *([["", *map(ordinal, places.values())]] if is_contest else []),
        [title, *(game.seat_names[seat] for seat in places)],
    ]
    body = [figures(*row) for row in account.rows] if len(account.rows) > 1 else []
    label = account.rows[0][0] if len(account.rows) == 1 else "Total"
    total = ["Total" if label in _UNSIGNED else label, *(str(account.totals[x]) for x in places)]
    *lines, last = aligned([*heads, *body, total], left=1)
    styled: list[Line] = [
        ["  ", Styled(x, "bold" * (at < len(heads)))] for at, x in enumerate(lines)
    ]
    rule: list[Line] = [["  ", Styled("─" * width(last), "dim")]] if body else []
    return [*styled, *rule, ["  ", Styled(last, "bold")]]
