"""The commands that are buttons. Each is run just as it would be from a terminal."""

from __future__ import annotations

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

from ...grammar.base.diagnostics import UsageError
from ..server.messages import Json
from .messages import JobKind
from .project import Project

_PRODUCTS = {"balance": "-balance.html", "print": ".pdf", "export": ".html"}


@asynccontextmanager
async def _running(words: Sequence[str]) -> AsyncIterator[asyncio.subprocess.Process]:
    # With -P, a Python file in the game's folder cannot stand in for one of ours.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "nightdsl.cli", *words),
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", "NO_COLOR": "1"},
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def create(folder: Path, source: str, name: str) -> Path:
    """`nightdsl new`, under a name that no file has."""
    stem = Path(name).stem if source == "from" else f"my-{name if source == 'copy' else 'game'}"
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.ngl" for n in range(1, sys.maxsize))
    path = next(each for each in paths if not os.path.lexists(each))
    value = os.fspath(folder / name) if source == "from" else name
    async with _running(["new", f"--{source}={value}", "--", os.fspath(path)]) as process:
        _, said = await process.communicate()
    if process.returncode:
        raise UsageError(said.decode())
    return path


class Job:
    def __init__(
        self, kind: JobKind, project: Project, players: int, on_change: Callable[[], None]
    ) -> None:
        self.state: Json = {"status": "running", "said": "", "isStale": False}
        self.product = b""
        self._on_change = on_change
        self._task = asyncio.create_task(self._run(kind, project, players))

    def stop(self) -> None:
        self._task.cancel()

    def update(self, **changes: object) -> None:
        self.state = {**self.state, **changes}
        self._on_change()

    async def _run(self, kind: JobKind, project: Project, players: int) -> None:
        with TemporaryDirectory() as folder:
            product = Path(folder, project.stem + _PRODUCTS.get(kind, ""))
            settings = [f"--set={name}={value}" for name, value in project.options.items()]
            counted = [*settings, f"--players={players}"]
            database = project.folder / f"{project.stem}-tables.sqlite"
            words = {
                "balance": ["balance", *counted, "--json", f"--report={product}"],
                "print": ["print", *counted, f"--output={product}"],
                "export": ["export", *settings, f"--output={product}"],
                "invite": ["serve", "--host=0.0.0.0", f"--database={database}"],
            }[kind]
            async with _running([*words, "--", project.name]) as process:
                assert process.stdout and process.stderr
                printed, _ = await asyncio.gather(
                    self._read(process.stdout, kind), self._follow(process.stderr, folder)
                )
                await process.wait()
            if not product.is_file():
                self.update(status="failed", link=None)
                return
            self.product = product.read_bytes()
        findings = json.loads(printed)["findings"] if kind == "balance" else []
        self.update(status="done", file=product.name, findings=findings)

    async def _read(self, stream: asyncio.StreamReader, kind: JobKind) -> bytes:
        if kind == "invite":
            self.update(link=(await stream.readline()).decode().strip())
        return await stream.read()

    async def _follow(self, stream: asyncio.StreamReader, folder: str) -> None:
        async for line in stream:
            self.update(said=self.state["said"] + line.decode().replace(folder + os.sep, ""))
