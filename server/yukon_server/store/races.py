"""Finished races: the result, each racer's run, and the reviews that were asked for."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from yukon_server.store.database import Database
from yukon_shared.protocol.api import Advice
from yukon_shared.protocol.messages import Result


class Races:
    def __init__(self, database: Database) -> None:
        self._db, self._redis, self._keys = database, database.redis, database.keys

    async def keep(self, result: Result, runs: Mapping[str, str]) -> Result:
        """Gives the result that is kept: the first, when two nodes settle one race."""
        fields = {"result": result.model_dump_json()} | {f"run:{p}": r for p, r in runs.items()}
        kept = await self._db.run("record", [self._keys.race(result.race)], *chain(*fields.items()))
        await self._redis.zadd(self._keys.races, {result.race: result.ends_at})
        return Result.model_validate_json(kept)

    async def result(self, race: str) -> Result | None:
        stored = await self._redis.hget(self._keys.race(race), "result")
        return Result.model_validate_json(stored) if stored else None

    async def results(self, races: Iterable[str]) -> list[Result]:
        """Those that are still kept, in the same order."""
        pipeline = self._redis.pipeline(transaction=False)
        for race in races:
            pipeline.hget(self._keys.race(race), "result")
        return [Result.model_validate_json(stored) for stored in await pipeline.execute() if stored]

    async def run(self, race: str, player: str) -> str | None:
        run: str | None = await self._redis.hget(self._keys.race(race), f"run:{player}")
        return run

    async def review(self, race: str, player: str) -> Advice | None:
        stored = await self._redis.hget(self._keys.race(race), f"review:{player}")
        return Advice.model_validate_json(stored) if stored else None

    async def keep_review(self, result: Result, player: str, review: Advice) -> None:
        """Unless the race has been erased from, or deleted, since `result` was read."""
        key = self._keys.race(result.race)
        stored = await self._redis.hget(key, "result")
        if stored and Result.model_validate_json(stored) == result:
            await self._db.run("amend", [key], stored, f"review:{player}", review.model_dump_json())

    async def amend(self, race: str, change: Callable[[Result], Result], forget: str = "") -> None:
        """Change a result, and delete the run and the review of the player `forget`."""
        key = self._keys.race(race)
        gone = [f"run:{forget}", "", f"review:{forget}", ""] if forget else []
        while stored := await self._redis.hget(key, "result"):
            changed = change(Result.model_validate_json(stored)).model_dump_json()
            if await self._db.run("amend", [key], stored, "result", changed, *gone):
                return

    async def ended_before(self, instant: int, most: int) -> list[str]:
        return list(await self._redis.zrangebyscore(self._keys.races, "-inf", instant, 0, most))

    async def delete(self, race: str) -> None:
        await self._redis.delete(self._keys.race(race))
        await self._redis.zrem(self._keys.races, race)
