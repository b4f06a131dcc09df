"""In games small enough to list every world, a seat knows just what it has seen."""

from collections import defaultdict

import pytest
from promises.checks import same_to, shown
from promises.tables import TINY, watched
from promises.witness import position_of
from promises.worlds import every_run

RESAMPLES = 25  # for each world that is possible
# Here a seat could work out more than a resample does, from the rules.
LOOSE = {"secret_aim", "pushed_up", "secret_branch", "somebody_has_it"}


def information_sets(name):
    """For each seat and all that it has seen, one state for each way that things could stand."""
    sets = defaultdict(dict)
    for run in every_run(watched(name)):
        for keys, state in zip(run.keys, run.states, strict=True):
            for seat, key in enumerate(keys):
                sets[seat, key].setdefault(tuple(state.history), state)
    return [(seat, list(states.values())) for (seat, _), states in sets.items()]


def check_secrecy(name):
    sets = information_sets(name)
    assert any(len(set(map(position_of, states))) > 1 for _, states in sets)
    for seat, (first, *others) in sets:
        attempts = [move.text for state in (first, *others) for move in state.legal_moves()][:3]
        for other in others:
            same_to(seat, first, other, attempts)


def check_resamples(name):
    for seat, states in information_sets(name):
        possible = set(map(position_of, states))
        if states[0].is_over:
            continue
        worlds = [states[0].resample(seat, seed) for seed in range(RESAMPLES * len(possible))]
        imagined = set(map(position_of, worlds))
        assert possible <= imagined, "a possible world is never imagined"
        assert imagined <= possible or name in LOOSE, "an impossible world is imagined"
        for world in worlds[:8]:
            assert shown(world, seat) == shown(states[0], seat)
            assert world.legal_moves()


@pytest.mark.parametrize("name", TINY)
def test_worlds_that_look_alike_are_shown_alike(name):
    check_secrecy(name)


@pytest.mark.parametrize("name", TINY)
def test_resamples_are_exactly_the_possible_worlds(name):
    check_resamples(name)
