"""Hearing of changes, through sharded pub/sub: one connection to each Redis that has any."""

import asyncio
import math
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from redis.asyncio.connection import AbstractConnection

from yukon_server import logs
from yukon_server.store.database import TIMEOUT_SECONDS, Database, Unavailable

Listener = Callable[[str], None]
"""Is given each message. An empty one means "read it again".

Pub/sub drops messages silently over a reconnect, so that is also sent after every subscribe.
"""

_PING_SECONDS = 2
_RETRY_SECONDS = 0.5


class Notices:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[str, list[Listener]] = {}
        self._subscribed: dict[str, AbstractConnection] = {}
        self.heard: set[str] = set()
        """The channels on which Redis has confirmed a subscription that still stands."""
        self._unsettled: set[str] = set()
        self._leaving: list[str] = []
        self._changed = asyncio.Event()

    def listen(self, channel: str, listener: Listener) -> None:
        if channel in self._subscribed:
            listener("")  # No subscribe will come to say so.
        self._listeners.setdefault(channel, []).append(listener)
        self._reconsider(channel)

    def forget(self, channel: str, listener: Listener) -> None:
        self._listeners[channel].remove(listener)
        if not self._listeners[channel]:
            del self._listeners[channel]
            self._reconsider(channel)

    async def run(self) -> None:
        while True:
            try:
                await self._stay_subscribed()
            except* Unavailable as errors:
                logs.trouble("subscriptions_lost", errors.exceptions[0])
            self.heard.clear()
            for channel in list(self._listeners):
                self._tell(channel, "")
            await asyncio.sleep(_RETRY_SECONDS)
            with suppress(*Unavailable):
                await self._database.relearn_slots()

    def _reconsider(self, channel: str) -> None:
        self._unsettled.add(channel)
        self._changed.set()

    def _tell(self, channel: str, message: str) -> None:
        for listener in self._listeners.get(channel, ()):
            listener(message)

    async def _stay_subscribed(self) -> None:
        """Until anything fails. Then every connection is dropped, and all begins again."""
        self._subscribed, self._leaving, self._unsettled = {}, [], set(self._listeners)
        links: dict[str, AbstractConnection] = {}
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
            while True:
                self._changed.clear()
                while self._unsettled:
                    channel = self._unsettled.pop()
                    if channel in self._listeners and channel not in self._subscribed:
                        if (address := self._database.address_of(channel)) not in links:
                            link = links[address] = self._database.new_connection(channel)
                            stack.push_async_callback(link.disconnect, nowait=True)
                            await link.connect()  # type: ignore[no-untyped-call]
                            pong = asyncio.Event()
                            tasks.create_task(self._read(link, pong))
                            tasks.create_task(_ping(link, pong))
                        self._subscribed[channel] = links[address]
                        await links[address].send_command("SSUBSCRIBE", channel)
                    elif channel not in self._listeners and channel in self._subscribed:
                        self._leaving.append(channel)
                        self.heard.discard(channel)
                        await self._subscribed.pop(channel).send_command("SUNSUBSCRIBE", channel)
                await self._changed.wait()

    async def _read(self, link: AbstractConnection, pong: asyncio.Event) -> None:
        while True:
            match await link.read_response(timeout=math.inf):
                case ["smessage", channel, message]:
                    self._tell(channel, message)
                case ["ssubscribe", channel, _]:
                    if channel not in self._leaving:
                        self.heard.add(channel)
                    self._tell(channel, "")
                case ["sunsubscribe", channel, _]:
                    if channel not in self._leaving:
                        raise ConnectionResetError("A slot has moved to another Redis.")
                    self._leaving.remove(channel)
                case _:
                    pong.set()


async def _ping(link: AbstractConnection, pong: asyncio.Event) -> None:
    while True:
        await asyncio.sleep(_PING_SECONDS)
        pong.clear()
        await link.send_command("PING")
        await asyncio.wait_for(pong.wait(), TIMEOUT_SECONDS)
