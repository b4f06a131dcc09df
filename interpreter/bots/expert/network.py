"""The expert's two networks, run forwards, in the kernel's subset of Python.

All of it lies in the array `net`: the weights, and then room to work. Weights and results count in
`ONE`s, and hidden units in 256ths.
"""

from ...core.bits import lowest_bit, popcount, shift_right, wrap
from ...core.layout import CHOICE, DIRECTION, ENDING, OUT, ROUND, TO_MOVE, TURN
from ...core.program import ACTION_BITS
from ...kernel.picks import BEGUN, COUNTS
from ...kernel.zones import counts_at, order_at, size_of
from ...wasm.lanes import LOW_LANE, ROW, dot, factor_of, gather, rectify, term
from ..rewards import margin_of, outcome, worth
from ..search_state import WIN, SearchState
from .features import (
    BASE,
    CHOICE_SLOT,
    DIRECTION_SLOT,
    FACE_SLOT,
    INPUT_ROW,
    IS_SEAT,
    LEAD_SLOT,
    LOW,
    MOST_ALIKE,
    OWNED_SLOT,
    PICKED_SLOT,
    ROUND_SLOT,
    SEAT_SLOT,
    SEAT_SLOTS,
    SIZE_SLOT,
    SLOT_WORDS,
    SPAN,
    STARTS,
    TOP_SLOT,
    TRAITS_BASE,
    TURN_SLOT,
    WHOLE,
    ZONE_WORDS,
)

ONE = 1 << 20
# The first row is not of weights.
SPREAD = 0  # how far a final margin usually is from the mean, in sixteenths of a point
NOISE = 1  # how far a move's result usually is from what was expected
IS_HASTY = 2  # 1 if looking ahead has proved worse than taking the actor's word
OUTPUTS_AT = ROW  # a row for each seat's value, for each action, and then for their arguments

MOST_TERMS = 1024  # Any more in a position are left out.
MOVE_TERMS = 64
_MOST_FACES = 24  # A shared zone with more different cards is only counted.
_UNIT = 256
HALVINGS = tuple(round(2 ** (24 - step / 64)) for step in range(64))


class Learnt(SearchState):
    """The type of `g` in a module that has an expert. See `features.Tables` for its tables."""

    net: list[int]
    inputs_at: int
    weights_size: int
    work_at: int  # a row, a move's terms, and then the steps
    steps_at: int
    has_score: int
    score_weight: int  # 1 if a higher score is better, -1 if a lower, and 0 if it decides nothing
    halvings: tuple[int, ...]

    net_slots: tuple[int, ...]
    net_starts: tuple[int, ...]
    net_terms: tuple[int, ...]
    net_count_at: tuple[int, ...]
    net_trait_starts: tuple[int, ...]
    net_traits: tuple[int, ...]
    net_trait_units: tuple[int, ...]
    net_zone_starts: tuple[int, ...]
    net_zones: tuple[int, ...]
    net_value_starts: tuple[int, ...]
    net_values: tuple[int, ...]
    net_layers: tuple[int, ...]
    net_capture_starts: tuple[int, ...]
    net_captures: tuple[int, ...]
    net_argument_starts: tuple[int, ...]
    net_arguments: tuple[int, ...]

    sums: list[int]  # by trait
    rated: list[int]  # by output row: the decision at which it was last rated, and the result
    clock: list[int]  # one element: how many decisions have been rated
    logits: list[int]  # by move, as powers of two
    odds: list[int]  # by move
    scored: list[int]  # by seat
    worths: list[int]  # by seat
    candidates_left: list[int]
    priors: list[int]  # by move, as are the rest
    results: list[int]
    tries: list[int]


# A step is what is kept of one decision.
ACTOR = 0
CRITIC = ROW
TERMS = 2 * ROW
STEP_WORDS = TERMS + MOST_TERMS + 512  # One slot's terms may run over.


