"""Looking at a game as it goes, in the kernel's subset of Python: the scores, and `measure`s.

Looking never changes the game, and never fails it.
"""

from ..bots.expert.learnt import Learnt
from ..core.layout import STEPS, WINNERS
from ..kernel.machine import Halted
from ..wasm.subset import modes

CHECKPOINTS = 64  # Each is a quarter later than the last, so this outlasts the longest game.
NOBODY = -1
FAR = 1 << 40  # beyond any number in a game
NOT_YET, BROKEN = FAR, FAR + 1  # in place of a value

# `measured` has these for each of the designer's measures, and then a total for each score term.
TOTAL, REACHED, WINNERS_TOTAL, WINNERS_REACHED, FAILURES, MEASURE_WORDS = range(6)

# `course` has a row for the winners and one for the rest: how many, and their total at each stage.
STAGES = 8
COURSE_ROW = STAGES + 2
COURSE_WORDS = 2 * COURSE_ROW
FINE = 64  # These totals count in such parts of a point.


class Watched(Learnt):
    lead_sign: int  # 1 if more is ahead, -1 if less is, and 0 if there is nothing to lead in
    own_measures: int
    has_when: tuple[int, ...]
    score_terms: int

    measured: list[int]
    course: list[int]
    finals: list[int]  # this game's, as are the rest
    taken: list[int]  # by measure and seat
    checked_at: list[int]  # by checkpoint: the decisions made
    leaders: list[int]
    standings: list[int]  # by checkpoint and seat


def check_standings(g: Watched, check: int, made: int) -> None:
    """Note the scores, and any seat that no rival has caught up with."""
    steps = g.state[STEPS]
    emitted = g.emitted[0]
    leader = NOBODY
    best = -FAR
    try:
        for seat in range(g.seats):
            with modes(g, tracking=False, counting=False):
                standing = g.score(seat) if g.has_score else g.hint(seat)
            g.standings[check * g.seats + seat] = standing
            standing *= g.lead_sign
            if standing > best:
                best = standing
                leader = seat
            elif standing == best and leader != NOBODY and not (g.allies[leader] >> seat) & 1:
                leader = NOBODY
    except Halted:
        g.emitted[0] = emitted
        g.standings[check * g.seats] = BROKEN
        leader = NOBODY
    g.state[STEPS] = steps
    g.checked_at[check] = made
    g.leaders[check] = leader


def note_course(g: Watched, checks: int, made: int) -> None:
    """The scores at each stage of a game that has ended, read off between its checkpoints."""
    for check in range(checks):
        if g.standings[check * g.seats] == BROKEN:
            return
    g.checked_at[checks] = made
    for seat in range(g.seats):
        g.standings[checks * g.seats + seat] = g.finals[seat]
        g.course[_course_row(g, seat)] += 1
    check = 0
    for stage in range(STAGES + 1):
        while g.checked_at[check + 1] * STAGES < stage * made:
            check += 1
        past = stage * made - g.checked_at[check] * STAGES
        part = past * FINE // ((g.checked_at[check + 1] - g.checked_at[check]) * STAGES)
        for seat in range(g.seats):
            before = g.standings[check * g.seats + seat]
            rise = g.standings[(check + 1) * g.seats + seat] - before
            g.course[_course_row(g, seat) + 1 + stage] += before * FINE + rise * part


def _course_row(g: Watched, seat: int) -> int:
    return 0 if (g.state[WINNERS] >> seat) & 1 else COURSE_ROW


def _look(g: Watched, number: int, seat: int) -> int:
    steps = g.state[STEPS]
    emitted = g.emitted[0]
    value = BROKEN
    try:
        with modes(g, tracking=False, counting=False):
            value = g.measure(number, seat)
    except Halted:
        g.emitted[0] = emitted
    g.state[STEPS] = steps
    return value


def forget_measures(g: Watched) -> None:
    for at in range(g.own_measures * g.seats):
        g.taken[at] = NOT_YET


def take_measures(g: Watched, is_over: int) -> None:
    for measure in range(g.own_measures):
        if is_over or g.has_when[measure]:
            for seat in range(g.seats):
                if g.taken[measure * g.seats + seat] == NOT_YET:
                    holds = _look(g, 2 * measure, seat)
                    if holds:
                        value = BROKEN if holds == BROKEN else _look(g, 2 * measure + 1, seat)
                        g.taken[measure * g.seats + seat] = value


def note_measures(g: Watched) -> None:
    """Of a game that has ended."""
    take_measures(g, 1)
    for seat in range(g.seats):
        has_won = (g.state[WINNERS] >> seat) & 1
        for measure in range(g.own_measures):
            at = measure * MEASURE_WORDS
            value = g.taken[measure * g.seats + seat]
            g.measured[at + FAILURES] += value == BROKEN
            if value < FAR:
                g.measured[at + TOTAL] += value
                g.measured[at + REACHED] += 1
                g.measured[at + WINNERS_TOTAL] += value * has_won
                g.measured[at + WINNERS_REACHED] += has_won
        for term in range(g.score_terms):  # The score has been worked out, so these cannot fail.
            value = _look(g, 2 * g.own_measures + term, seat)
            g.measured[g.own_measures * MEASURE_WORDS + term] += value
