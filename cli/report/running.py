"""What happens round every playtest: checks before it, progress during it, and output after."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import typer

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import counted
from ...interpreter.api.files import write_atomically
from ...interpreter.api.progress import training_watcher
from ...interpreter.bots.custom import is_custom
from ...interpreter.playtest.lineups import BotFailure
from ...interpreter.playtest.sampling import Session, Watcher
from ...interpreter.playtest.workers import Threads, Workers
from ..arguments.targets import check_target
from ..text import output
from ..text.training import TrainingBar
from .csv_writer import starts_as_sheet
from .flags import PlaytestFlags
from .parts import Origin
from .studies import Study
from .terminal import show_document

if TYPE_CHECKING:
    from rich.progress import Progress

_REPORT_MARK = b'<meta name="generator" content="nightdsl report">'


def check_outputs(flags: PlaytestFlags) -> None:
    """Check the output files before playing, so that a wrong name does not waste a long run."""
    csv, report = flags.csv, flags.report
    if csv:
        check_target(csv, "a playtest's figures", starts_as_sheet)
    if report:
        check_target(report, "a playtest's report", lambda start: _REPORT_MARK in start)
    for flag, path, suffix in (("--csv", csv, ".csv"), ("--report", report, ".html")):
        if path and path.suffix.lower() in (".ngl", ".py"):
            raise UsageError(
                f"{flag} takes the file to write, such as `{path.with_suffix(suffix)}`."
            )
    if csv and report and csv.resolve() == report.resolve():
        raise UsageError("--csv and --report need a file each.")


def write_outputs(study: Study, flags: PlaytestFlags) -> None:
    if flags.csv:
        write_atomically(flags.csv, study.sheet())
    if flags.report:
        from .page import page

        write_atomically(flags.report, page(study.document))


def deliver(study: Study, flags: PlaytestFlags) -> None:
    try:
        write_outputs(study, flags)  # first, in case the output goes to a pipe that closes
    finally:
        if flags.json:
            output.show_json(study.data())
        else:
            show_document(study.document)
    for path in filter(None, (flags.csv, flags.report)):
        output.tell(f"Wrote {path}")


class _Progress(Watcher):
    """Moves the progress bar, and puts off Ctrl-C for as long as the session is `holding` it."""

    def __init__(self, bar: Progress | None) -> None:
        self._bar = bar
        self._task = bar.add_task("Getting ready", total=None) if bar else None
        self._work = self._games = 0
        self._is_held = self._is_due = False

    def expect(self, work: int) -> None:
        self._work += work
        if self._bar and self._task is not None:
            self._bar.update(self._task, total=self._work)

    def advance(self, work: int, games: int) -> None:
        self._games += games
        if self._bar and self._task is not None:
            words = f"Played {counted(self._games, 'game')} in all"
            self._bar.update(self._task, advance=work, description=words)

    def holding(self, is_held: bool) -> None:
        self._is_held = is_held
        if self._is_due and not is_held:
            self._is_due = False
            raise KeyboardInterrupt

    def interrupt(self, *_: object) -> None:
        self._is_due = self._is_held
        if not self._is_held:
            raise KeyboardInterrupt


def _bar() -> Progress:
    from rich import progress

    return progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("Ctrl-C reports what has finished", style="dim"),
        console=output.console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )


@contextmanager
def playing(flags: PlaytestFlags, origin: Origin) -> Iterator[Session]:
    jobs, cluster = flags.jobs, flags.cluster
    if cluster is not None and jobs is not None:
        raise UsageError("--jobs is for this machine. With --cluster, all its workers are used.")
    if cluster is not None and is_custom(flags.bots or ""):
        raise UsageError("A bot in a Python file plays only on this machine, without --cluster.")
    try:
        with ExitStack() as stack:
            bar = stack.enter_context(_bar()) if sys.stderr.isatty() else None
            watcher = _Progress(bar)
            stack.callback(training_watcher.reset, training_watcher.set(TrainingBar(bar)))
            workers: Workers
            if cluster is None:
                workers = stack.enter_context(Threads(jobs))
            else:
                from ...interpreter.playtest.cluster import Cluster

                workers = stack.enter_context(Cluster(cluster, _tell_idle))
            is_main = threading.current_thread() is threading.main_thread()
            if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, watcher.interrupt)
                stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
            yield Session(workers, watcher)
    except BotFailure as failure:
        output.show_error(failure)
        output.tell(f"To see it again: {origin.run(failure.game, failure.lineup, failure.seed)}")
        raise typer.Exit(1) from None


def _tell_idle() -> None:
    output.tell("The cluster has no workers. Waiting for some.")


def finish(study: Study) -> None:
    """Once all is reported, end as the playtest did."""
    if study.session.stopped is not None:
        raise study.session.stopped
    if any(sample.failed for sample in study.samples):
        raise typer.Exit(1)
