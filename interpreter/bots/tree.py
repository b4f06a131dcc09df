"""What a search has learnt, in the kernel's subset of Python.

The tree is a hash table of edges, each found from a position's key and a move's code. Beside it
is a table of each seat's average reward after making a move anywhere at all: the Move-Average
Sampling Technique, or MAST (Finnsson and Björnsson, 2008).
"""

from math import isqrt

from ..core.bits import shift_right, wrap
from ..core.layout import CHOICE, OUT, TO_MOVE
from ..kernel.chance import GAMMA, MIX_1, MIX_2
from ..kernel.machine import clear_words
from ..kernel.picks import COUNTS
from ..kernel.zones import order_at, sees
from .rewards import usual_reward, worth
from .search_state import EDGE_WORDS, MAST_BITS, WIN, SearchState

KEY = 0  # 0 in a free slot
VISITS = 1
TOTAL = 2  # of the mover's rewards
OFFERS = 3  # how often the move was on offer; or if its outcome is certain, minus that outcome

# An entry of `mast` is a total of rewards above the usual, with their count in these low bits.
_COUNT_BITS = 28
_COUNT = (1 << _COUNT_BITS) - 1
_DOUBT = 4  # An average starts as if it had done as usual this often.
_EXPLORE = 440  # The weight of UCB1's second term, on the scale of rewards, with logarithms to 2.


def forget(g: SearchState, simulations: int) -> None:
    """Start afresh. Only as much of the table is used as keeps it half empty."""
    slots = min(len(g.edges) // EDGE_WORDS, 1 << (2 * simulations + 1).bit_length())
    clear_words(g.edges, 0, slots * EDGE_WORDS)
    clear_words(g.mast, 0, len(g.mast))
    clear_words(g.usual, 0, len(g.usual))
    g.edge_count[0] = 0
    g.edge_count[1] = slots


def _stir(key: int, word: int) -> int:
    key = wrap((key ^ word) * MIX_1)
    return key ^ shift_right(key, 32)


def edge_key(position: int, move: int) -> int:
    return wrap(_stir(position, move) * MIX_2) | 1


def find(g: SearchState, key: int) -> int:
    """Where the edge with this key is, or else the free slot for it, which holds zeros."""
    mask = g.edge_count[1] * EDGE_WORDS - EDGE_WORDS
    at = shift_right(key, 32) & mask
    while g.edges[at + KEY] != key and g.edges[at + KEY]:
        at = (at + EDGE_WORDS) & mask
    return at


def seen_key(g: SearchState, viewer: int, depth: int) -> int:
    """A key for what a viewer sees. Positions that look alike share their edges."""
    key = _stir(_stir(GAMMA + depth, g.state[TO_MOVE]), g.state[OUT] << 20 | g.state[CHOICE])
    for zone in range(g.zones):
        at = g.zone_at[zone]
        key = _stir(key, g.state[at])
        if sees(g, viewer, zone) and g.state[at]:
            for word in range(1, g.face_words + 1):
                key = _stir(key, g.state[at + word])
            if g.zone_is_pile[zone]:
                key = _stir(key, g.state[order_at(g, zone) + g.state[at] - 1])
    for value in range(g.values):
        at = g.value_at[value]
        if not g.value_is_secret[value] or (g.state[at + 1] >> viewer) & 1:
            key = _stir(key, g.state[at])
    if g.picks_size and g.state[g.picks_at]:
        for word in range(COUNTS + g.picks_size):
            key = _stir(key, g.state[g.picks_at + word])
    for word in range(g.layers * g.cell_words):
        key = _stir(key, g.state[g.board_at + word])
    return key


def mast_slot(seat: int, move: int) -> int:
    return shift_right(wrap((move + (seat << 56)) * GAMMA), 64 - MAST_BITS)


def has_better_average(g: SearchState, slot: int, other: int) -> bool:
    ours = g.mast[slot]
    theirs = g.mast[other]
    return wrap((ours >> _COUNT_BITS) * ((theirs & _COUNT) + _DOUBT)) > wrap(
        (theirs >> _COUNT_BITS) * ((ours & _COUNT) + _DOUBT)
    )


def select(g: SearchState, position: int, count: int, is_exact: int, rng: int) -> int:
    """The index of the move to try next, by UCB1 with the move's MAST average as a first guess.

    If the position `is_exact` and its outcome has become certain, minus that outcome instead.
    """
    seat = g.state[TO_MOVE]
    usual = usual_reward(g, seat)
    best = -1
    best_value = -WIN
    unsettled = 0
    settled = 0
    for i in range(count):
        move = g.moves[i]
        at = find(g, edge_key(position, move))
        offers = g.edges[at + OFFERS]
        if is_exact and offers < 0:
            value = worth(g, -offers, seat)
            if value == WIN:
                return offers
            if settled == 0 or value > worth(g, -settled, seat):
                settled = offers
            if value == 0:
                continue
        else:
            unsettled += 1
            visits = g.edges[at + VISITS]
            if visits:
                g.edges[at + OFFERS] = offers + 1
                doubt = isqrt(_EXPLORE * _EXPLORE * offers.bit_length() // visits)
                value = g.edges[at + TOTAL] // visits + doubt
            else:
                entry = g.mast[mast_slot(seat, move)]
                value = 4 * WIN + usual + (entry >> _COUNT_BITS) // ((entry & _COUNT) + _DOUBT)
        # Ties are broken at random, or the first moves listed would be favoured.
        value = value << 8 | shift_right(wrap((rng + i) * MIX_2), 56)
        best = i if value > best_value else best
        best_value = max(value, best_value)
    return best if unsettled else settled


def learn(g: SearchState, edges: int, decisions: int) -> None:
    """Credit a simulation's rewards to the edges that it took, and to its moves' averages."""
    for depth in range(edges):
        at = g.path[depth]
        g.edges[at + VISITS] += 1
        g.edges[at + TOTAL] += g.rewards[g.movers[depth]]
    for seat in range(g.seats):
        g.measures[seat] = ((g.rewards[seat] - usual_reward(g, seat)) << _COUNT_BITS) + 1
    for depth in range(decisions):
        g.mast[g.trail[depth]] = wrap(g.mast[g.trail[depth]] + g.measures[g.movers[depth]])


def best_move(g: SearchState, position: int, count: int, rng: int) -> int:
    """A certain win, or else the most tried move that is no certain loss."""
    seat = g.state[TO_MOVE]
    best = 0
    best_value = -1
    for i in range(count):
        at = find(g, edge_key(position, g.moves[i]))
        visits = g.edges[at + VISITS]
        mean = g.edges[at + TOTAL] // max(1, visits)
        standing = 1
        if g.edges[at + OFFERS] < 0:
            mean = worth(g, -g.edges[at + OFFERS], seat)
            standing = 2 if mean == WIN else 0 if mean == 0 else 1
        value = ((standing << 24 | visits) << 11 | mean) << 8
        value |= shift_right(wrap((rng + i) * MIX_2), 56)
        if value > best_value:
            best = i
            best_value = value
    return g.moves[best]
