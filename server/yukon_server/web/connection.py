"""A WebSocket whose sending never waits."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

Shortcut = Callable[[str], bool]
"""Is offered a message as it arrives, and says whether it has dealt with it."""

CLOSE_SECONDS = 1


@lru_cache(maxsize=1)
def text_frame(message: bytes) -> bytes:
    """A text frame (RFC 6455, 5.2). A server's are not masked, so a broadcast needs just one."""
    if (size := len(message)) < 126:
        return b"\x81" + size.to_bytes() + message
    if size < 2**16:
        return b"\x81\x7e" + size.to_bytes(2) + message
    return b"\x81\x7f" + size.to_bytes(8) + message


class Inbox(asyncio.Queue[Any]):
    """uvicorn's queue of a socket's events, with a way past it while its reader waits."""

    shortcut: Shortcut | None = None

    def put_nowait(self, event: Any) -> None:
        if not (self.shortcut and "text" in event and self.shortcut(event["text"])):
            self.shortcut = None  # Nothing may overtake this event.
            super().put_nowait(event)


class Connection:
    """An accepted WebSocket. Its queue is the transport's buffer, so it needs no writer task."""

    def __init__(self, socket: WebSocket) -> None:
        self._transport: asyncio.Transport = socket.scope["state"]["transport"]
        self._inbox: Inbox = socket.scope["state"]["inbox"]
        self._socket = socket
        self._closing: asyncio.Task[None] | None = None

    @property
    def behind(self) -> bool:
        return self._transport.get_write_buffer_size() > 0

    @property
    def lost(self) -> bool:
        return self._transport.is_closing()

    async def receive(self, shortcut: Shortcut | None = None) -> str | bytes | None:
        """The next message that `shortcut` leaves. None once either side has closed."""
        if self._closing:
            return None
        self._inbox.shortcut = shortcut if self._inbox.empty() else None
        event = await self._socket.receive()
        if self._closing or event["type"] != "websocket.receive":
            return None
        return event.get("text") or event.get("bytes") or ""

    def send(self, message: bytes) -> None:
        if not self._closing and not self._transport.is_closing():
            self._transport.write(text_frame(message))

    def close(self, code: int, reason: str = "") -> None:
        self._inbox.shortcut = None
        self._closing = self._closing or asyncio.create_task(self._close(code, reason))

    async def closed(self) -> None:
        self.close(1000)
        if self._closing:
            await self._closing

    async def _close(self, code: int, reason: str) -> None:
        asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)
        if not self.lost:
            with suppress(WebSocketDisconnect):
                await self._socket.close(code, reason.encode()[:120].decode(errors="ignore"))
