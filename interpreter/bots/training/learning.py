"""Self-play, in the kernel's subset of Python.

It is an advantage actor-critic. The critic learns by TD(λ) (Sutton, 1988), and the actor follows
the policy gradient with the same λ-returns (Schulman and others, 2016) and a bonus for variety.
"""

from math import isqrt

from ...core.bits import shift_right, wrap
from ...core.layout import ENDING, TO_MOVE
from ...kernel.chance import GAMMA, mix
from ...kernel.machine import Halted, copy_words
from ...wasm.lanes import LOW_LANE, ROW, factor_of, gate, gather, scatter, term
from ..choosing import start_game
from ..expert.inputs import note_places, note_view, take_scores
from ..expert.learnt import ACTOR, CRITIC, NOISE, ONE, OUTPUTS_AT, SPREAD, STEP_WORDS, TERMS, Learnt
from ..expert.network import rate, rate_moves, rate_position, sample
from ..expert.tables import INPUT_ROW, WHOLE
from ..rewards import margin_of
from ..streams import pick

KEPT_TERMS = 1 << 15  # of moves. A stretch is cut short when it has this many.
STRETCH = 64  # decisions that are learnt from together
LONGEST_GAME = 2000
FULL_PACE = 256

# In `notes`, for each step; and then what each seat was expected to get, and its margin so far.
SEAT, SEEN_END, END, COUNT, CHOSEN, FIRST_TERM, NOTE_WORDS = range(7)
# In `progress`.
GAMES, DECISIONS, WORK, MEAN_MARGIN, PACE, KEPT, IS_WARM, PROGRESS_WORDS = range(8)

# Learning rates at full pace: of output weights in 65,536ths, and of a whole hidden unit in 256ths.
_CRITIC_OUTER, _CRITIC_INNER = 24, 16
_ACTOR_OUTER, _ACTOR_INNER = 56, 24
_MOST_BOOST = 12 * WHOLE
_LAMBDA = 235  # in 256ths
_VARIETY = 14  # the weight of the entropy bonus, in 256ths
_DISCOUNT = 32  # in 1,024ths a decision, at full pace
_LEVEL = 8  # a `SPREAD` below which scores hardly differ
# In 256ths: the games in which one side meets random players. Those who only ever meet themselves
# settle into habits, such as never calling a bluff, that a stranger does not share.
_STAND_INS = 56

_DECISION_WORK = 40  # The unit of work is about one term.
_FAILURE_WORK = 50_000
_CERTAIN = 1 << 16


class Learner(Learnt):
    spare_at: int  # in `net`: room for another learner's weights
    lists_at: int  # in `net`: the terms of rows that are being corrected
    kept_terms_at: int  # in `net`
    notes: list[int]
    offers: list[int]  # by step and move: where its terms end, its chance and logit
    returns: list[int]  # by seat
    blame: list[int]  # by output row
    uses: list[int]  # by half-row of weights: how often it has been corrected
    boosts: list[int]  # likewise: rows that are seldom used have a higher learning rate
    progress: list[int]


def begin(g: Learner, seed: int) -> None:
    """Start from small random weights."""
    for at in range(OUTPUTS_AT, g.weights_size):
        bits = mix(wrap(seed + wrap(at * GAMMA)))
        reach = ONE // 4 if at < g.inputs_at else ONE // 64
        lift = ONE // 4 if g.inputs_at <= at < g.inputs_at + INPUT_ROW else 0
        low = (bits & 0xFFFF) * reach // 0x8000 - reach + lift
        high = shift_right(bits, 48) * reach // 0x8000 - reach + lift
        g.net[at] = wrap(high << 32) | low & LOW_LANE
    g.net[NOISE] = ONE // 4


def merge(g: Learner) -> None:
    """Average these weights with the spare ones."""
    g.net[g.lists_at] = term(0, 1)
    g.net[g.lists_at + 1] = term(g.spare_at, 1)
    for at in range(0, g.weights_size, ROW):
        gather(g.net, g.work_at, g.lists_at, g.lists_at + 2, at, 1)
        copy_words(g.net, at, g.net, g.work_at, ROW)


