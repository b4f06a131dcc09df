"""Whole games and their statistics, in the kernel's subset of Python.

Everything here is a count, a total or an extreme, so batches add up to the same tally however the
games are shared out. A game that fails adds only to `GAMES`, to the coverage and to `failures`.
"""

from ..bots.choosing import bot_move, random_move, start_game
from ..core.bits import lowest_bit
from ..core.layout import ENDING, ROUND, TO_MOVE, WINNERS
from ..kernel.machine import Halted, clear_words, copy_words
from .watching import (
    FAR,
    NOBODY,
    Watched,
    check_standings,
    forget_measures,
    note_course,
    note_measures,
    take_measures,
)

# Who chooses the moves. Each is a module of its own, so that random play pays nothing for search.
BY_CHANCE = 0
BY_SEARCH = 1
BY_SCRIPT = 2

# Places in `totals`
GAMES = 0
FINISHED = 1
UNWON = 2
SHARED = 3  # won by seats that are rivals
OFFERED = 4  # legal moves, summed over decisions
FORCED = 5  # decisions with one legal move
LED = 6  # one side was alone in the lead half-way through
LEAD_HELD = 7  # and won
TOTALS = 8

# A series is a histogram in `buckets`, and these in `series`.
DECISIONS = 0
ROUNDS = 1
SPREAD = 2  # between a game's highest and lowest final scores
SCORES = 3
SERIES = 4
SUM = 0
LEAST = 1
LEAST_SEED = 2
MOST = 3
MOST_SEED = 4
SERIES_WORDS = 5

# A number keeps this many leading bits in a histogram, so that memory does not grow with scores.
EXACT_BITS = 10
HALF = 1 << EXACT_BITS - 1
ZERO_BUCKET = (34 - EXACT_BITS) * HALF  # Scores, and gaps between them, are below 2**32.
BUCKETS = 2 * ZERO_BUCKET + 1

FAILURE_WORDS = 3  # the seed, the decisions made, and where its event ends
# A row is the seed, the ending plus 1 (0 if it failed), the winners, decisions and rounds; and then
# the scores and each of the designer's measures, by seat.
ROW_WORDS = 5
ROOM = 1024  # games whose rows and failures wait for the host


class Bench(Watched):
    """The type of `g` in a playtest's module."""

    chooser: int
    named: tuple[int, ...]  # see `batches.named_sites`
    named_count: int

    bots: list[int]
    script: list[int]
    totals: list[int]
    wins: list[int]
    scores: list[int]
    endings: list[int]
    series: list[int]
    buckets: list[int]
    came_up: list[int]  # by named site: in how many games
    waited: list[int]  # likewise: how many games went by before the first
    hits_before: list[int]
    failures: list[int]
    failure_count: list[int]
    rows: list[int]
    made: list[int]  # one element: this game's decisions


def bucket(value: int) -> int:
    size = abs(value)
    if size < 2 * HALF:
        return ZERO_BUCKET + value
    shift = size.bit_length() - EXACT_BITS
    step = shift * HALF + (size >> shift)
    return ZERO_BUCKET + (step if value > 0 else -step)


def reset(g: Bench) -> None:
    for series in range(SERIES):
        at = series * SERIES_WORDS
        if g.series[at + LEAST] <= g.series[at + MOST]:
            low = bucket(g.series[at + LEAST])
            clear_words(g.buckets, series * BUCKETS + low, bucket(g.series[at + MOST]) - low + 1)
        g.series[at + SUM] = 0
        g.series[at + LEAST] = FAR
        g.series[at + MOST] = -FAR
    clear_words(g.totals, 0, len(g.totals))
    clear_words(g.wins, 0, len(g.wins))
    clear_words(g.scores, 0, len(g.scores))
    clear_words(g.endings, 0, len(g.endings))
    clear_words(g.measured, 0, len(g.measured))
    clear_words(g.course, 0, len(g.course))
    clear_words(g.hits, 0, len(g.hits))
    clear_words(g.came_up, 0, len(g.came_up))
    clear_words(g.waited, 0, len(g.waited))
    clear_words(g.hits_before, 0, len(g.hits_before))


