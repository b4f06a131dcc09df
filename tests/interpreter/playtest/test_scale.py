"""Threads, Ctrl-C, the progress bar and a real Dask cluster."""

import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from nightdsl.interpreter.bots import BotSpec
from nightdsl.interpreter.playtest import cluster, sampling
from nightdsl.interpreter.playtest.comparison import compare
from nightdsl.interpreter.playtest.lineups import Lineup
from nightdsl.interpreter.playtest.sampling import Sample, Session, Watcher
from nightdsl.interpreter.playtest.simulation import simulate
from nightdsl.interpreter.playtest.workers import Threads, WorkersLost
from support import NIGHTDSL, game, restore_signals


class After(Watcher):
    """Does something once some games have been played."""

    def __init__(self, games, act):
        self.left, self.act = games, act

    def advance(self, work, games):
        self.left -= games

    def holding(self, is_held):
        if not is_held and self.left <= 0 and self.act:
            act, self.act = self.act, None
            act()


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    "line",
    [
        "simulate dice.ngl --set breaks_at=16 --bots search:10",
        "compare dice.ngl breaks_at=16",
        "balance dice.ngl --set breaks_at=16",
        "sweep dice.ngl --vary breaks_at=15..16",
    ],
)
def test_any_number_of_jobs_gives_the_same(data, folder, line):
    results = []
    for jobs in (1, 3):
        found = data(*line.split(), "--games", 300, "--jobs", jobs, "--csv", "out.csv", code=1)
        results.append((found, (folder / "out.csv").read_bytes()))
    assert results[0] == results[1]


def test_batches_cover_every_seed_once(dice, monkeypatch, session):
    monkeypatch.setattr(sampling, "_RANDOM_GAMES", 2)
    seeds = []
    sample = Sample(
        dice(), Lineup.of([BotSpec()] * 2), 5, 1001, lambda rows: seeds.extend(rows[::7])
    )
    session.play([sample])
    assert seeds == list(range(5, 1006))
    assert {block.games for block in sample.blocks} == {7, 8}


def test_a_stopped_playtest_is_a_shorter_one(dice, played):
    with Threads(3) as workers:
        session = Session(workers, After(300, interrupt))
        result = compare(session, [dice(), dice(turns=4)], 5000, "random")
    assert isinstance(session.stopped, KeyboardInterrupt)
    assert result.base.games == result.variants[0].sample.games < 5000
    assert result.base.tally == played(dice(), result.base.games).tally


def test_a_stop_before_any_result_is_passed_on(dice, session):
    session.stopped = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        simulate(session, dice(), 10, "random")


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_ctrl_c_at_the_progress_bar(folder):
    import pexpect

    words = "simulate", "dice.ngl", "--games", "500000000", "--bots", "search:50", "--csv", "a.csv"
    child = pexpect.spawn(
        NIGHTDSL[0],
        [*NIGHTDSL[1:], *words],
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "100"},
        encoding="utf-8",
        timeout=60,
        preexec_fn=restore_signals,
    )
    try:
        child.expect(r"Played [\d,]+ games")
        child.sendintr()
        child.expect(r"Stopped after ([\d,]+) of 500,000,000 games")
        games = int(child.match[1].replace(",", ""))
        child.expect("Who wins")
        child.expect(pexpect.EOF)
    finally:
        child.close(force=True)
    assert child.exitstatus == 130
    assert len((folder / "a.csv").read_text().splitlines()) == games + 1


def endless_search():
    """One game of this would take hours."""
    midsummer = game("midsummer")
    return Sample(midsummer, Lineup.parse("search:100000", midsummer), 0, 4)


def interrupted(workers):
    """Play, with a Ctrl-C once the search is surely under way. It returns only if that stops it."""
    alarm = threading.Timer(3, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with workers:
            alarm.start()
            (session := Session(workers)).play([endless_search()])
        assert isinstance(session.stopped, KeyboardInterrupt)
    finally:
        alarm.cancel()
        signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_a_search_in_the_middle_of_a_game():
    threads = set(threading.enumerate())
    interrupted(Threads(1))
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)
        assert not thread.is_alive()


@pytest.fixture
def dask(tmp_path):
    """A scheduler and two workers on loopback, each a process, in a folder with no game in it."""
    distributed = pytest.importorskip("distributed")
    home, processes = tmp_path / "cluster", []
    home.mkdir()

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "at.json"]
        processes.append(subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--no-nanny", "--nthreads", "1", "--local-directory", ".")
        deadline = time.monotonic() + 90
        while "}" not in ((home / "at.json").read_text() if (home / "at.json").exists() else ""):
            assert time.monotonic() < deadline and processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads((home / "at.json").read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, *processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_one_worker_then_the_other_then_its_scheduler(
    dask, dice, cli, data, played, monkeypatch, brief_training
):
    address, scheduler, first, second = dask
    words = "simulate", "dice.ngl", "--set", "breaks_at=12", "--games", 40
    assert "needs certificates" in cli(*words, "--cluster", address.replace("tcp", "tls")).err
    interrupted(cluster.Cluster(address))  # Its workers must be free for what follows.
    assert data(*words, "--cluster", address, code=1) == data(*words, code=1)
    weighed = "balance", "dice.ngl", "--only", "throw", "--games", 12, "--bots", "expert:2"
    assert data(*weighed, "--cluster", address) == data(*weighed)

    def play(act):
        sample = Sample(dice(breaks_at=16), Lineup.parse("search:20", dice()), 0, 1280)
        with cluster.Cluster(address) as workers:
            session = Session(workers, After(300, act))
            session.play([sample])
        return sample, session.stopped

    sample, stopped = play(first.kill)
    alone = played(dice(breaks_at=16), 1280, "search:20")
    assert first.wait(5) != 0 and stopped is None
    assert (sample.tally, sample.blocks) == (alone.tally, alone.blocks)

    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.2)
    sample, stopped = play(second.kill)
    assert isinstance(stopped, WorkersLost) and "no workers" in str(stopped)
    assert 300 <= sample.games < 1280 and sample.blocks == alone.blocks[: len(sample.blocks)]

    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    workers = cluster.Cluster(address, on_idle=scheduler.kill)
    with workers, pytest.raises(WorkersLost, match="stopped answering"):
        simulate(Session(workers), dice(), 10, "random")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    result = cli(*words, "--cluster", address)
    assert result.code == 1 and result.err.startswith("error: No Dask scheduler answers")
