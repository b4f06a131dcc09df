"""The ASGI application: one page, and a WebSocket at the same address.

Any path is answered alike, so a proxy may put it under one, and need not take that off. Keys come
in the first message, and so are in no address that a proxy could log.
"""

from __future__ import annotations

import asyncio
import ipaddress
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request as PageRequest
from starlette.responses import HTMLResponse
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...grammar.base.diagnostics import Error
from . import limits
from .messages import Hello, Index, Json, Refusal, Request
from .visitors import Visitor

T = TypeVar("T")
Admit = Callable[[Hello], Awaitable[Visitor]]

_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_REFUSED = 1008  # the WebSocket status for a breach of policy
_USUAL_PORTS = {"http": ":80", "https": ":443"}

log = logging.getLogger(__name__)


class _Numbered(msgspec.Struct):
    id: Index


_HELLO, _NUMBERED = msgspec.json.Decoder(Hello), msgspec.json.Decoder(_Numbered)


def _decoded(text: str, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("bad-request", f"That request is not understood. {error}"[:300]) from None


def origin_of(url: str) -> str:
    """As a browser gives it."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_USUAL_PORTS.get(parts.scheme, ''))}"


def _is_own(origin: str, host: str, known: Collection[str]) -> bool:
    """A name must be known beforehand, since anyone can make theirs point at this machine."""
    with suppress(ValueError):
        parts = urlsplit(origin)
        if origin in known:
            return True
        if parts.hostname != "localhost":
            ipaddress.ip_address(parts.hostname or "")
        return parts.netloc == host
    return False


def application(page: str, admit: Admit, origins: Collection[str] = ()) -> Starlette:
    """`origins` may connect, beside pages that came from this machine's own numeric addresses."""
    connections = 0

    async def send_page(_: PageRequest) -> HTMLResponse:
        return HTMLResponse(page, headers=_HEADERS)

    async def connect(socket: WebSocket) -> None:
        nonlocal connections
        connections += 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                await _Connection(socket).run(admit, origins, connections)
        finally:
            connections -= 1

    return Starlette(
        routes=[Route("/{path:path}", send_page), WebSocketRoute("/{path:path}", connect)],
        middleware=[Middleware(GZipMiddleware, compresslevel=1)],
    )


def _refusal(error: Exception) -> Json:
    if isinstance(error, sqlite3.Error):
        log.error("The database cannot be used: %s", error)
        return {"name": "not-stored", "message": f"The server could not store that: {error}."}
    return {"name": error.name if isinstance(error, Refusal) else "mistake", "message": str(error)}


class _Connection:
    """Requests are answered one at a time. News is never queued, so a slow reader costs nothing."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._sending = asyncio.Lock()
        self._allowance, self._counted_at = float(limits.REQUESTS_AT_ONCE), time.monotonic()

    async def run(self, admit: Admit, origins: Collection[str], connections: int) -> None:
        try:
            # Hanging up with the hello unread resets the connection, which can lose the refusal.
            hello = await self._hello()
            self._check(origins, connections)
            visitor = await admit(hello)
            try:
                await self._send(visitor, {"id": hello.id, "answer": None})
                await self._converse(visitor)
            finally:
                visitor.leave()
        except (Error, sqlite3.Error) as error:
            await self._socket.send_text(msgspec.json.encode({"refusal": _refusal(error)}).decode())
            await self._socket.close(_REFUSED)

    def _check(self, origins: Collection[str], connections: int) -> None:
        """Only a browser sends an origin, and only a browser can be led here by another site."""
        origin, host = (self._socket.headers.get(name) for name in ("origin", "host"))
        if origin is not None and not _is_own(origin, host or "", origins):
            message = "This server does not know the address of this page. Its host can name the "
            raise Refusal("wrong-origin", message + "address with --url.")
        if connections > limits.CONNECTIONS:
            message = f"The server has {limits.CONNECTIONS:,} connections, which is its limit."
            raise Refusal("server-full", message)

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                return _decoded(await self._receive(), _HELLO)
        except TimeoutError:
            raise Refusal("too-slow", "No key came in time.") from None

    async def _converse(self, visitor: Visitor) -> None:
        tasks = [asyncio.create_task(each(visitor)) for each in (self._answer, self._tell)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await done.pop()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _tell(self, visitor: Visitor) -> None:
        while await visitor.has_news.wait():
            await self._send(visitor, {})

    async def _answer(self, visitor: Visitor) -> None:
        while True:
            text = await self._receive()
            reply: Json = {"id": _decoded(text, _NUMBERED).id}
            try:
                self._spend(1)
                request: Request = _decoded(text, visitor.requests)
                self._spend(request.weight - 1)
                reply["answer"] = await visitor.answer(request)
            except (Error, sqlite3.Error, OSError) as error:
                reply["refusal"] = _refusal(error)
            await self._send(visitor, reply)
            await asyncio.sleep(0)  # Requests that are waiting must not shut out other tables.

    def _spend(self, requests: float) -> None:
        """A token bucket."""
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.REQUESTS_A_SECOND
        self._allowance = min(limits.REQUESTS_AT_ONCE, self._allowance + earned)
        self._counted_at = now
        if requests > limits.REQUESTS_AT_ONCE:
            raise Refusal("too-large", "That asks about too many moves at once.")
        if requests > self._allowance:
            message = f"At most {limits.REQUESTS_A_SECOND} requests a second are answered."
            raise Refusal("too-fast", message)
        self._allowance -= requests

    async def _receive(self) -> str:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text") or ""

    async def _send(self, visitor: Visitor, message: Json) -> None:
        async with self._sending:
            if not message and not visitor.has_news.is_set():
                return  # It went with a reply.
            await visitor.flush()
            visitor.has_news.clear()
            if whole := message | visitor.news():
                await self._socket.send_text(msgspec.json.encode(whole).decode())
