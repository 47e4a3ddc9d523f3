"""Leaderboards. Reading a page costs O(log n + page).

A board's entry is a string in a sorted set: `AT PLAYER RACE` scored by the time, so that equal
times sort by who was first, or `PLAYER MU SIGMA RACES` scored by minus the rating.
"""

import json
from collections.abc import Mapping
from typing import NamedTuple

from yukon_server.rooms.boards import BoardId, Time
from yukon_server.rooms.ratings import Rating, rate
from yukon_server.store.database import Database
from yukon_shared import Variant


class Page(NamedTuple):
    offset: int
    total: int
    entries: list[Time | Rating]


class Boards:
    def __init__(self, database: Database) -> None:
        self._db, self._redis, self._keys = database, database.redis, database.keys

    async def post(self, board: BoardId, win: Time) -> None:
        await self._note(board, win.player)
        entry = f"{win.at:014} {win.player} {win.race}"
        await self._db.run("post", self._keys_of(board), win.player, win.time_ms, entry)

    async def rate(self, variant: Variant, race: str, places: Mapping[str, int]) -> None:
        board = BoardId(variant, "rating")
        keys = [*self._keys_of(board), self._keys.rated(board)]
        for player in places:
            await self._note(board, player)
        while True:
            stored = await self._redis.hmget(self._keys.entries(board), list(places))
            before = [_rating(s) if s else Rating(p) for p, s in zip(places, stored, strict=True)]
            changes = [
                {
                    "player": new.player,
                    "old": old or "",
                    "score": -new.shown,
                    "entry": " ".join(map(str, new)),
                }
                for old, new in zip(stored, rate(before, list(places.values())), strict=True)
            ]
            if await self._db.run("rate", keys, race, json.dumps(changes)):
                return

    async def withdraw(self, board: BoardId, player: str, race: str = "") -> None:
        """With a race, only where the player's entry is from that race."""
        await self._db.run("withdraw", self._keys_of(board), player, race)

    async def of(self, player: str) -> list[BoardId]:
        noted = await self._redis.smembers(self._keys.boards_of(player))
        return [BoardId(Variant(variant), name) for variant, name in map(str.split, noted)]

    async def page(self, board: BoardId, offset: int, limit: int, around: str | None) -> Page:
        offset, total, flat = await self._db.run(
            "page", self._keys_of(board), offset, limit, around or ""
        )
        pairs = zip(flat[::2], flat[1::2], strict=True)
        is_rating = board.name == "rating"
        return Page(offset, total, [_rating(e) if is_rating else _time(e, s) for e, s in pairs])

    async def _note(self, board: BoardId, player: str) -> None:
        """Before the entry is made, so that erasing a player finds every one."""
        await self._redis.sadd(self._keys.boards_of(player), f"{board.variant} {board.name}")

    def _keys_of(self, board: BoardId) -> list[str]:
        return [self._keys.board(board), self._keys.entries(board)]


def owner(entry: str) -> str:
    """The player of an entry of either kind."""
    words = entry.split()
    return words[1] if len(words) == 3 else words[0]


def _time(entry: str, score: str) -> Time:
    at, player, race = entry.split()
    return Time(int(score), int(at), player, race)


def _rating(entry: str) -> Rating:
    player, mu, sigma, races = entry.split()
    return Rating(player, float(mu), float(sigma), int(races))
