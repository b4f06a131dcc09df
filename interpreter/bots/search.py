"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

This is in the kernel's subset of Python, and runs inside a module. Each simulation makes up a world
from what the searching seat knows, and plays it out. Of the real position it reads only what
`fill_hidden` leaves, and all its random numbers come from the seat's own stream.
"""

from ..core.bits import shift_right, wrap
from ..core.layout import DECISIONS, ENDING, RANDOM, ROUND, TO_MOVE
from ..kernel.chance import GAMMA, mix
from ..kernel.inference import TESTS
from ..kernel.machine import Halted, copy_words
from ..kernel.resample import fill_hidden
from ..kernel.sealed import ask_again
from ..wasm.subset import modes
from .rewards import note_rewards, outcome, reward_outcome, reward_position, take_hint
from .search_state import LONGEST_PLAYOUT, SearchState
from .tree import (
    KEY,
    OFFERS,
    VISITS,
    best_move,
    edge_key,
    find,
    forget,
    has_better_average,
    learn,
    mast_slot,
    seen_key,
    select,
)

_ROOT = 0  # the key of the position being searched
_PER_DRAW = wrap(pow(GAMMA, -1, 1 << 64))  # turns a change in RANDOM into a count of numbers drawn
_FIELD = (1 << 20) - 1
# Where worlds that fit the evidence are hard to find, those already found are used again.
_MOST_TESTS = 60_000
_TESTS_PER_WORLD = 200


def search(g: SearchState, count: int, simulations: int, stream: int) -> int:
    """The best of the moves on offer. The block, the moves and the events are left as they were."""
    if count == 1:
        return g.moves[0]
    emitted = g.emitted[0]
    copy_words(g.real, 0, g.state, 0, g.rules_size)
    copy_words(g.offered, 0, g.moves, 0, count)
    rng = mix(stream)
    with modes(g, tracking=False, narrating=False, counting=False):
        forget(g, simulations)
        forget_worlds(g)
        for _ in range(simulations):
            is_settled = _simulate(g, count, rng)
            g.simulated[0] += 1
            g.emitted[0] = emitted
            copy_words(g.state, 0, g.real, 0, g.rules_size)
            for i in range(count):
                g.moves[i] = g.offered[i]
            if is_settled:
                break
        return best_move(g, _ROOT, count, rng)


def forget_worlds(g: SearchState) -> None:
    g.world_count[0] = 0
    g.inquiry[TESTS] = 0


def enter_world(g: SearchState, world: int, seed: int, move: int) -> bool:
    """Redraw all that the seat to move does not know. Is the move legal there?"""
    g.state[RANDOM] = seed
    g.state[DECISIONS] = 0  # It counts decisions that the seat never heard of.
    if not g.has_secrets:
        return True
    at = world * g.rules_size
    if world < g.world_count[0]:
        copy_words(g.state, 0, g.worlds, at, g.rules_size)
    elif g.evidence_at and g.inquiry[TESTS] > _MOST_TESTS + world * _TESTS_PER_WORLD:
        copy_words(g.state, 0, g.worlds, world % g.world_count[0] * g.rules_size, g.rules_size)
        g.state[RANDOM] = seed
    else:
        fill_hidden(g, g.state[TO_MOVE], _MOST_TESTS // 2)
        at = g.world_count[0] * g.rules_size
        if at + g.rules_size <= len(g.worlds):
            copy_words(g.worlds, at, g.state, 0, g.rules_size)
            g.world_count[0] += 1
    # Moves sealed before the bot's own were redrawn at random. Were they left so, a late seat
    # would plan against worse rivals than an early one.
    ask_again(g)
    is_legal = False
    for i in range(g.list_moves()):
        is_legal |= g.moves[i] == move
    return is_legal


def _simulate(g: SearchState, count: int, rng: int) -> bool:
    """Go down the tree, add an edge, play on, and learn. True once the root's outcome is sure."""
    searcher = g.state[TO_MOVE]
    position = _ROOT
    # With no secrets and no chance so far, a path leads to one position, whose outcome can be
    # proved. A lone side that plays for points has more to want than a win.
    is_exact = not g.has_secrets and not (g.has_margins and g.sides == 1)
    depth = 0
    decisions = 0
    try:
        while True:
            choice = select(g, position, count, is_exact, rng)
            if choice < 0:
                if depth == 0:
                    return True
                g.edges[g.path[depth - 1] + OFFERS] = choice
                reward_outcome(g, -choice)
                break
            move = g.moves[choice]
            position = edge_key(position, move)
            at = find(g, position)
            is_new = g.edges[at + KEY] == 0
            if is_new:
                if g.edge_count[0] * 2 >= g.edge_count[1] and depth:
                    decisions = _play_out(g, count, depth, rng)
                    break
                if g.edge_count[0] + 1 >= g.edge_count[1]:
                    return True
                g.edge_count[0] += 1
                g.edges[at + KEY] = position
                g.edges[at + OFFERS] = count
            g.path[depth] = at
            g.movers[depth] = g.state[TO_MOVE]
            g.trail[depth] = mast_slot(g.state[TO_MOVE], move)
            depth += 1
            if g.edges[at + OFFERS] < 0:
                reward_outcome(g, -g.edges[at + OFFERS])
                break
            if depth == 1:
                # Every move's nth try meets the same world (common random numbers).
                rng = mix(wrap(rng + wrap((g.edges[at + VISITS] + 1) * GAMMA)))
                if not enter_world(g, g.edges[at + VISITS], mix(rng), move):
                    reward_outcome(g, 0)
                    break
            before = g.state[RANDOM]
            round_before = g.state[ROUND]
            count = g.advance(move)
            is_exact = is_exact and g.state[RANDOM] == before
            if count == 0 and is_exact:
                g.edges[at + OFFERS] = -outcome(g)
            if count == 0 or depth == LONGEST_PLAYOUT or _is_scored_anew(g, round_before, before):
                reward_position(g, False)
                break
            if is_new:
                decisions = _play_out(g, count, depth, rng)
                break
            if not is_exact:
                # The others' hands differ in every world, so their edges go by what all can see.
                position = seen_key(g, searcher if g.state[TO_MOVE] == searcher else g.seats, depth)
    except Halted:
        # The rules may fail in a world that play never reaches. That is no reason to stop.
        reward_outcome(g, 0)
    learn(g, depth, max(depth, decisions))
    note_rewards(g)
    return False


