"""Looking at a playtest again and again finds a real change sooner, and no more false ones."""

import pytest
from nightdsl import load
from nightdsl.interpreter.playtest import sequential
from nightdsl.interpreter.playtest.workers import Threads

RACE = """game "Race"
players 2
option wasted = 0 "Rolls that change nothing but which numbers come next."
option goal = 20 "The finish."
counter die, 1 to 6
counter place per player
action run:
    repeat wasted times: roll die
    roll die
    place += die
play:
    take turns: choose run
ending home: player wins when place >= goal
"""


@pytest.fixture
def looks(tmp_path):
    (path := tmp_path / "race.ngl").write_text(RACE)

    def of(options, seeds):
        rules = [load(path), load(path, options=options)]
        with Threads(1) as workers:
            for seed in seeds:
                sequential.watch(workers, rules, (seen := []).append, "random", 1024, seed)
                yield seen

    return of


def false_findings(looks):
    runs = looks({"wasted": 1}, range(40))
    return sum(any(look.result.variants[0].found for look in seen) for seen in runs)


def test_findings_sharpen_as_games_come_in(looks):
    [seen] = looks({"goal": 21}, [0])
    changes = [
        next(x.change for x in look.result.variants[0].main if x.measure.name == "decisions")
        for look in seen
    ]
    assert [look.games for look in seen] == [64, 128, 256, 512, 1024]
    assert changes[-1].high - changes[-1].low < (changes[0].high - changes[0].low) / 4
    assert changes[-1].is_found


def test_all_the_looks_together_run_only_the_risk_of_one(looks, monkeypatch):
    risks, differences = [], sequential.differences
    monkeypatch.setattr(sequential, "differences", lambda *a: risks.append(a[2]) or differences(*a))
    assert false_findings(looks) <= 2  # 5%
    assert sum(risks) / 40 <= 0.05