def practise(g: Learner, seed: int, work: int, pace: int) -> None:
    """Play and learn from whole games, until this much work has been done in all."""
    g.progress[PACE] = pace
    for row in range(len(g.uses)):
        rarity = 256 * (g.progress[DECISIONS] + 64) // (g.uses[row] + 64)
        g.boosts[row] = max(WHOLE, min(_MOST_BOOST, isqrt(rarity)))
    while g.progress[WORK] < work:
        g.progress[GAMES] += 1
        g.progress[WORK] += _DECISION_WORK
        try:
            _play(g, mix(wrap(seed + g.progress[GAMES])))
        except Halted:
            g.emitted[0] = 0
            g.progress[WORK] += _FAILURE_WORK


def _play(g: Learner, seed: int) -> None:
    count = start_game(g, seed)
    steps = 0
    g.progress[KEPT] = 0
    g.has_stand_ins[0] = g.sides > 1 and (seed >> 8 & 255) < _STAND_INS
    learners = g.allies[(seed >> 16 & 0xFFFF) % g.seats] if g.has_stand_ins[0] else -1
    for _ in range(LONGEST_GAME):
        if count == 0:
            break
        chosen = 0
        seed = wrap(seed + GAMMA)
        if not (learners >> g.state[TO_MOVE]) & 1:
            chosen = pick(~seed, count)
        elif count > 1:
            if steps == STRETCH or g.progress[KEPT] > KEPT_TERMS:
                _learn(g, steps)
                steps = 0
            chosen = _decide(g, steps, count, mix(~seed))
            steps += 1
        g.progress[WORK] += _DECISION_WORK
        count = g.advance(g.moves[chosen])
    _learn(g, steps)
    if g.score_weight and g.state[ENDING]:
        _note_spread(g)


def _note_spread(g: Learner) -> None:
    for seat in range(g.seats):
        g.measures[seat] = g.score_weight * g.scored[seat]
    games = min(g.progress[GAMES], 256)
    margin = max(-ONE, min(ONE, margin_of(g, g.progress[GAMES] % g.seats)))
    g.progress[MEAN_MARGIN] += ((margin << 8) - g.progress[MEAN_MARGIN]) // games
    gap = abs(margin - (g.progress[MEAN_MARGIN] >> 8))
    games = 256 if g.progress[IS_WARM] else games
    # Rounded up or down by turns, or small changes would all be lost.
    g.net[SPREAD] += (gap - g.net[SPREAD] + g.progress[GAMES] * 97 % games) // games


