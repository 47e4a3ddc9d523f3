"""What is kept about a player: a name, and where to find their races and rooms."""

from collections.abc import Sequence

from yukon_server.store.database import Database
from yukon_shared.protocol.messages import Result

ROOMS_REMEMBERED_SECONDS = 365 * 86_400


class Players:
    def __init__(self, database: Database) -> None:
        self._db, self._redis, self._keys = database, database.redis, database.keys

    async def note_race(self, result: Result) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for row in result.rows:
            if row.erased:
                continue
            pipeline.zadd(self._keys.races_of(row.player), {result.race: result.ends_at})
            if row.kind == "person":
                pipeline.hsetnx(self._keys.names, row.player, row.name)
        await pipeline.execute()

    async def forget_race(self, result: Result) -> None:
        for row in result.rows:
            await self._redis.zrem(self._keys.races_of(row.player), result.race)

    async def note_room(self, player: str, code: str) -> None:
        key = self._keys.rooms_of(player)
        pipeline = self._redis.pipeline(transaction=False)
        await pipeline.sadd(key, code).expire(key, ROOMS_REMEMBERED_SECONDS).execute()

    async def rename(self, player: str, name: str) -> None:
        await self._db.run("rename", [self._keys.names], player, name)

    async def names(self, players: Sequence[str]) -> list[str]:
        """Empty for a player who is not known."""
        found = await self._redis.hmget(self._keys.names, players) if players else []
        return [name or "" for name in found]

    async def races(self, player: str, most: int = 0) -> list[str]:
        """Newest first, and all of them by default."""
        return list(await self._redis.zrevrange(self._keys.races_of(player), 0, most - 1))

    async def rooms(self, player: str) -> set[str]:
        return set(await self._redis.smembers(self._keys.rooms_of(player)))

    async def is_known(self, player: str) -> bool:
        """Whether anything is left to erase."""
        [name] = await self.names([player])
        return bool(name or await self.races(player, 1) or await self.rooms(player))

    async def forget(self, player: str) -> None:
        await self._redis.hdel(self._keys.names, player)
        for key in (self._keys.races_of, self._keys.boards_of, self._keys.rooms_of):
            await self._redis.delete(key(player))
