"""Which sockets still exist. A node holds a lease, and its sockets count while that lasts."""

import asyncio
import itertools
import secrets
from contextlib import suppress

from yukon_server.errors import Refusal
from yukon_server.rooms import seating
from yukon_server.rooms.room import Room
from yukon_server.service.hall import Hall
from yukon_server.store import Store
from yukon_server.store.database import Unavailable

RENEW_SECONDS = 3


class Presence:
    def __init__(self, store: Store, hall: Hall) -> None:
        self._store, self._hall = store, hall
        self._node = secrets.token_hex(4)
        self._numbers = itertools.count(1)
        self._alive, self._known = {self._node}, {self._node}

    def new_connection(self) -> str:
        return f"{self._node}:{next(self._numbers)}"

    async def renew(self) -> None:
        self._alive = await self._store.schedule.renew_lease(self._node)
        self._known |= self._alive

    async def any_node_gone(self) -> bool:
        """Renews the lease, and says whether another's has lapsed since this was last asked."""
        await self.renew()
        gone, self._known = self._known - self._alive, set(self._alive)
        return bool(gone)

    async def end(self) -> None:
        await self._store.schedule.end_lease(self._node)

    def lost(self, room: Room) -> set[str]:
        """The room's connections on nodes that had no lease at the last renewal."""
        connections = (seat.connection for seat in room.seats.values() if seat.connection)
        return {c for c in connections if c.partition(":")[0] not in self._alive}

    async def clear_lost(self, room: Room) -> None:
        await self.renew()  # A node that is only new must not be taken for dead.
        if lost := self.lost(room):
            await self._hall.change(room.code, lambda room, now: seating.leave(room, now, lost))

    async def leave(self, code: str, connection: str) -> None:
        """Tries until Redis is back: while this node lives, no other will free the seat."""
        while True:
            with suppress(*Unavailable):
                with suppress(Refusal):
                    await self._hall.change(
                        code, lambda r, now: seating.leave(r, now, {connection})
                    )
                return
            await asyncio.sleep(1)
