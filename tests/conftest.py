"""Fixtures for every test. Helpers that are imported by name are in support.py."""

import io
import os
import random
import sys

import pytest
from hypothesis import HealthCheck, settings
from nightdsl.cli.server import background
from support import Result, TextGolden

# The same examples on every run and every machine, however slow it is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys, monkeypatch):
    """`cli("run", "midsummer", stdin="")` runs a command in this process, and gives a `Result`."""
    from nightdsl.cli.app import main

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def experts(tmp_path_factory, monkeypatch):
    """The folder in which trained experts are kept. It is never the user's own."""
    folder = tmp_path_factory.getbasetemp() / "cache" / "experts"
    monkeypatch.setattr("nightdsl.interpreter.bots.training.cache._folder", lambda: folder)
    return folder


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """A game that is given no seed, as at a served table, is the same in every run of a test."""
    dice = random.Random(1)
    monkeypatch.setattr("secrets.randbelow", dice.randrange)
    monkeypatch.setattr("nightdsl.interpreter.api.game.fresh_seed", lambda: dice.randrange(10**6))


@pytest.fixture(autouse=True, scope="session")
def no_giving_way():
    """Other tests keep every core busy, so a process that gave way would never get a turn."""
    background.GIVES_WAY = False


@pytest.fixture
def brief_training(monkeypatch):
    """The usual length of training is a moment."""
    from nightdsl.interpreter.bots.training import practice, trials

    monkeypatch.setattr(practice, "WORK", practice.WORK // 500)
    monkeypatch.setattr(trials, "FUEL", trials.FUEL // 500)


@pytest.fixture
def golden(snapshot):
    """`assert text == golden` compares with a file in __snapshots__/ beside the test."""
    return snapshot.use_extension(TextGolden)


def _forbid_skip(report):
    if report.skipped and os.environ.get("NIGHTDSL_NO_SKIPS") == "1":
        reason = report.__dict__.pop("wasxfail", None) or report.longrepr
        report.outcome = "failed"
        report.longrepr = f"Skipped, which NIGHTDSL_NO_SKIPS=1 forbids: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
