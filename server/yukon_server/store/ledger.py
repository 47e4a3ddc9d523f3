"""Storing actions, many in one write.

An action that comes to a quiet node is written at once. Those that follow close behind share the
next write, and so one script call, one round trip and one fsync.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import hiredis
from pydantic_core import to_json
from redis.asyncio.connection import AbstractConnection

from yukon_server import logs
from yukon_server.store.database import TIMEOUT_SECONDS, Database, Unavailable, script
from yukon_server.store.notices import Notices

Outcome = str | Exception
"""The racer's new row as JSON, the error of a write that may have happened, or one of these."""
NOT_RACING = "not_racing"
UNSEATED = "unseated"
"""The seat is no longer this connection's, or not as this connection left it."""

WINDOW_SECONDS = 0.002
"""The least time from one write to the next."""
MOST_IN_A_WRITE = 200
IDLE_SECONDS = 30
"""A connection that has rested this long is made anew, since Redis may have closed it."""


class Place(NamedTuple):
    """Whose action it is."""

    code: str
    player: str
    connection: str


class Entry(NamedTuple):
    race: str
    seq: int
    action: str
    home: int
    hidden: int
    score: int
    status: str
    grace_ms: int | Literal[False]
    """What this action leaves the others, if it ends its racer's race."""


class _Waiting(NamedTuple):
    room_key: str
    run_key: str
    action: tuple[str, str, Entry, bool]
    then: Callable[[Outcome], None]


class Ledger:
    def __init__(self, database: Database, notices: Notices) -> None:
        self._db, self._notices = database, notices
        self._lanes: dict[str, _Lane] = {}

    def append(self, place: Place, entry: Entry, then: Callable[[Outcome], None]) -> None:
        """A seat's actions are written in order. Each socket has only so many here at a time."""
        keys, (code, player, connection) = self._db.keys, place
        room_key = keys.room(code)
        if (address := self._db.address_of(room_key)) not in self._lanes:
            self._lanes[address] = _Lane(self._db, self._db.new_connection(room_key))
        run_key = keys.run(code, entry.race, player)
        action = player, connection, entry, room_key in self._notices.heard
        self._lanes[address].add(_Waiting(room_key, run_key, action, then))

    async def aclose(self) -> None:
        for lane in self._lanes.values():
            await lane.link.disconnect(nowait=True)


class _Lane:
    """The way to one Redis. Its connection is its own, as a pool costs more than the write."""

    def __init__(self, database: Database, link: AbstractConnection) -> None:
        self._db, self.link = database, link
        link.socket_timeout = None  # It would make a task for each write. `_drain` keeps the time.
        self._queue: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        self._written_at = 0.0

    def add(self, waiting: _Waiting) -> None:
        self._queue.append(waiting)
        self._writer = self._writer or asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._queue:
            rested = time.monotonic() - self._written_at
            if rested < WINDOW_SECONDS and len(self._queue) < MOST_IN_A_WRITE:
                await asyncio.sleep(WINDOW_SECONDS - rested)
            batch, self._queue = self._queue[:MOST_IN_A_WRITE], self._queue[MOST_IN_A_WRITE:]
            self._written_at = time.monotonic()
            try:
                if rested > IDLE_SECONDS:
                    await self.link.disconnect(nowait=True)
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    outcomes = await self._write(batch)
            except Exception as error:
                _tell((waiting, error) for waiting in batch)
                await self.link.disconnect(nowait=True)
                with suppress(*Unavailable):
                    await self._db.relearn_slots()
            else:
                _tell(outcomes)
        self._writer = None

    async def _write(self, batch: list[_Waiting]) -> list[tuple[_Waiting, Outcome]]:
        source, digest = script("append")
        if not self.link.is_connected:
            await self.link.send_command("SCRIPT", "LOAD", source)
            await self.link.read_response()
        # On a cluster a script may touch only one slot, so there each room gets a call of its own.
        calls: dict[str, list[_Waiting]] = defaultdict(list)
        for waiting in batch:
            calls[waiting.room_key if self._db.cluster else ""].append(waiting)
        commands = [_command(digest, call) for call in calls.values()]
        await self.link.send_packed_command(b"".join(commands), check_health=False)
        outcomes: list[tuple[_Waiting, Outcome]] = []
        for call in calls.values():
            outcomes += zip(call, await self.link.read_response(), strict=True)
        return outcomes


def _command(digest: str, call: list[_Waiting]) -> bytes:
    """Packed by hiredis alone, since redis-py would first look at each word in Python."""
    keys = [key for waiting in call for key in (waiting.room_key, waiting.run_key)]
    words: Any = "EVALSHA", digest, len(keys), *keys, to_json([waiting.action for waiting in call])
    return bytes(hiredis.pack_command(words))


def _tell(outcomes: Iterable[tuple[_Waiting, Outcome]]) -> None:
    for waiting, outcome in outcomes:
        try:
            waiting.then(outcome)
        except Exception as error:  # One socket's fault must not stop the lane.
            logs.trouble("fault", error, traceback=True)
