"""Rooms in Redis, changed by compare-and-set.

A room is one hash. `room` is its JSON, and `version` counts its changes. The rest is what
`append.lua` reads and writes without parsing that: `race` (while one runs), `starts_at`, `ends_at`,
`racing` (how many still are), and each `seat:PLAYER` and `row:PLAYER`.
"""

import json
from collections.abc import Mapping
from typing import NamedTuple

from yukon_server.rooms.room import Room
from yukon_server.store.database import Database
from yukon_shared.protocol.messages import ProgressRow

IDLE_SECONDS = 7 * 86_400
COMMIT_WITHIN_MS = 3000
"""A change that takes longer to arrive was decided on a stale clock, and is made again."""


class Snapshot(NamedTuple):
    room: Room
    version: int
    now: int
    rows: dict[str, str]
    """Each racer's `ProgressRow`, as JSON. A pacer has none until the race is settled."""


class Rooms:
    def __init__(self, database: Database) -> None:
        self._db, self._redis, self._keys = database, database.redis, database.keys

    async def create(self, room: Room, now: int) -> bool:
        """False where the code is taken."""
        return await self.commit(Snapshot(room, 0, now, {}), room) is not None

    async def load(self, code: str) -> Snapshot | None:
        now, flat = await self._db.run("load", [self._keys.room(code)])
        if not (fields := dict(zip(flat[::2], flat[1::2], strict=True))):
            return None
        room = Room.model_validate_json(fields["room"])
        if race := room.running:
            room = room.but(race=race.but(ends_at=int(fields["ends_at"])))
        rows = {name[4:]: row for name, row in fields.items() if name.startswith("row:")}
        return Snapshot(room, int(fields["version"]), now, rows)

    async def commit(
        self, read: Snapshot, room: Room, final_rows: Mapping[str, ProgressRow] | None = None
    ) -> Snapshot | None:
        """Store what a rule made of a snapshot. None where the room has changed meanwhile."""
        racers = room.race.racers if room.race else {}
        rows = {player: row for player, row in read.rows.items() if player in racers}
        entered = [p for p, racer in racers.items() if racer.run is None and p not in rows]
        changed = {player: ProgressRow(player=player) for player in entered}
        rows |= {p: row.model_dump_json() for p, row in (final_rows or changed).items()}
        old, new = _fields(read.room, read.rows), _fields(room, rows)
        unseated = [player for player in rows if room.running and player not in room.seats]
        change = {
            "version": read.version,
            "before": read.now + COMMIT_WITHIN_MS,
            # Only what differs: a move changes its row without changing the version.
            "set": {name: value for name, value in new.items() if old.get(name) != value}
            | {"room": room.model_dump_json()},
            "delete": [name for name in old if name not in new]
            + ([] if room.running else ["racing"]),
            "entered": len(entered) if room.running else 0,
            "resign": [f"row:{p}" for p in unseated],
            "idle_seconds": 0 if room.running else IDLE_SECONDS,
        }
        keys = [self._keys.room(room.code)]
        if race := room.running:
            keys += [self._keys.run(room.code, race.id, player) for player in unseated]
        elif ended := read.room.running:
            keys += [self._keys.run(room.code, ended.id, player) for player in ended.racers]
        if not await self._db.run("commit", keys, json.dumps(change)):
            return None
        return Snapshot(room, read.version + 1, read.now, rows)

    async def deadlines(self, races: list[tuple[str, str]]) -> list[int]:
        """The `ends_at` of each code and race, or 0 where that race is not running."""
        pipeline = self._redis.pipeline(transaction=False)
        for code, _ in races:
            pipeline.hmget(self._keys.room(code), "race", "ends_at")
        found = zip(races, await pipeline.execute(), strict=True)
        return [int(ends_at) if running == race else 0 for (_, race), (running, ends_at) in found]

    async def runs(self, code: str, race: str, players: list[str]) -> list[str]:
        """The actions so far in a race that is not settled."""
        keys = [self._keys.run(code, race, player) for player in players]
        return [run or "" for run in await self._redis.mget(keys)]

    async def renew_watch_link(self, room: Room) -> None:
        # The link's key lies in another slot, so it cannot expire with the room, only after it.
        await self._redis.set(self._keys.watch(room.watch), room.code, ex=2 * IDLE_SECONDS)

    async def watched_code(self, token: str) -> str | None:
        code: str | None = await self._redis.get(self._keys.watch(token))
        return code


def _fields(room: Room, rows: Mapping[str, str]) -> dict[str, str]:
    fields = {f"seat:{p}": seat.connection for p, seat in room.seats.items() if seat.connection}
    if race := room.running:
        fields |= {"race": race.id, "starts_at": str(race.starts_at), "ends_at": str(race.ends_at)}
    return fields | {f"row:{player}": row for player, row in rows.items()}
