"""Storing actions, many in one write.

An action that comes to a quiet node is written at once. Those that follow close behind share the
next write, and so one script call, one round trip and one fsync.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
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

WINDOW_SECONDS = 0.004
"""The time from one write to the next, unless enough actions are there sooner."""
ENOUGH_FOR_A_WRITE = 6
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
        """Each Redis gets its actions in order. A socket has only so many here at a time."""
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
        self._due = asyncio.Event()

    def add(self, waiting: _Waiting) -> None:
        self._queue.append(waiting)
        if len(self._queue) == ENOUGH_FOR_A_WRITE:
            self._due.set()
        self._writer = self._writer or asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._queue:
            rested = time.monotonic() - self._written_at
            if rested < WINDOW_SECONDS and len(self._queue) < ENOUGH_FOR_A_WRITE:
                await self._gather(WINDOW_SECONDS - rested)
            self._written_at, calls = time.monotonic(), self._next_calls()
            try:
                if rested > IDLE_SECONDS:
                    await self.link.disconnect(nowait=True)
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._write(calls)
            except Exception as error:
                # The queue fails too, or behind a silent Redis it would time out write by write.
                failed, self._queue = [*chain(*calls), *self._queue], []
                _tell(failed, [error] * len(failed))
                await self.link.disconnect(nowait=True)
                with suppress(*Unavailable):
                    await self._db.relearn_slots()
        self._writer = None

    async def _gather(self, seconds: float) -> None:
        self._due.clear()
        timer = asyncio.get_running_loop().call_later(seconds, self._due.set)
        await self._due.wait()
        timer.cancel()

    def _next_calls(self) -> list[list[_Waiting]]:
        """On a cluster a script may touch only one slot, so there each room gets its own call."""
        batch, self._queue = self._queue[:MOST_IN_A_WRITE], self._queue[MOST_IN_A_WRITE:]
        if not self._db.cluster:
            return [batch]
        calls: dict[str, list[_Waiting]] = defaultdict(list)
        for waiting in batch:
            calls[waiting.room_key].append(waiting)
        return list(calls.values())

    async def _write(self, calls: list[list[_Waiting]]) -> None:
        """Takes each call off the list as it is answered."""
        source, digest = script("append")
        if not self.link.is_connected:
            await self.link.send_command("SCRIPT", "LOAD", source)
            await self.link.read_response()
        commands = b"".join(_command(digest, call) for call in calls)
        await self.link.send_packed_command(commands, check_health=False)
        while calls:
            outcomes = await self.link.read_response()
            _tell(calls.pop(0), outcomes)


def _command(digest: str, call: list[_Waiting]) -> bytes:
    """Packed by hiredis alone, since redis-py would first look at each word in Python."""
    keys = [key for waiting in call for key in (waiting.room_key, waiting.run_key)]
    words: Any = "EVALSHA", digest, len(keys), *keys, to_json([waiting.action for waiting in call])
    return bytes(hiredis.pack_command(words))


def _tell(call: list[_Waiting], outcomes: Sequence[Outcome]) -> None:
    for waiting, outcome in zip(call, outcomes, strict=True):
        try:
            waiting.then(outcome)
        except Exception as error:  # One socket's fault must not stop the lane.
            logs.trouble("fault", error, traceback=True)
