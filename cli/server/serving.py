"""Listening on a port, and running an application there until Ctrl-C."""

from __future__ import annotations

import asyncio
import errno
import gc
import ipaddress
import logging
import multiprocessing
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from ...grammar.base.diagnostics import Error, UsageError
from ...grammar.base.words import printable
from ..text import output
from . import limits

LOOPBACK = "127.0.0.1"
_ELSEWHERE = ("192.0.2.1", 9)  # It is reserved for documentation, and so is nobody's.


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Error(f"Port {port} is in use. --port names another.") from None
        reason = str(error.strerror).partition(" (")[0]
        raise Error(f"Cannot listen on port {port} of `{host}`. {reason}.") from None
    except TypeError:
        raise UsageError(f"`{printable(host)}` cannot be a computer's name.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def is_local(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def address_of(listener: socket.socket, host: str) -> str:
    """If it listens on every network, this is its address on the usual one."""
    bound, port, *_ = listener.getsockname()
    if ipaddress.ip_address(bound).is_unspecified:
        host = LOOPBACK
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)  # This sends nothing. It only has a route chosen.
            host = probe.getsockname()[0]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def server_for(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It would take more memory than the tables do.
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


def run(
    app: Starlette, listener: socket.socket, begin: Callable[[], Awaitable[None]] | None = None
) -> None:
    """`begin` runs as the server starts."""

    async def serve() -> None:
        await asyncio.gather(*([begin()] if begin else []), server_for(app).serve([listener]))

    logging.basicConfig(level=logging.ERROR, format="error: %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _allow_many_files()
    sys.setswitchinterval(0.001)  # A thread that is loading gives way to the event loop sooner.
    gc.freeze()  # Every table waits for a collection, so they are kept short.
    gc.set_threshold(5000, 4, 100)
    with suppress(KeyboardInterrupt):
        asyncio.run(serve())
    for child in multiprocessing.active_children():
        child.kill()  # Or a bot in training would be waited for.
    output.tell("Stopped.")


def _allow_many_files() -> None:
    """Each connection is one, and the usual allowance is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.CONNECTIONS
        if most != resource.RLIM_INFINITY:
            wanted = min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
