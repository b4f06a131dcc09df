from collections import Counter

import nightdsl
import pytest
from pyminion_pairing.lockstep import THEIRS, play_in_step
from support import game


def test_agrees_with_pyminion_on_every_card():
    each = (play_in_step(game("deck_builder", 2 + seed % 3), seed) for seed in range(15))
    counts = sum(each, Counter())
    never_played = {"Penny", "Shilling", "Sovereign", "Mooring", "Wharf", "Harbour", "Leak"}
    assert set(THEIRS) - set(counts) == {*never_played, "Towpath"}
    assert counts["games to the end"] >= 10


def test_other_rules_are_caught(tmp_path):
    variant = tmp_path / "long_barge.ngl"
    variant.write_text('variant "Long barge" of "deck_builder"\ncard Barge: draw(1, hand)\n')
    changed = nightdsl.load(variant, options={"trades": "first_voyage"})
    with pytest.raises(AssertionError, match="differ"):
        play_in_step(changed, 0)
