"""One designer's workbench: the game that is open, its last good rules, and all that follows."""

from __future__ import annotations

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from watchfiles import awatch

from ...grammar.base.diagnostics import Error
from ..server.background import loading, streamed
from ..server.editions import Edition
from ..server.messages import Json
from ..server.visitors import Visitor
from . import trials
from .desk import Desk, carried_over
from .jobs import Job
from .messages import JobKind, PlaytestBots
from .project import Project, folders_to_watch, is_watched, problems

_QUIET_MILLISECONDS = 40  # A save is over when no file has changed for so long.
_LOOK_ROUND_MILLISECONDS = 500
_BREATH_SECONDS = 0.5  # The table is drawn before the trials start.

log = logging.getLogger(__name__)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.designers: list[Visitor] = []
        self.project: Project | None = None
        self.desk: Desk | None = None  # as soon as there have been good rules
        self.form: Json = {}
        self.mistakes: list[str] = []
        self.is_loading = False
        self.pinned: trials.Version | None = None
        self.pinned_at = 0.0
        self.bots: PlaytestBots = "search:100"
        self.found: dict[str, Json] = {"checks": {}, "playtest": {}}
        self.jobs: dict[JobKind, Job] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._loading = asyncio.Lock()

    def changed(self) -> None:
        for designer in self.designers:
            designer.wake()

    async def open(self, project: Project) -> None:
        async with self._loading:
            for task in self._tasks.values():
                task.cancel()
            for kind in self.jobs.keys() - {"invite"}:  # Guests may be playing.
                self.stop(kind)
            if self.desk:
                self.desk.close()
            self.project, self.folder, self.mistakes = project, project.folder, []
            self.desk = self.pinned = None
            self.found = {"checks": {}, "playtest": {}}
        await self.reload()
        self._tasks["watch"] = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        is_polling = None
        while True:
            try:
                await self._watch_folders(is_polling)
            except Exception:  # The system has no more watches, or a file's name is not text.
                is_polling = True
            await asyncio.sleep(_QUIET_MILLISECONDS / 1000)

    async def _watch_folders(self, is_polling: bool | None) -> None:
        """Until there are others to watch. It first reads the files, for a save just before."""
        folders, is_first = self._folders(), True
        if not folders:  # The game's folder has been moved away.
            await asyncio.sleep(_LOOK_ROUND_MILLISECONDS / 1000)
            return
        async for changes in awatch(
            *folders,
            watch_filter=lambda _, path: is_watched(path),
            recursive=False,
            step=_QUIET_MILLISECONDS,
            rust_timeout=_LOOK_ROUND_MILLISECONDS,
            yield_on_timeout=True,
            force_polling=is_polling,
        ):
            if changes or is_first:
                await self.reload()
            is_first = False
            if self._folders() != folders:
                return

    def _folders(self) -> set[Path]:
        assert self.project is not None
        return folders_to_watch(self.project, self.desk.match.edition.game if self.desk else None)

    async def reload(self) -> None:
        """If the rules have mistakes, the last good ones stay."""
        async with self._loading:
            assert self.project is not None
            self.is_loading = True
            self.changed()
            try:
                edition, form = await loading(self.project.build)
                if self.desk is None or edition.id != self.desk.match.edition.id:
                    await self._adopt(edition)
                self.form, self.mistakes = form, []
            except Error as error:
                self.mistakes = problems(error)
            except Exception as error:  # The page must never say that old rules are up to date.
                log.exception("The rules could not be read.")
                self.mistakes = [
                    f"error: This is a bug in nightdsl, and no mistake of yours: {error!r}"
                ]
            finally:
                self.is_loading = False
                self.changed()

    async def _adopt(self, edition: Edition) -> None:
        if self.desk is None:
            match, _ = await carried_over(edition, None)
            self.desk = Desk(match, self.changed)
        else:
            async with self.desk.lock:
                self.desk.take_over(*await carried_over(edition, self.desk.record))
        for job in self.jobs.values():
            job.update(isStale=True)
        self._begin("checks", partial(trials.check, trials.Version.of(edition.game)))
        self._tasks["tidy"] = asyncio.create_task(self._tidy(edition))
        if self.pinned is None:
            self.pin()
        else:
            self.playtest()

    async def _tidy(self, edition: Edition) -> None:
        await asyncio.sleep(_BREATH_SECONDS / 2)
        gc.collect()  # The old rules refer to themselves, and so wait for this.
        if self.desk and self.desk.match.edition is edition:
            await loading(edition.compile)

    def pin(self) -> None:
        assert self.desk is not None
        self.pinned, self.pinned_at = trials.Version.of(self.desk.match.edition.game), time.time()
        self.playtest()

    def playtest(self) -> None:
        assert self.project and self.desk and self.pinned
        game = self.desk.match.edition.game
        versions = list(dict.fromkeys([self.pinned, trials.Version.of(game)]))
        work = partial(trials.playtest, self.project.name, versions, game.players, self.bots)
        self._begin("playtest", work, isComparison=len(versions) > 1)

    def _begin(self, name: str, work: Callable[[trials.Send], None], **facts: object) -> None:
        """In place of the last of that name, which is stopped, and whose findings go."""

        def hear(found: Json) -> None:
            self.found[name] = {**self.found[name], **found}
            self.changed()

        async def run() -> None:
            await asyncio.sleep(_BREATH_SECONDS)
            hear({"status": "done" if await streamed(work, hear) else "failed"})

        if name in self._tasks:
            self._tasks[name].cancel()
        self.found[name] = {"status": "running", **facts}
        self._tasks[name] = asyncio.create_task(run())
        self.changed()

    def start(self, kind: JobKind) -> None:
        assert self.project and self.desk
        self.stop(kind)
        self.jobs[kind] = Job(kind, self.project, len(self.desk.bots), self.changed)
        self.changed()

    def stop(self, kind: JobKind) -> None:
        if job := self.jobs.pop(kind, None):
            job.stop()
            self.changed()
