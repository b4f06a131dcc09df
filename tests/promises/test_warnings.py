"""Rules that would give a secret away are refused, or draw a warning that is deserved."""

import nightdsl
import pytest
from promises.tables import OWN, watched
from promises.test_every_world import check_secrecy

COMMON = """
players 2
cards token, 2 copies:
    | name  |
    | Arrow |
    | Stick |
pile deck, face down
zone hand per player, seen by owner
zone brow per player, seen by others
counter points
action wait
action shoot: points += 1
rule set_up before game:
    move token to deck
    shuffle deck
    deal 1 from deck to each hand
    deal 1 from deck to each brow
ending done after game: nobody wins
"""

WARNED = {
    "a choice under a hidden condition": (
        "telling-choice",
        "play:\n    if Arrow in hand: may choose shoot\n    choose wait",
    ),
    "a choice in a trigger with a hidden condition": (
        "telling-choice",
        "rule lucky after wait when Arrow in hand: may choose shoot\n"
        "play:\n    repeat 2 times: choose wait",
    ),
    "a pause in a hidden branch": (
        "telling-choice",
        "play:\n    if Arrow in brow:\n        choose wait\n        points += 1\n"
        "    else: choose wait",
    ),
    "a rule on a zone that may be one's own": (
        "hidden-rule",
        'action point(who in players):\n    rule armed "Unarmed.": Arrow in brow of who\n'
        "play: choose point or wait",
    ),
}

REFUSED = {
    "a refusal that may show one's own hidden card": (
        "leak",
        'action point(who in players):\n    rule other "Not at {brow of who}.": who is not player\n'
        "play: choose point",
    ),
    "a secretly chosen zone across a decision": (
        "leak",
        "effect later(chosen):\n    choose wait\n    move chosen to deck\n"
        "play: later(if Arrow in brow then hand else hand of opponent)",
    ),
    "a secretly chosen player across a decision": (
        "secret-kept",
        "play:\n    as (if Arrow in brow then seat(1) else seat(2)):\n"
        "        as seat(1): choose wait\n        move hand to deck",
    ),
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    def write(case, rules):
        path = tmp_path / "leaky.ngl"
        path.write_text(f"{COMMON}{rules}\n", encoding="utf-8")
        monkeypatch.setitem(OWN, case, path)
        return watched(case)

    return write


@pytest.mark.parametrize("case", WARNED)
def test_a_leak_draws_a_warning(load, case):
    name, rules = WARNED[case]
    assert name in {warning.name for warning in load(case, rules).rules.warnings}
    with pytest.raises(AssertionError, match=r"a secret shows|a resample depends"):
        check_secrecy(case)


@pytest.mark.parametrize("case", REFUSED)
def test_a_leak_is_refused(load, case):
    name, rules = REFUSED[case]
    with pytest.raises(nightdsl.Error) as raised:
        load(case, rules)
    assert [diagnostic.name for diagnostic in raised.value.diagnostics] == [name]
