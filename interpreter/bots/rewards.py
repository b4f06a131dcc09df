"""How good a playout's end is for each seat, in the kernel's subset of Python."""

from ..core.bits import popcount
from ..core.layout import ENDING, WINNERS
from .search_state import WIN, SearchState

# `g.usual` has a row for each of these: a count, the total deviation, and each seat's total.
_REWARDS = 0
_SCORES = 1
_HINTS = 2

_ENDING_BITS = 16
_FINE = 16  # Margins are kept in sixteenths of a point, so that averages lose little.
_LARGEST = 1 << 28  # Larger scores are clipped, so that no total overflows.


def outcome(g: SearchState) -> int:
    """The ending and the winners in one number. It is 0 while the game goes on."""
    return g.state[WINNERS] << _ENDING_BITS | g.state[ENDING] if g.state[ENDING] else 0


def worth(g: SearchState, result: int, seat: int) -> int:
    """What an outcome is worth to a seat. A win that is shared with a rival is worth less."""
    winners = result >> _ENDING_BITS
    if winners == 0:
        return g.ending_unwon[result & (1 << _ENDING_BITS) - 1]
    if not (winners >> seat) & 1:
        return 0
    return WIN * 3 // 4 if winners & ~g.allies[seat] else WIN


def reward_outcome(g: SearchState, result: int) -> None:
    for seat in range(g.seats):
        g.rewards[seat] = worth(g, result, seat)


def margin_of(g: SearchState, seat: int) -> int:
    """By how much a seat's team leads in `measures`: half over its best rival, half over all."""
    ours = 0
    theirs = 0
    best = -_LARGEST
    for other in range(g.seats):
        measure = max(-_LARGEST, min(_LARGEST, g.measures[other]))
        if (g.allies[seat] >> other) & 1:
            ours += measure
        else:
            theirs += measure
            best = max(best, measure)
    friends = popcount(g.allies[seat])
    if g.sides == 1:
        return ours * _FINE // friends
    return ours * _FINE // friends - (theirs * _FINE // (g.seats - friends) + best * _FINE) // 2


def _on_scale(g: SearchState, row: int, seat: int) -> int:
    """A seat's margin as a reward: a half if it is usual in this search, and more if better."""
    at = row * (g.seats + 2)
    margin = margin_of(g, seat)
    g.usual[at] += 1 if seat == 0 else 0
    g.usual[at + 2 + seat] += margin
    lead = margin - g.usual[at + 2 + seat] // g.usual[at]
    g.usual[at + 1] += abs(lead)
    spread = g.usual[at + 1] // (g.usual[at] * g.seats) + 1
    return max(0, min(WIN, WIN // 2 + lead * (WIN // 4) // spread))


def take_hint(g: SearchState) -> None:
    for seat in range(g.seats):
        g.measures[seat] = g.hint(seat)
    for seat in range(g.seats):
        g.hinted[seat] = _on_scale(g, _HINTS, seat)


def reward_position(g: SearchState, is_hinted: int) -> None:
    """Judge the position at which a playout stopped."""
    reward_outcome(g, outcome(g))
    # Chasing points loses games that points do not decide, so scores count only where they rank.
    rank = g.ending_ranks[g.state[ENDING]]
    if g.has_margins and rank:
        for seat in range(g.seats):
            g.measures[seat] = rank * g.score(seat)
        for seat in range(g.seats):
            by_score = _on_scale(g, _SCORES, seat)
            g.rewards[seat] = (g.rewards[seat] + by_score) // 2 if g.state[ENDING] else by_score
    if is_hinted:
        for seat in range(g.seats):
            g.rewards[seat] = (g.rewards[seat] + g.hinted[seat]) // 2


def note_rewards(g: SearchState) -> None:
    g.usual[_REWARDS] += 1
    for seat in range(g.seats):
        g.usual[_REWARDS + 2 + seat] += g.rewards[seat]


def usual_reward(g: SearchState, seat: int) -> int:
    return (g.usual[_REWARDS + 2 + seat] + WIN // 2) // (g.usual[_REWARDS] + 1)
