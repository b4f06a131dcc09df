"""A seed gives the same game in any process, however long the bots think."""

import json
import os
import subprocess
import sys

import pytest
from nightdsl.interpreter.bots import make_bots
from promises.fingerprint import fingerprint
from promises.tables import DEEP, is_variant
from support import ROOT, game, game_names, player_counts

ELSEWHERE = {
    "PYTHONHASHSEED": "271828",
    "LC_ALL": "C",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONUTF8": "0",
    "TZ": "Pacific/Chatham",
}


def test_another_process_with_another_hash_seed_and_locale():
    tables = [
        (name, players, 20_000 if DEEP else 40)
        for name in game_names()
        if DEEP or not is_variant(name)
        for counts in [player_counts(name)]
        for players in (counts if DEEP else [counts[len(name) % len(counts)]])
    ]
    done = subprocess.run(
        [sys.executable, "-m", "promises.fingerprint"],
        input=json.dumps(tables),
        env=os.environ | ELSEWHERE,
        cwd=ROOT / "tests",
        capture_output=True,
        encoding="ascii",
        errors="replace",
    )
    assert done.returncode == 0, done.stderr
    theirs = dict(zip(tables, json.loads(done.stdout), strict=True))
    assert theirs == {table: fingerprint(*table) for table in tables}


@pytest.mark.parametrize("name", game_names() if DEEP else ["4am"])
def test_thinking_for_longer_changes_no_shuffle(name):
    thinkers = make_bots("search:20", game(name), 1)
    movers = make_bots("random", game(name), 1)
    watched, unwatched = game(name).start(1), game(name).start(1)
    while not watched.is_over:
        thinkers[watched.to_move].choose(watched)
        move = movers[watched.to_move].choose(watched)
        watched.apply(move)
        unwatched.apply(move)
        assert watched.block == unwatched.block
    assert watched.history == unwatched.history
