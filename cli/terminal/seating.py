"""Who sits where: one word for each seat, which is `person` or a bot's spec."""

from __future__ import annotations

from collections.abc import Sequence

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import counted
from ...interpreter.api.game import Game
from ...interpreter.bots import DEFAULT_BOTS
from ...interpreter.records.feedback import PERSON
from ..arguments.options import parse_seat


def choose_seats(
    game: Game, people: Sequence[str] | None, bots: str | None, usual: Sequence[str]
) -> list[str]:
    """`people` and `bots` are as given to `--as` and `--bots`. What they leave open is `usual`."""
    taken = {seat for seat, word in enumerate(usual) if word == PERSON}
    if people:
        taken = {seat for text in people for word in text.split(",") for seat in _seats(game, word)}
    free = [seat for seat in range(game.players) if seat not in taken]
    if bots is None:
        words = [DEFAULT_BOTS if usual[seat] == PERSON else usual[seat] for seat in free]
    else:
        words = [word.strip() for word in bots.split(",")]
        if not free:
            raise UsageError("People have taken every seat, so there is none for --bots.")
        if PERSON in words:
            raise UsageError("--bots names only bots. People take seats with `--as 1,2`.")
        words *= len(free) if len(words) == 1 else 1
        if len(words) != len(free):
            raise UsageError(
                f"{len(words)} bots were named for {counted(len(free), 'free seat')}. "
                "Name one bot for every seat that no person takes, or one for each."
            )
    seated = dict(zip(free, words, strict=True))
    return [seated.get(seat, PERSON) for seat in range(game.players)]


def one_person(game: Game, seat: int) -> list[str]:
    return [PERSON if each == seat else DEFAULT_BOTS for each in range(game.players)]


def _seats(game: Game, word: str) -> Sequence[int]:
    if word.strip().lower() == "all" and "all" not in map(str.lower, game.seat_names):
        return range(game.players)
    return [parse_seat(game, word)]
