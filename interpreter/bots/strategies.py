"""Following a designer's strategy, in the kernel's subset of Python."""

from ..core.layout import RANDOM, TO_MOVE
from ..kernel.machine import copy_words
from ..kernel.resample import fill_hidden
from .search_state import SearchState


def narrow(g: SearchState, strategy: int, count: int) -> int:
    """Keep, at the start of `g.moves`, those that a strategy likes best. Returns how many."""
    for line in range(g.strategy_lines[strategy], g.strategy_lines[strategy + 1]):
        if count == 1:
            break
        kept = 0
        best = 0
        for i in range(count):
            move = g.moves[i]
            liking = g.liking(line, move)
            if liking > best:
                best = liking
                kept = 0
            if liking == best:
                g.moves[kept] = move
                kept += 1
        count = kept
    return count


def narrow_blind(g: SearchState, strategy: int, count: int, seed: int) -> int:
    """`narrow`, in a made-up world, so that nothing that the checker has missed can leak."""
    if not g.has_secrets or count == 1:
        return narrow(g, strategy, count)
    copy_words(g.real, 0, g.state, 0, g.rules_size)
    copy_words(g.offered, 0, g.moves, 0, count)
    g.state[RANDOM] = seed
    fill_hidden(g, g.state[TO_MOVE], 0)
    copy_words(g.moves, 0, g.offered, 0, count)
    count = narrow(g, strategy, count)
    copy_words(g.state, 0, g.real, 0, g.rules_size)
    return count


def preferred(g: SearchState, strategy: int) -> int:
    """`narrow`, for a block that was copied in."""
    return narrow(g, strategy, g.list_moves())