def _is_scored_anew(g: SearchState, round_before: int, random_before: int) -> bool:
    """Whether a new round has been dealt, in a game won by score. Playing on would add noise."""
    return g.ending_ranks[0] != 0 and is_dealt_anew(g, round_before, random_before)


def is_dealt_anew(g: SearchState, round_before: int, random_before: int) -> bool:
    """Whether the last move began a later round, and shuffled a quarter of the cards or more."""
    if g.state[ROUND] == round_before or round_before == 0:
        return False
    return 0 < g.cards <= 4 * wrap((g.state[RANDOM] - random_before) * _PER_DRAW)


def _play_out(g: SearchState, count: int, depth: int, rng: int) -> int:
    """Play on to the end, and return the depth reached.

    Of two random moves, take the one with the better average reward so far (MAST).
    """
    if g.has_hint:
        take_hint(g)
    while depth < LONGEST_PLAYOUT:
        rng = wrap(rng + GAMMA)
        bits = mix(rng)
        seat = g.state[TO_MOVE]
        move = g.moves[(bits & _FIELD) * count >> 20]
        slot = mast_slot(seat, move)
        bits = shift_right(bits, 20)
        other = g.moves[(bits & _FIELD) * count >> 20]
        other_slot = mast_slot(seat, other)
        is_better = has_better_average(g, other_slot, slot)
        move = other if is_better else move
        slot = other_slot if is_better else slot
        g.movers[depth] = seat
        g.trail[depth] = slot
        depth += 1
        before = g.state[RANDOM]
        round_before = g.state[ROUND]
        count = g.advance(move)
        if g.state[ENDING] or _is_scored_anew(g, round_before, before):
            break
    reward_position(g, g.has_hint)
    return depth
