"""Seating bots, and asking one for its move, in the kernel's subset of Python."""

from ..core.bits import wrap
from ..core.layout import RANDOM, TO_MOVE
from ..kernel.chance import GAMMA
from ..kernel.machine import clear_words, copy_words
from ..wasm.subset import modes
from .expert.learnt import Learnt
from .expert.lookahead import look_ahead
from .search import search
from .search_state import SearchState
from .spec import EFFORT_MASK, EXPERT_COST, IS_EXPERT, STRATEGY_SHIFT
from .strategies import narrow_blind
from .streams import pick, stream_at


def start_game(g: SearchState, seed: int) -> int:
    """Set up a game and its bots' streams, and play on to the first decision, as `advance` does."""
    copy_words(g.state, 0, g.initial, 0, g.rules_size)
    if g.tracking:
        clear_words(g.state, g.rules_size, g.block_size - g.rules_size)
    g.state[RANDOM] = seed
    for seat in range(g.seats):
        g.streams[seat] = stream_at(seed, seat, 0)
    return g.advance(0)


def _next_stream(g: SearchState) -> int:
    seat = g.state[TO_MOVE]
    stream = g.streams[seat]
    g.streams[seat] = wrap(stream + GAMMA)
    return stream


def random_move(g: SearchState, count: int) -> int:
    """The random bot's choice among the first `count` of `g.moves`."""
    return g.moves[pick(_next_stream(g), count)]


def bot_move(g: Learnt, count: int, bot: int) -> int:
    """`bot` is a `BotSpec.code`."""
    if len(g.strategy_lines) > 1 and bot >> STRATEGY_SHIFT:
        with modes(g, tracking=False, narrating=False, counting=False):
            count = narrow_blind(g, (bot >> STRATEGY_SHIFT) - 1, count, g.streams[g.state[TO_MOVE]])
    if g.has_expert and bot & IS_EXPERT:
        return look_ahead(g, count, bot & EFFORT_MASK, _next_stream(g))
    if bot & EFFORT_MASK == 0:
        return random_move(g, count)
    simulations = (bot & EFFORT_MASK) * (EXPERT_COST if bot & IS_EXPERT else 1)
    return search(g, count, simulations, _next_stream(g))


def think(g: Learnt, bot: int, seed: int, decided: int) -> int:
    """`bot_move` for a block that was copied in, whose seat has made `decided` decisions."""
    g.streams[g.state[TO_MOVE]] = stream_at(seed, g.state[TO_MOVE], decided)
    with modes(g, tracking=False, narrating=False, counting=False):
        return bot_move(g, g.list_moves(), bot)
