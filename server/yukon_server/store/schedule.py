"""What lets any node take over from another: the races that are due, and who is alive."""

from collections.abc import Mapping

from yukon_server.store.database import Database

CLAIM_MS = 5000
LEASE_MS = 10_000


class Schedule:
    def __init__(self, database: Database) -> None:
        self._db, self._redis, self._keys = database, database.redis, database.keys

    async def add(self, code: str, race: str, at: int) -> None:
        await self._redis.zadd(self._keys.due, {f"{code} {race}": at})

    async def move(self, times: Mapping[tuple[str, str], int]) -> None:
        """By code and race. One that was dropped meanwhile stays dropped."""
        if times:
            scores = {f"{code} {race}": at for (code, race), at in times.items()}
            await self._redis.zadd(self._keys.due, scores, xx=True)

    async def drop(self, code: str, race: str) -> None:
        await self._redis.zrem(self._keys.due, f"{code} {race}")

    async def claim(self) -> list[tuple[str, str]]:
        """The code and id of races to look at. If this node dies, they come due again."""
        due = await self._db.run("claim", [self._keys.due], CLAIM_MS)
        return [(code, race) for code, race in map(str.split, due)]

    async def renew_lease(self, node: str) -> set[str]:
        """Gives the nodes that are alive."""
        return set(await self._db.run("lease", [self._keys.nodes], node, LEASE_MS))

    async def end_lease(self, node: str) -> None:
        await self._redis.zrem(self._keys.nodes, node)
