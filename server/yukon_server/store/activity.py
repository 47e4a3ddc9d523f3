"""What the home page and the leaderboard page show beside the boards."""

from collections.abc import Callable

from yukon_server.rooms.boards import Time
from yukon_server.store.database import Database
from yukon_shared import Variant
from yukon_shared.protocol.messages import ListedRoom

LISTING_MS = 30_000
"""A node renews the listings of its rooms, so those of a dead node lapse."""
RELIST_MS = LISTING_MS // 3
WINS_KEPT = 20


class Activity:
    def __init__(self, database: Database) -> None:
        self._redis, self._keys = database.redis, database.keys

    async def list_room(self, room: ListedRoom, now: int) -> None:
        listing = f"{now + LISTING_MS} {room.model_dump_json()}"
        await self._redis.hset(self._keys.listed, room.code, listing)
        await self._redis.spublish(self._keys.listed, "")

    async def unlist_room(self, code: str) -> None:
        await self._redis.hdel(self._keys.listed, code)
        await self._redis.spublish(self._keys.listed, "")

    async def rooms(self, now: int) -> list[ListedRoom]:
        rooms = []
        for code, listing in (await self._redis.hgetall(self._keys.listed)).items():
            until, room = listing.split(" ", 1)
            if int(until) > now:
                rooms.append(ListedRoom.model_validate_json(room))
            else:
                await self.unlist_room(code)
        return rooms

    async def add_win(self, variant: Variant, win: Time) -> None:
        await self._redis.zadd(self._keys.wins, {_entry(variant, win): win.at})
        await self._redis.zremrangebyrank(self._keys.wins, 0, -WINS_KEPT - 1)
        await self._redis.spublish(self._keys.wins, "")

    async def wins(self) -> list[tuple[Variant, Time]]:
        """Newest first."""
        entries = map(str.split, await self._redis.zrevrange(self._keys.wins, 0, -1))
        return [(Variant(v), Time(int(ms), int(at), p, race)) for v, ms, at, p, race in entries]

    async def drop_wins(self, which: Callable[[Time], bool]) -> None:
        for variant, win in await self.wins():
            if which(win):
                await self._redis.zrem(self._keys.wins, _entry(variant, win))
                await self._redis.spublish(self._keys.wins, "")


def _entry(variant: Variant, win: Time) -> str:
    return " ".join(map(str, (variant, *win)))
