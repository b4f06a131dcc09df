"""The generator is SplitMix64, and ranges, shuffles, draws and resamples made from it are fair."""

import math
from collections import Counter
from itertools import permutations
from types import SimpleNamespace

import nightdsl
import pytest
from nightdsl.interpreter.core.bits import wrap
from nightdsl.interpreter.core.layout import RANDOM, REGISTERS
from nightdsl.interpreter.kernel import chance

# The first outputs of Vigna's splitmix64.c for these seeds, as other libraries' tests quote them.
REFERENCE = {
    0: (0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F),
    1234567: (6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431),
    1477776061723855037: (1985237415132408290, 2979275885539914483, 13511426838097143398),
}

LOTTERY = """
players 2
cards token:
    | name | copies |
    | A    | 1      |
    | B    | 1      |
    | C    | 2      |
pile deck, face down
zone hand per player, seen by owner
counter die, -1 to 4
action wait
play:
    move token to deck
    shuffle deck
    roll die
    deal 3 from deck to hand of seat(2)
    deal 1 from hand of seat(2) to deck
    choose wait
ending done after game: nobody wins
"""


def generator(seed):
    state = [0] * REGISTERS
    state[RANDOM] = seed
    return SimpleNamespace(state=state)


def is_even(counts, shares):
    """Pearson's test, passed by all but about one fair sample in 10,000 (Wilson and Hilferty)."""
    assert set(counts) == set(shares)
    each = counts.total() / sum(shares.values())
    distance = sum(
        (counts[key] - each * share) ** 2 / (each * share) for key, share in shares.items()
    )
    spread = 2 / (9 * (len(shares) - 1))
    return distance < (len(shares) - 1) * (1 - spread + 3.72 * math.sqrt(spread)) ** 3


@pytest.mark.parametrize("seed", REFERENCE)
def test_the_published_outputs(seed):
    g = generator(seed)
    for expected in REFERENCE[seed]:
        assert chance.below(g, 2**30) == expected >> 34
        assert chance.mix(g.state[RANDOM]) == wrap(expected)


def test_a_range_that_does_not_divide_the_generators_is_fair():
    # Scaling 32 bits without drawing again would give one of these remainders a quarter, and
    # taking them modulo the limit would do the same to one of the thirds.
    g, limit = generator(1), 3 * 2**29
    numbers = [chance.below(g, limit) for _ in range(6000)]
    assert is_even(Counter(n % 3 for n in numbers), dict.fromkeys(range(3), 1))
    assert is_even(Counter(3 * n // limit for n in numbers), dict.fromkeys(range(3), 1))
    unfair = (chance.mix(wrap(i * chance.GAMMA)) % 2**32 * limit >> 32 for i in range(6000))
    assert not is_even(Counter(n % 3 for n in unfair), dict.fromkeys(range(3), 1))


@pytest.fixture(scope="module")
def lottery(tmp_path_factory):
    path = tmp_path_factory.mktemp("chance") / "lottery.ngl"
    path.write_text(LOTTERY, encoding="utf-8")
    return nightdsl.load(path)


def test_neighbouring_seeds_shuffle_roll_and_draw_fairly(lottery):
    histories = [lottery.start(seed).history for seed in range(2400)]
    shuffles, rolls, draws = (
        Counter(c.values for c in kind) for kind in zip(*histories, strict=True)
    )
    assert is_even(shuffles, dict.fromkeys(permutations("ABCC"), 1))
    assert is_even(rolls, {(str(number),): 1 for number in range(-1, 5)})
    assert is_even(draws, {("A",): 1, ("B",): 1, ("C",): 2})


def test_a_seat_that_has_seen_nothing_imagines_every_deal_as_often(lottery):
    state = lottery.start(0)
    decks = Counter()
    for seed in range(1200):
        (deck,) = (z for z in state.resample(0, seed).view(None)["zones"] if z["name"] == "deck")
        decks[tuple(deck["cards"])] += 1
    assert is_even(decks, Counter(permutations("ABCC", 2)))
