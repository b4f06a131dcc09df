"""The expert's two networks, run forwards, in the kernel's subset of Python."""

from ...core.bits import shift_right
from ...core.layout import ENDING, TO_MOVE
from ...wasm.lanes import LOW_LANE, ROW, dot, factor_of, gather, rectify
from ..rewards import margin_of, outcome, worth
from ..search_state import WIN
from .inputs import note_move, note_places, note_view, take_scores
from .learnt import ACTOR, CRITIC, ONE, OUTPUTS_AT, SPREAD, TERMS, Learnt

_UNIT = 256
HALVINGS = tuple(round(2 ** (24 - step / 64)) for step in range(64))


def _think(g: Learnt, step: int, end: int, half: int) -> None:
    """Work out the hidden units of the `ACTOR` or the `CRITIC`. The first is always on."""
    gather(g.net, step + half, step + TERMS, end, g.inputs_at + half, 0)
    rectify(g.net, step + half, 16)
    g.net[step + half] = g.net[step + half] & ~LOW_LANE | _UNIT


def rate_moves(g: Learnt, step: int, end: int, count: int, kept_at: int) -> int:
    """Fill `logits` and `odds` for `g.moves`, and return the total of the odds.

    Unless `kept_at` is 0, the moves' terms are kept there one after another, up to `move_ends`.
    """
    _think(g, step, end, ACTOR)
    best = -(1 << 60)
    for i in range(count):
        logit = 0
        first = kept_at if kept_at else g.work_at + ROW
        last = note_move(g, first, g.moves[i])
        if kept_at:
            g.move_ends[i] = last
            kept_at = last
        for at in range(first, last):
            row = g.net[at] >> 32
            memo = row // ROW * 2
            if g.rated[memo] != g.clock[0]:
                g.rated[memo] = g.clock[0]
                g.rated[memo + 1] = dot(g.net, step + ACTOR, OUTPUTS_AT + row, 8)
            logit += g.rated[memo + 1] * factor_of(g.net[at])
        g.logits[i] = logit >> 4
        best = max(best, logit >> 4)
    total = 0
    for i in range(count):
        g.logits[i] -= best
        steps = min(-g.logits[i] >> 14, 24 * 64)
        g.odds[i] = g.halvings[steps & 63] >> (steps >> 6)
        total += g.odds[i]
    return total


def sample(g: Learnt, count: int, total: int, bits: int) -> int:
    """The index of a move, drawn by its odds."""
    left = (shift_right(bits, 40) * total) >> 24
    for i in range(count - 1):
        left -= g.odds[i]
        if left < 0:
            return i
    return count - 1


def _by_score(g: Learnt) -> None:
    """Start each seat's worth at its margin so far, so that only what is to come must be learnt."""
    for seat in range(g.seats):
        g.measures[seat] = g.score_weight * g.scored[seat]
    for seat in range(g.seats):
        margin = margin_of(g, seat) * ONE // max(16, g.net[SPREAD]) if g.score_weight else 0
        g.margins[seat] = max(-64 * ONE, min(64 * ONE, margin))
        g.worths[seat] = g.margins[seat]


def rate_position(g: Learnt, step: int, end: int) -> None:
    """Fill `worths`, from the terms of all that is there, seen or not."""
    _think(g, step, end, CRITIC)
    _by_score(g)
    for seat in range(g.seats):
        row = OUTPUTS_AT + (seat + g.seats - g.state[TO_MOVE]) % g.seats * ROW
        g.worths[seat] += dot(g.net, step + CRITIC, row, 8)


def rate_ending(g: Learnt) -> None:
    _by_score(g)
    for seat in range(g.seats):
        g.worths[seat] += (worth(g, outcome(g), seat) - g.ending_unwon[0]) * (ONE // WIN)


def rate(g: Learnt, step: int) -> None:
    """Fill `worths`, whether or not the game is over."""
    take_scores(g)
    if g.state[ENDING]:
        rate_ending(g)
    else:
        rate_position(g, step, note_places(g, step, note_view(g, step), 1))
