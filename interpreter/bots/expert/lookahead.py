"""The expert's choice of a move, in the kernel's subset of Python.

The actor names the likeliest moves. Each is tried in the same made-up worlds, played on for a few
decisions by the actor, and rated by the critic. The worse half is then dropped, and so on
(sequential halving: Karnin, Koren and Somekh, 2013).
"""

from math import isqrt

from ...core.bits import shift_left, wrap
from ...core.layout import RANDOM, ROUND, TO_MOVE
from ...kernel.chance import GAMMA, mix
from ...kernel.machine import Halted, copy_words
from ...kernel.resample import fill_hidden
from ...wasm.subset import modes
from ..search import enter_world, forget_worlds, is_dealt_anew
from .inputs import note_places, note_view, take_scores
from .learnt import IS_HASTY, NOISE, ONE, REACH, Learnt
from .network import rate, rate_moves, rate_position, sample

_WORST = -(1 << 60)
_TRUST = 24  # in the actor, beside the results of tries
_HOPELESS = -16 * ONE  # A move whose logit is this far behind is not tried.
_RATINGS = 4  # in one try
_FEWEST_CHOICES, _MOST_CHOICES = 6, 24  # likewise
_MOST_DECISIONS = 200  # in one try, counting those with one legal move


def look_ahead(g: Learnt, count: int, effort: int, stream: int) -> int:
    """The best of the moves on offer. The block, the moves and the events are left as they were."""
    if count == 1:
        return g.moves[0]
    emitted = g.emitted[0]
    copy_words(g.real, 0, g.state, 0, g.rules_size)
    copy_words(g.offered, 0, g.moves, 0, count)
    forget_worlds(g)
    effort = 1 if g.net[IS_HASTY] else effort
    if g.has_clues:  # A clue changes nothing but what is known.
        copy_words(g.real_tail, 0, g.state, g.rules_size, len(g.real_tail))
        with modes(g, tracking=True, narrating=False, counting=False):
            best = _halve(g, count, effort, stream)
    else:
        with modes(g, tracking=False, narrating=False, counting=False):
            best = _halve(g, count, effort, stream)
    g.emitted[0] = emitted
    _return_to_real(g)
    copy_words(g.moves, 0, g.offered, 0, count)
    return g.offered[best]


def _return_to_real(g: Learnt) -> None:
    copy_words(g.state, 0, g.real, 0, g.rules_size)
    if g.has_clues:
        copy_words(g.state, g.rules_size, g.real_tail, 0, len(g.real_tail))


def _world_seed(stream: int, world: int) -> int:
    return mix(wrap(mix(stream) + wrap(world * GAMMA)))


def _take_priors(g: Learnt, count: int, stream: int) -> None:
    for i in range(count):
        g.candidates_left[i] = i
        g.logits[i] = 0
        g.results[i] = 0
        g.tries[i] = 0
    try:
        if g.has_secrets:  # The actor reads no secret, but they are redrawn to make sure.
            g.state[RANDOM] = _world_seed(stream, 0)
            fill_hidden(g, g.state[TO_MOVE], 0)
        copy_words(g.moves, 0, g.offered, 0, count)
        take_scores(g)
        rate_moves(g, g.steps_at, note_view(g, g.steps_at), count, 0)
    except Halted:
        pass  # The rules may fail in a world that play never reaches.
    copy_words(g.priors, 0, g.logits, 0, count)


def _standing(g: Learnt, move: int) -> int:
    """The fewer tries a move has had, the more the actor's opinion counts."""
    if g.tries[move] == 0:
        return _WORST // 2 + g.priors[move]
    doubt = g.net[NOISE] * _TRUST // isqrt(256 * g.tries[move])
    return g.results[move] // g.tries[move] + g.priors[move] * doubt // (16 * ONE)


def _keep_best(g: Learnt, count: int, kept: int) -> None:
    """Bring so many of the candidates to the front, the best first."""
    for place in range(kept):
        best = place
        for i in range(place + 1, count):
            if _standing(g, g.candidates_left[i]) > _standing(g, g.candidates_left[best]):
                best = i
        move = g.candidates_left[best]
        g.candidates_left[best] = g.candidates_left[place]
        g.candidates_left[place] = move


def _halve(g: Learnt, count: int, effort: int, stream: int) -> int:
    _take_priors(g, count, stream)
    choices = effort * g.net[REACH]
    depth = max(_FEWEST_CHOICES, min(_MOST_CHOICES, isqrt(choices) // 2))
    effort = max(2, choices // depth) if effort > 1 else 1
    left = min(count, effort, max(2, 2 * isqrt(effort)))
    _keep_best(g, count, left)
    while left > 1 and g.priors[g.candidates_left[left - 1]] < _HOPELESS:
        left -= 1
    rounds = (left - 1).bit_length()
    world = 0
    while left > 1:
        for _ in range(max(1, effort // (rounds * left))):
            for i in range(left):
                _try(g, g.candidates_left[i], world, _world_seed(stream, world), depth)
            world += 1
        _keep_best(g, left, (left + 1) // 2)
        left = (left + 1) // 2
    return g.candidates_left[0]


def _try(g: Learnt, move: int, world: int, seed: int, depth: int) -> None:
    _return_to_real(g)
    g.simulated[0] += 1
    try:
        if enter_world(g, world, seed, g.offered[move]):
            result = _play_on(g, g.offered[move], seed, depth)
            g.results[move] += result
            g.tries[move] += 1
    except Halted:
        pass


def _play_on(g: Learnt, move: int, seed: int, depth: int) -> int:
    """The mean of the critic's ratings along the way: early ones are steadier, late ones truer."""
    seat = g.state[TO_MOVE]
    choices = 0
    ratings = 0
    total = 0
    for _ in range(_MOST_DECISIONS):
        round_before = g.state[ROUND]
        random_before = g.state[RANDOM]
        count = g.advance(move)
        if count == 0 or is_dealt_anew(g, round_before, random_before):
            break
        move = g.moves[0]
        if count > 1:
            if choices >= depth:
                break
            if g.score_is_public:
                take_scores(g)
            end = note_view(g, g.steps_at)
            seed = wrap(seed + GAMMA)
            move = _likely_move(g, count, rate_moves(g, g.steps_at, end, count, 0), mix(~seed))
            if choices * _RATINGS >= depth * (ratings + 1):
                if not g.score_is_public:
                    take_scores(g)
                rate_position(g, g.steps_at, note_places(g, g.steps_at, end, 1))
                total += g.worths[seat]
                ratings += 1
            choices += 1
    rate(g, g.steps_at)
    return (total + g.worths[seat] * (_RATINGS - ratings)) // _RATINGS


def _likely_move(g: Learnt, count: int, total: int, bits: int) -> int:
    """The likelier of two draws, since the actor's odds leave room for trying things out."""
    first = sample(g, count, total, bits)
    second = sample(g, count, total, shift_left(bits, 24))
    return g.moves[first if g.logits[first] >= g.logits[second] else second]