def _decide(g: Learner, index: int, count: int, bits: int) -> int:
    step = g.steps_at + index * STEP_WORDS
    at = index * (NOTE_WORDS + 2 * g.seats)
    take_scores(g)
    seen_end = note_view(g, step)
    end = note_places(g, step, seen_end, 1)
    first = g.kept_terms_at + g.progress[KEPT]
    total = rate_moves(g, step, seen_end, count, first)
    g.progress[KEPT] = g.move_ends[count - 1] - g.kept_terms_at
    rate_position(g, step, end)
    chosen = sample(g, count, total, bits)
    g.notes[at + SEAT] = g.state[TO_MOVE]
    g.notes[at + SEEN_END] = seen_end
    g.notes[at + END] = end
    g.notes[at + COUNT] = count
    g.notes[at + CHOSEN] = chosen
    g.notes[at + FIRST_TERM] = first
    copy_words(g.notes, at + NOTE_WORDS, g.worths, 0, g.seats)
    copy_words(g.notes, at + NOTE_WORDS + g.seats, g.margins, 0, g.seats)
    for i in range(count):
        offer = 3 * (index * g.move_limit + i)
        g.offers[offer] = g.move_ends[i]
        g.offers[offer + 1] = g.odds[i] * _CERTAIN // total
        g.offers[offer + 2] = max(g.logits[i], -24 * ONE)
    g.progress[DECISIONS] += 1
    g.progress[WORK] += (
        end - step - TERMS + (g.move_ends[count - 1] - first + g.labour[0] // 2) // 2 + count
    )
    g.labour[0] = 0
    return chosen


def _learn(g: Learner, steps: int) -> None:
    """Go back over the steps, from the position as it is now."""
    rate(g, g.steps_at + STRETCH * STEP_WORDS)
    g.progress[KEPT] = 0
    # If every game ends with the same score, the points on the way are all there is to learn from.
    discount = _DISCOUNT * g.progress[PACE] * (g.score_weight != 0 and g.net[SPREAD] < _LEVEL)
    copy_words(g.returns, 0, g.worths, 0, g.seats)
    for back in range(steps):
        index = steps - 1 - back
        at = index * (NOTE_WORDS + 2 * g.seats)
        mover = g.notes[at + SEAT]
        advantage = g.returns[mover] - g.notes[at + NOTE_WORDS + mover]
        g.net[NOISE] += (min(abs(advantage), 4 * ONE) - g.net[NOISE]) >> 10
        step = g.steps_at + index * STEP_WORDS
        for seat in range(g.seats):
            expected = g.notes[at + NOTE_WORDS + seat]
            error = g.returns[seat] - expected
            row = (seat + g.seats - mover) % g.seats * ROW
            g.net[g.lists_at + seat] = term(row, max(-2 * ONE, min(2 * ONE, error)) >> 8)
            g.returns[seat] = expected + (error * _LAMBDA >> 8)
            margin = g.notes[at + NOTE_WORDS + g.seats + seat]
            g.returns[seat] -= (g.returns[seat] - margin) * discount >> 18
        last = g.lists_at + g.seats
        _correct(g, step, g.notes[at + END], CRITIC, last, _CRITIC_OUTER, _CRITIC_INNER)
        lean = max(-4 << 12, min(4 << 12, (advantage << 12) // max(ONE >> 8, g.net[NOISE])))
        last = _blame_moves(g, index, lean)
        _correct(g, step, g.notes[at + SEEN_END], ACTOR, last, _ACTOR_OUTER, _ACTOR_INNER)


def _blame_moves(g: Learner, index: int, lean: int) -> int:
    """List how far each row that rated a move should lean, in 4,096ths. Returns the list's end."""
    at = index * (NOTE_WORDS + 2 * g.seats)
    first = 3 * index * g.move_limit
    last = first + 3 * g.notes[at + COUNT]
    mean = 0
    for offer in range(first, last, 3):
        mean += g.offers[offer + 1] * g.offers[offer + 2] // _CERTAIN
    end = g.lists_at
    variety = _VARIETY * (g.progress[PACE] + FULL_PACE // 16) // FULL_PACE
    for offer in range(first, last, 3):
        chance = g.offers[offer + 1]
        is_chosen = offer == first + 3 * g.notes[at + CHOSEN]
        push = lean * (is_chosen * _CERTAIN - chance)
        push += variety * chance * (mean - g.offers[offer + 2] >> 8) >> 8
        if abs(push) < _CERTAIN:
            continue
        start = g.notes[at + FIRST_TERM] if offer == first else g.offers[offer - 3]
        for i in range(start, g.offers[offer]):
            row = (g.net[i] >> 32) // ROW
            if g.blame[row] == 0:
                g.net[end] = row
                end += 1
            g.blame[row] = g.blame[row] + push * factor_of(g.net[i]) | 1
    for i in range(g.lists_at, end):
        row = g.net[i]
        g.net[i] = term(row * ROW, g.blame[row] + _CERTAIN * WHOLE // 2 >> 20)
        g.blame[row] = 0
    return end


def _correct(g: Learner, step: int, end: int, half: int, last: int, outer: int, inner: int) -> None:
    """One step of gradient descent for one network, from the output rows that are listed."""
    if last == g.lists_at:
        return
    gather(g.net, g.work_at, g.lists_at, last, OUTPUTS_AT, 8)
    gate(g.net, g.work_at, step + half, 10)
    outer *= g.progress[PACE]
    for i in range(g.lists_at, last):
        row = (OUTPUTS_AT + (g.net[i] >> 32)) // ROW
        g.uses[row] += 1
        stride = factor_of(g.net[i]) * g.boosts[row] * outer + (1 << 15) >> 16
        g.net[i] = term(g.net[i] >> 32, max(-ONE, min(ONE, stride)))
    scatter(g.net, step + half, g.lists_at, last, OUTPUTS_AT, 12)
    # The step is divided among the inputs, so that it does not grow with their number.
    load = 0
    for i in range(step + TERMS, end):
        row = (g.inputs_at + half + (g.net[i] >> 32)) // ROW
        g.uses[row] += 1
        factor = factor_of(g.net[i])
        load += g.boosts[row] * factor * factor
    share = (inner * g.progress[PACE] << 26) // load
    for i in range(step + TERMS, end):
        row = (g.inputs_at + half + (g.net[i] >> 32)) // ROW
        stride = factor_of(g.net[i]) * g.boosts[row] * share + (1 << 19) >> 20
        g.net[g.lists_at + i - step - TERMS] = term(g.net[i] >> 32, max(-8192, min(8192, stride)))
    scatter(g.net, g.work_at, g.lists_at, g.lists_at + end - step - TERMS, g.inputs_at + half, 12)