def note(g: Learnt, end: int, slot: int, value: int, viewer: int) -> int:
    """Add a value's terms to a list, and return its new end."""
    at = slot * SLOT_WORDS
    if g.net_slots[at + IS_SEAT] and value >= 0:
        value = (value + g.seats - viewer) % g.seats
    index = max(0, min(g.net_slots[at + SPAN] - 1, value - g.net_slots[at + LOW]))
    index += g.net_slots[at + STARTS]
    base = g.net_slots[at + BASE]
    for i in range(g.net_starts[index], g.net_starts[index + 1]):
        g.net[end] = base + g.net_terms[i]
        end += 1
    return end


def _note_cards(g: Learnt, end: int, at: int, limit: int) -> int:
    zone = g.net_zones[at]
    touched = 0
    for word in range(g.face_words):
        bits = g.state[g.zone_at[zone] + 1 + word]
        while bits and end < limit:
            face = word * 64 + lowest_bit(bits)
            bits &= wrap(bits - 1)
            copies = g.state[counts_at(g, zone) + face]
            end = note(g, end, g.net_zones[at + FACE_SLOT], g.net_count_at[face] + copies, 0)
            if g.net_zones[at + OWNED_SLOT] >= 0:
                end = note(g, end, g.net_zones[at + OWNED_SLOT], g.net_count_at[face] + copies, 0)
            for i in range(g.net_trait_starts[face], g.net_trait_starts[face + 1]):
                trait = g.net_traits[i] >> 32
                g.sums[trait] += factor_of(g.net_traits[i]) * copies
                touched |= 1 << trait
    while touched:
        trait = lowest_bit(touched)
        touched &= touched - 1
        unit = g.net_trait_units[trait]
        row = trait * (MOST_ALIKE + 1)
        if unit:
            size = max(-3 * WHOLE, min(3 * WHOLE, g.sums[trait] * WHOLE // (2 * unit)))
            g.net[end] = g.net_zones[at + TRAITS_BASE] + term(row * INPUT_ROW, size)
        else:
            row += min(MOST_ALIKE, g.sums[trait])
            g.net[end] = g.net_zones[at + TRAITS_BASE] + term(row * INPUT_ROW, WHOLE)
        g.sums[trait] = 0
        end += 1
    if g.net_zones[at + TOP_SLOT] >= 0:
        top = g.state[order_at(g, zone) + size_of(g, zone) - 1]
        end = note(g, end, g.net_zones[at + TOP_SLOT], top, 0)
    return end


def note_places(g: Learnt, step: int, end: int, is_hidden: int) -> int:
    """The zones and values that the seat to move sees, or else those that it does not."""
    viewer = g.state[TO_MOVE]
    part = 2 * viewer + is_hidden
    limit = step + TERMS + MOST_TERMS
    for at in range(g.net_value_starts[part], g.net_value_starts[part + 1], 3):
        value = g.state[g.net_values[at]]
        if value != g.net_values[at + 1] and end < limit:
            end = note(g, end, g.net_values[at + 2], value, viewer)
    for at in range(g.net_zone_starts[part], g.net_zone_starts[part + 1], ZONE_WORDS):
        zone = g.net_zones[at]
        if size_of(g, zone) == 0 or end >= limit:
            continue
        if g.net_zones[at + SIZE_SLOT] >= 0:
            end = note(g, end, g.net_zones[at + SIZE_SLOT], size_of(g, zone), 0)
        faces = 0
        for word in range(g.face_words):
            faces += popcount(g.state[g.zone_at[zone] + 1 + word])
        if g.net_zones[at + FACE_SLOT] >= 0 and faces <= _MOST_FACES:
            end = _note_cards(g, end, at, limit)
    if g.has_score and g.score_is_public != is_hidden:
        for seat in range(g.seats):
            slot = SEAT_SLOTS + 2 * ((seat + g.seats - viewer) % g.seats)
            end = note(g, end, slot, g.scored[seat], 0)
            g.measures[seat] = g.scored[seat]
        if g.sides > 1:
            end = note(g, end, LEAD_SLOT, margin_of(g, viewer) // 16, 0)
    return end


def take_scores(g: Learnt) -> None:
    for seat in range(g.seats if g.has_score else 0):
        g.scored[seat] = g.score(seat)


def note_view(g: Learnt, step: int) -> int:
    """List the terms of all that the seat to move sees. The scores must have been taken."""
    viewer = g.state[TO_MOVE]
    end = step + TERMS + 1
    g.net[step + TERMS] = term(0, WHOLE)
    end = note(g, end, CHOICE_SLOT, g.state[CHOICE], 0)
    end = note(g, end, ROUND_SLOT, g.state[ROUND], 0)
    end = note(g, end, TURN_SLOT, g.state[TURN], viewer)
    if g.layers:  # On a board, it matters which end is home.
        end = note(g, end, SEAT_SLOT, viewer, 0)
    if g.state[DIRECTION] < 0:
        end = note(g, end, DIRECTION_SLOT, 0, 0)
    for seat in range(g.seats if g.state[OUT] else 0):
        if (g.state[OUT] >> seat) & 1:
            end = note(g, end, SEAT_SLOTS + 2 * ((seat + g.seats - viewer) % g.seats) + 1, 0, 0)
    choice = g.state[CHOICE]
    for at in range(g.net_capture_starts[choice], g.net_capture_starts[choice + 1], 2):
        end = note(g, end, g.net_captures[at + 1], g.state[g.net_captures[at]], viewer)
    limit = step + TERMS + MOST_TERMS
    for thing in range(g.picks_size if g.state[g.picks_at + BEGUN] else 0):
        copies = min(4, g.state[g.picks_at + COUNTS + thing])
        if copies and end < limit:
            end = note(g, end, PICKED_SLOT, thing, 0)
            g.net[end - 1] += (copies - 1) * WHOLE
    for layer in range(g.layers):
        at = 2 * (viewer * g.layers + layer)
        pieces = 0
        for word in range(g.cell_words):
            bits = g.state[g.board_at + layer * g.cell_words + word]
            pieces += popcount(bits)
            while bits and end < limit:
                end = note(g, end, g.net_layers[at], word * 64 + lowest_bit(bits), 0)
                bits &= wrap(bits - 1)
        if end < limit:
            end = note(g, end, g.net_layers[at + 1], pieces, 0)
    return note_places(g, step, end, 0)


def _think(g: Learnt, step: int, end: int, half: int) -> None:
    """Work out the hidden units of the `ACTOR` or the `CRITIC`. The first is always on."""
    gather(g.net, step + half, step + TERMS, end, g.inputs_at + half, 0)
    rectify(g.net, step + half, 16)
    g.net[step + half] = g.net[step + half] & ~LOW_LANE | _UNIT


def note_move(g: Learnt, move: int, seat: int) -> int:
    """List a move's terms after the row at `work_at`, and return their end."""
    action = move & (1 << ACTION_BITS) - 1
    end = g.work_at + ROW + 1
    g.net[end - 1] = term((g.seats + action) * ROW, WHOLE)
    for at in range(g.net_argument_starts[action], g.net_argument_starts[action + 1], 4):
        value = (move >> g.net_arguments[at] & g.net_arguments[at + 1]) + g.net_arguments[at + 2]
        if end < g.work_at + ROW + MOVE_TERMS:
            end = note(g, end, g.net_arguments[at + 3], value, seat)
    return end


def rate_moves(g: Learnt, step: int, end: int, count: int) -> int:
    """Fill `logits` and `odds` for `g.moves`, and return the total of the odds."""
    _think(g, step, end, ACTOR)
    g.clock[0] += 1
    best = -(1 << 60)
    for i in range(count):
        logit = 0
        for at in range(g.work_at + ROW, note_move(g, g.moves[i], g.state[TO_MOVE])):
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
        g.worths[seat] = max(-64 * ONE, min(64 * ONE, margin))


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
