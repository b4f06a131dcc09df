"""Playing batches on a Dask cluster.

Each task carries its compiled rules and depends on no other. Dask can therefore play it again
anywhere if its worker dies, which it could not do from data that had been scattered.
"""

from __future__ import annotations

import functools
import logging
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from typing import Any, Self

from ...grammar.base.diagnostics import Error, UsageError, missing_extra
from .jobs import Job, JobRunner, T
from .workers import WorkersLost

CONNECT_SECONDS = 10.0
PATIENCE_SECONDS = 120.0  # with no workers at all; a batch queue may take a while to give some
_POLL_SECONDS = 1.0
_STOP_SECONDS = 0.5

_KEPT_RUNNERS = 16


@functools.cache
def _version() -> str:
    return version("nightdsl")


@functools.lru_cache(maxsize=_KEPT_RUNNERS)
def _runner(playtest: str) -> JobRunner:
    """On a worker, each playtest has its own, so that stopping one leaves the others running."""
    return JobRunner()


def _stop(playtest: str) -> None:
    _runner(playtest).stop()


def _play(job: Job[T], wanted: str, playtest: str) -> T:
    if _version() != wanted:
        raise Error(f"It has nightdsl {_version()}, and this machine has {wanted}.")
    return _runner(playtest).run(job)


def _silence_dask() -> None:
    """It logs a traceback for each trouble that is put into words here, even after closing."""
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] == "distributed":
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)


class Cluster:
    def __init__(self, address: str, on_idle: Callable[[], None] = lambda: None) -> None:
        """`on_idle` is called whenever a wait for workers begins."""
        try:
            distributed = import_module("distributed")
        except ImportError:
            raise missing_extra("Dask", "cluster") from None
        try:
            # A client that is given nonsense hangs as it closes, or starts a cluster of its own.
            host, port = distributed.comm.get_address_host_port(address)
        except ValueError:
            host, port = "", 0
        if not host or not 0 < port < 1 << 16:
            raise UsageError(
                f"`{address}` is not a scheduler's address, such as `tcp://HOST:8786`."
            )
        is_secure = address.startswith(("tls:", "wss:"))
        if is_secure and not distributed.Security().tls_ca_file:
            raise Error(f"`{address}` needs certificates: set `distributed.comm.tls` for Dask.")
        _silence_dask()
        self._address = address
        self._on_idle = on_idle
        self._order = 0
        self._name = uuid.uuid4().hex
        try:
            self._client: Any = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
            self._threads = sum(self._client.nthreads().values())
        except Exception as error:  # What Dask raises depends on the scheme and its version.
            raise Error(f"No Dask scheduler answers at `{address}`. {error}".strip()) from error
        self._counted_at = time.monotonic()

    @property
    def width(self) -> int:
        return max(1, self._threads)

    def submit(self, job: Job[T]) -> Callable[[], T]:
        self._order += 1
        try:
            # Results are taken in order, so the earliest is the most urgent. Calling it impure
            # saves hashing the module, and keeps two clients from sharing or cancelling a task.
            future = self._client.submit(
                _play, job, _version(), self._name, pure=False, priority=-self._order
            )
        except Exception as error:
            raise self._lost() from error
        return functools.partial(self._result, future)

    def _result(self, future: Any) -> Any:
        idle_since = None
        while True:
            if time.monotonic() - self._counted_at >= _POLL_SECONDS:
                self._count_threads()
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                self._count_threads()
            except (CancelledError, OSError) as error:
                raise self._lost() from error
            except Exception as error:
                if self._client.status != "running":
                    raise self._lost() from error
                raise WorkersLost(
                    f"The cluster could not play a batch of games. {error}\n"
                    f"Its scheduler and workers all need nightdsl {_version()} installed."
                ) from error
            if self._threads:
                idle_since = None
            elif idle_since is None:
                idle_since = time.monotonic()
                self._on_idle()
            elif time.monotonic() - idle_since > PATIENCE_SECONDS:
                raise WorkersLost(
                    f"The cluster at `{self._address}` has had no workers for "
                    f"{PATIENCE_SECONDS:.0f} seconds."
                )

    def _count_threads(self) -> None:
        try:
            self._threads = sum(self._client.nthreads(callback_timeout=CONNECT_SECONDS).values())
        except Exception as error:
            raise self._lost() from error
        self._counted_at = time.monotonic()

    def _lost(self) -> WorkersLost:
        return WorkersLost(f"The Dask scheduler at `{self._address}` stopped answering.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Errors are ignored, so that the games are still reported if the scheduler has gone.
        with suppress(Exception):  # Dask cannot cancel a task that has begun, so it is told to end.
            self._client.run(_stop, self._name, on_error="ignore", callback_timeout=_STOP_SECONDS)
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)  # This also drops the tasks that wait.
