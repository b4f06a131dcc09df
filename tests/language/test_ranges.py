"""A number never leaves its range in silence, however wide that is and whatever sets it."""

import pytest
from nightdsl import RuleFailure
from support.generated.trial import load


@pytest.mark.parametrize(
    ("declared", "statement"),
    [
        ("0 to 1000000000", "n -= 5"),
        ("-1000000000 to 0", "n += 5"),
        ("1 to 6", "n = first(k in 1 to 6 where k > high)"),
        ("1 to 6", "n = k in 1 to 6 where k > high with lowest k"),
        ("0 to 9", "n = 9 / first(k in 1 to 6 where k > high)"),
        ("0 to 9", "n = 9 mod first(k in 1 to 6 where k > high)"),
        ("0 to 9", "n = total(k for k in [5, 5])"),
        ("-1000000000 to 1000000000", "n = high * 200000000"),
        ("-1000000000 to 1000000000", "n = distance(-1000000000, high)"),
        ("-1000000000 to 1000000000", "n = count(-1000000000 to high)"),
    ],
)
def test_leaving_a_range_stops_the_game(declared, statement):
    game = load(
        f"players 1\ncounter high = 9\ncounter n, {declared}\nplay: {statement}\n"
        "ending done after game: nobody wins\n"
    )
    with pytest.raises(RuleFailure) as failure:
        game.start(1)
    assert failure.value.diagnostics[0].name == "out-of-range"
