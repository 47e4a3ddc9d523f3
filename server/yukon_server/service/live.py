"""Leaderboards and activity, pushed: read once a change on each node, and encoded once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from yukon_server.rooms import boards
from yukon_server.service.archive import Archive, BoardQuery
from yukon_server.service.background import Background, report, wait_for
from yukon_server.service.socket import REDIS_DOWN, SOCKETS_A_TURN, Socket, encode
from yukon_server.settings import Settings
from yukon_server.store import Store
from yukon_server.store.activity import RELIST_MS
from yukon_shared.model import Model
from yukon_shared.protocol.fields import CloseCode

PAUSE_SECONDS = 0.2
READS_A_SECOND = 100
"""Of all feeds together. Each page of a board is a feed, so there can be many."""


class Reading(NamedTuple):
    message: Model
    channels: set[str]
    """Where a change to it is announced."""
    good_for_ms: int


class _Feed:
    def __init__(self) -> None:
        self.sockets: set[Socket] = set()
        self.frame = b""
        self.stale = asyncio.Event()

    def hear(self, _: str) -> None:
        self.stale.set()


class Live:
    def __init__(
        self, store: Store, archive: Archive, background: Background, settings: Settings
    ) -> None:
        self._store, self._archive, self._background = store, archive, background
        self._zone = settings.zone
        self._feeds: dict[Hashable, _Feed] = {}

    @contextmanager
    def leaderboard(self, socket: Socket, query: BoardQuery) -> Iterator[None]:
        async def read(now: int) -> Reading:
            keys = self._store.keys
            channels = {keys.board(self._archive.board_id(query, now)), keys.names}
            until_midnight = boards.next_midnight(now, self._zone) - now
            return Reading(await self._archive.leaderboard(query, now), channels, until_midnight)

        self._archive.board_id(query, 0)  # Refuses an unknown board.
        yield from self._follow(socket, query, read)

    @contextmanager
    def activity(self, socket: Socket) -> Iterator[None]:
        async def read(now: int) -> Reading:
            keys = self._store.keys
            channels = {keys.listed, keys.wins, keys.names}
            return Reading(await self._archive.activity(now), channels, RELIST_MS)

        yield from self._follow(socket, "activity", read)

    def _follow(
        self, socket: Socket, name: Hashable, read: Callable[[int], Awaitable[Reading]]
    ) -> Iterator[None]:
        if not (feed := self._feeds.get(name)):
            feed = self._feeds[name] = _Feed()
            self._background.spawn(self._run(name, feed, read))
        feed.sockets.add(socket)
        if feed.frame:
            socket.send(feed.frame)
        try:
            yield
        finally:
            feed.sockets.discard(socket)
            if not feed.sockets:
                feed.stale.set()

    async def _run(
        self, name: Hashable, feed: _Feed, read: Callable[[int], Awaitable[Reading]]
    ) -> None:
        notices, channels = self._store.notices, set[str]()
        try:
            while feed.sockets:
                feed.stale.clear()
                reading = await read(await self._store.now())
                for channel in reading.channels - channels:
                    notices.listen(channel, feed.hear)
                for channel in channels - reading.channels:
                    notices.forget(channel, feed.hear)
                channels = reading.channels
                if (frame := encode(reading.message)) != feed.frame:
                    feed.frame = frame
                    for sent, socket in enumerate(list(feed.sockets), 1):
                        socket.send(frame)
                        if sent % SOCKETS_A_TURN == 0:
                            await asyncio.sleep(0)
                await asyncio.sleep(max(PAUSE_SECONDS, len(self._feeds) / READS_A_SECOND))
                await wait_for(feed.stale, reading.good_for_ms / 1000)
        except Exception as error:
            report(error)
            for socket in feed.sockets:
                socket.close(CloseCode.TRY_AGAIN, REDIS_DOWN)
        finally:
            del self._feeds[name]
            for channel in channels:
                notices.forget(channel, feed.hear)
