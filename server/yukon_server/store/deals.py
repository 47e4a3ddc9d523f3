"""Deals that are still secret: the stock, and each day's deal with its attempts."""

from typing import Literal, NamedTuple

from yukon_server.store.database import Database
from yukon_shared import Variant

DAILY_KEPT_SECONDS = 3 * 86_400

ShelfKind = Literal["winnable", "solo", "easy"]
"""`solo` holds winnable numbers. The others hold seeds, for races."""


class Shelf(NamedTuple):
    variant: Variant
    kind: ShelfKind


class Deals:
    def __init__(self, database: Database) -> None:
        self._redis, self._keys = database.redis, database.keys

    async def counts(self, shelves: list[Shelf]) -> list[int]:
        return [await self._redis.llen(self._keys.stock(*shelf)) for shelf in shelves]

    async def put(self, shelf: Shelf, deal: str) -> None:
        await self._redis.rpush(self._keys.stock(*shelf), deal)

    async def take(self, shelf: Shelf) -> str | None:
        deal: str | None = await self._redis.lpop(self._keys.stock(*shelf))
        return deal

    async def daily(self, variant: Variant, day: str, field: str) -> str | None:
        """The day's `deal`, or the code of a player's room."""
        value: str | None = await self._redis.hget(self._keys.daily(variant, day), field)
        return value

    async def claim_daily(self, variant: Variant, day: str, field: str, value: str) -> str:
        """Gives the value that stands: the first that anyone offered."""
        key = self._keys.daily(variant, day)
        await self._redis.hsetnx(key, field, value)
        await self._redis.expire(key, DAILY_KEPT_SECONDS)
        return str(await self._redis.hget(key, field))