def play(g: Bench, first: int, games: int, row_words: int) -> int:
    """Add games to the tally. Returns how many: fewer, if rows or failures must be fetched."""
    g.failure_count[0] = 0
    for index in range(games):
        if g.failure_count[0] == ROOM or (row_words and index == ROOM):
            return index
        seed = first + index
        ending = 0
        try:
            _play_game(g, seed)
            ending = g.state[ENDING]
        except Halted:
            at = g.failure_count[0] * FAILURE_WORDS
            g.failures[at] = seed
            g.failures[at + 1] = g.made[0]
            g.failures[at + 2] = g.emitted[0]
            g.failure_count[0] += 1
        g.totals[GAMES] += 1
        _note_coverage(g)
        if row_words:
            _write_row(g, index * row_words, seed, ending)
    return games


def _play_game(g: Bench, seed: int) -> None:
    made = 0
    offered = 0
    forced = 0
    checks = 0
    next_check = 0
    g.made[0] = 0
    forget_measures(g)
    count = start_game(g, seed)
    while count:
        if (g.lead_sign or g.has_score) and made == next_check:
            # Only the end will tell which of these was half-way.
            check_standings(g, checks, made)
            checks += 1
            next_check += 1 + (made >> 2)
        take_measures(g, 0)
        offered += count
        forced += count == 1
        if g.chooser == BY_CHANCE:
            move = random_move(g, count)
        elif g.chooser == BY_SEARCH:
            move = bot_move(g, count, g.bots[g.state[TO_MOVE]])
        else:
            move = g.script[made]
        made += 1
        g.made[0] = made
        count = g.advance(move)
    if g.has_score:
        _note_scores(g, seed)
        if made:
            note_course(g, checks, made)
    note_measures(g)
    g.totals[OFFERED] += offered
    g.totals[FORCED] += forced
    _observe(g, DECISIONS, made, seed)
    if g.state[ROUND]:
        _observe(g, ROUNDS, g.state[ROUND], seed)
    _note_outcome(g)
    if g.lead_sign:
        _note_lead(g, checks, made)


def _note_lead(g: Bench, checks: int, made: int) -> None:
    while checks and g.checked_at[checks - 1] * 2 > made:
        checks -= 1
    if checks > 1 and g.leaders[checks - 1] != NOBODY:
        g.totals[LED] += 1
        g.totals[LEAD_HELD] += (g.state[WINNERS] >> g.leaders[checks - 1]) & 1


def _note_scores(g: Bench, seed: int) -> None:
    for seat in range(g.seats):  # All are worked out first, since any may fail.
        g.finals[seat] = g.score(seat)
    least = FAR
    most = -FAR
    for seat in range(g.seats):
        score = g.finals[seat]
        g.scores[seat] += score
        least = min(least, score)
        most = max(most, score)
        _observe(g, SCORES, score, seed)
    _observe(g, SPREAD, most - least, seed)


def _note_outcome(g: Bench) -> None:
    winners = g.state[WINNERS]
    g.totals[FINISHED] += 1
    g.endings[g.state[ENDING] - 1] += 1
    g.totals[UNWON] += winners == 0
    if winners & winners - 1:
        g.totals[SHARED] += (winners & ~g.allies[lowest_bit(winners)]) != 0
    for seat in range(g.seats):
        g.wins[seat] += (winners >> seat) & 1


def _observe(g: Bench, series: int, value: int, seed: int) -> None:
    at = series * SERIES_WORDS
    g.series[at + SUM] += value
    g.buckets[series * BUCKETS + bucket(value)] += 1
    if value < g.series[at + LEAST]:
        g.series[at + LEAST] = value
        g.series[at + LEAST_SEED] = seed
    if value > g.series[at + MOST]:
        g.series[at + MOST] = value
        g.series[at + MOST_SEED] = seed


def _note_coverage(g: Bench) -> None:
    for i in range(g.named_count):
        hits = g.hits[g.named[i]]
        came_up = g.came_up[i] + (hits != g.hits_before[i])
        g.came_up[i] = came_up
        g.hits_before[i] = hits
        if came_up == 0:
            g.waited[i] += 1


def _write_row(g: Bench, at: int, seed: int, ending: int) -> None:
    g.rows[at] = seed
    g.rows[at + 1] = ending
    g.rows[at + 2] = g.state[WINNERS]
    g.rows[at + 3] = g.made[0]
    g.rows[at + 4] = g.state[ROUND]
    for seat in range(g.seats):
        g.rows[at + ROW_WORDS + seat] = g.finals[seat]
    copy_words(g.rows, at + ROW_WORDS + g.seats, g.taken, 0, g.own_measures * g.seats)
