"""Where each seat's points came from, by round and in all. `ledger.js` is its twin."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from ...grammar.base.words import capital
from . import drivers
from .events import Emitted, split, text_of, words_in
from .phrasing import reason_for_change
from .state import State, running

Row = tuple[str, tuple[int, ...]]  # a reason, and its points by seat


@frozen
class Account:
    """Each seat's rows add up to its total."""

    rows: tuple[Row, ...]
    totals: tuple[int, ...]


def score_parts(state: State) -> list[Emitted]:
    """The parts of every seat's score, as it stands. They are as secret as the score."""
    with running(state, drivers.scoring) as runner:
        for seat in range(state.game.players):
            runner.call("score_parts", seat)
        return list(split(state.game.program, runner.take_events()))


def account(state: State, changes: Sequence[Emitted], parts: Iterable[Emitted]) -> Account:
    """A counter is broken down by the reasons for its `changes`."""
    program, seats = state.game.program, state.game.players
    rows: dict[str, list[int]] = defaultdict(lambda: [0] * seats)
    for part in parts:
        (seat,), (points,), *counter = part.slots
        itemised = []
        if len(counter) == 2:
            (index,), (sign,) = counter
            own = [change for change in changes if change.slots[0][0] == index]
            itemised = [("at the start", sign * own[0].slots[2][0])] if own else []
            for change in own:
                reason = reason_for_change(words_in(program, change))
                gain = change.slots[1][0] - change.slots[2][0]
                itemised.append((reason or _rule(state, change), sign * gain))
        rest = points - sum(gain for _, gain in itemised)
        is_untouched = len(counter) == 2 and state.game.rules.score_is_public and not itemised
        itemised.append(("at the start" if is_untouched else text_of(program, part), rest))
        for label, gain in itemised:
            rows[capital(label)][seat] += gain
    kept = tuple((label, tuple(points)) for label, points in rows.items() if any(points))
    return Account(kept, tuple(sum(points[seat] for _, points in kept) for seat in range(seats)))


def _rule(state: State, change: Emitted) -> str:
    rule = change.template.rule
    return "in play" if rule == "play" else state.game.rules.label(rule)


def since(now: Account, before: Account | None) -> Account:
    """What has happened to the scores, after a row for how they stood."""
    if before is None:
        return now
    zeros, new, old = (0,) * len(now.totals), dict(now.rows), dict(before.rows)
    rows = (
        (
            label,
            tuple(x - y for x, y in zip(new.get(label, zeros), old.get(label, zeros), strict=True)),
        )
        for label in {**new, **old}
    )
    return Account((("Before", before.totals), *(x for x in rows if any(x[1]))), now.totals)


class Ledger:
    """Follows one game. Call `rounds_ended` as often as you like."""

    def __init__(self) -> None:
        self._steps = 0
        self._changes: list[Emitted] = []
        self._parts: list[Emitted] = []
        self._last: Account | None = None
        self._round = 0  # the one that is under way

    def rounds_ended(self, state: State) -> Iterator[tuple[int, Account]]:
        """Each round that has ended since the last call, if it changed the scores."""
        program = state.game.program
        steps, self._steps = state.log.steps[self._steps :], len(state.log.steps)
        for event in (event for step in steps for event in split(program, step)):
            if event.template.kind == "score":
                self._parts.append(event)
                continue
            yield from self._close(state, self._parts)
            if event.template.form == "change":
                self._changes.append(event)
            elif event.template.kind == "round":
                self._round = event.slots[0][0]
        is_cut_short = state.is_over and self._round and self._last and not self._parts
        yield from self._close(state, score_parts(state) if is_cut_short else self._parts)

    def _close(self, state: State, parts: list[Emitted]) -> Iterator[tuple[int, Account]]:
        if parts:
            now, self._parts = account(state, self._changes, parts), []
            change, self._last = since(now, self._last), now
            ended, self._round = self._round, 0
            if any(label not in ("Before", "At the start") for label, _ in change.rows):
                yield ended, change

    def so_far(self, state: State) -> Account:
        """The account of the whole game so far. Go through `rounds_ended` first."""
        return account(state, self._changes, score_parts(state))
