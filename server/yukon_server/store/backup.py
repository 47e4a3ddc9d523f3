"""All that lasts, as one file: gzipped JSON lines.

The first line names the format, each of the next holds a part of one key, and the last counts them.
gzip's checksum and that count show any damage.
"""

import gzip
import zlib
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import IO, Literal

from pydantic import TypeAdapter, ValidationError

from yukon_server.errors import OperatorError
from yukon_server.rooms import results
from yukon_server.store.boards import owner
from yukon_server.store.database import Database
from yukon_server.store.keys import ENTRIES, FORMAT
from yukon_shared.model import Model
from yukon_shared.protocol.messages import Result

PART_SIZE = 500
MAX_LINE_BYTES = 64 * 1024 * 1024


class Header(Model):
    yukon_race_backup: int


class Part(Model):
    key: str
    """Without the prefix, so that a backup can be restored under another."""
    kind: Literal["hash", "zset", "set"]
    items: dict[str, str | int]
    """Fields and values, members and scores, or members and 0."""


class Trailer(Model):
    parts: int


_LINE: TypeAdapter[Part | Trailer] = TypeAdapter(Part | Trailer)


async def write(database: Database, file: IO[bytes]) -> int:
    """Gives the number of races."""
    parts = races = 0
    with gzip.GzipFile("", "wb", fileobj=file) as out:
        out.write(_line(Header(yukon_race_backup=FORMAT)))
        async for part in _parts(database):
            out.write(_line(part))
            parts, races = parts + 1, races + ("result" in part.items)
        out.write(_line(Trailer(parts=parts)))
    return races


async def restore(database: Database, path: Path) -> int:
    """The whole file is checked before anything is written."""
    races = sum("result" in part.items for part in _read(path))
    redis, keys = database.redis, database.keys
    # A restore that was cut short has left its mark, and may be run again.
    if not await redis.exists(keys.restoring):
        async for _ in redis.scan_iter(f"{keys.kept}*", count=1000):
            raise OperatorError("This store holds results already. Restore into an empty one.")
    await redis.set(keys.restoring, 1)
    pipeline = redis.pipeline(transaction=False)
    for part in _read(path):
        key = keys.kept + part.key
        match part.kind:
            case "hash":
                pipeline.hset(key, mapping=part.items)
            case "zset":
                pipeline.zadd(key, part.items)
            case "set":
                pipeline.sadd(key, *part.items)
        if len(pipeline) >= PART_SIZE:
            await pipeline.execute()
    await pipeline.execute()
    await redis.delete(keys.restoring)
    await redis.spublish(keys.names, "")  # Every open leaderboard listens here.
    return races


async def _parts(database: Database) -> AsyncIterator[Part]:
    redis, keys, now = database.redis, database.keys, await database.now()
    for key in sorted({key async for key in redis.scan_iter(f"{keys.kept}*", count=1000)}):
        match await redis.type(key):
            case "zset":
                scored = await redis.zrange(key, 0, -1, withscores=True, score_cast_func=int)
                contents = [(key, "zset", dict(scored))]
                if key.startswith(keys.boards):
                    # Made from the board as it was read, since a win may change both meanwhile.
                    owners = {owner(entry): entry for entry, _ in scored}
                    contents.append((key + ENTRIES, "hash", owners))
            case "hash" if not key.startswith(keys.boards):
                fields = await redis.hgetall(key)
                contents = [(key, "hash", _without_secrets(fields, now))]
            case "set":
                contents = [(key, "set", dict.fromkeys(await redis.smembers(key), 0))]
            case _:
                continue
        for name, kind, items in contents:
            pairs = list(items.items())
            for start in range(0, len(pairs), PART_SIZE):
                some = dict(pairs[start : start + PART_SIZE])
                yield Part(key=name.removeprefix(keys.kept), kind=kind, items=some)


def _without_secrets(fields: dict[str, str], now: int) -> dict[str, str]:
    """Of a daily deal that is still being raced, only the standings."""
    result = Result.model_validate_json(fields["result"]) if "result" in fields else None
    if result and results.is_secret(result, now):
        return {"result": results.public(result, now).model_dump_json()}
    return fields


def _line(model: Model) -> bytes:
    return model.model_dump_json().encode() + b"\n"


def _read(path: Path) -> Iterator[Part]:
    damaged = OperatorError(f"{path} is damaged, or is not a backup. Nothing was changed.")
    try:
        with gzip.open(path) as file:
            lines = iter(lambda: file.readline(MAX_LINE_BYTES), b"")
            if (found := Header.model_validate_json(next(lines, b"")).yukon_race_backup) != FORMAT:
                raise OperatorError(
                    f"{path} has format {found}, and this release reads format {FORMAT}. "
                    "Upgrade yukon-race."
                )
            for count, line in enumerate(map(_LINE.validate_json, lines)):
                if isinstance(line, Part):
                    yield line
                elif line.parts == count and not file.read(1):  # The end checks the checksum.
                    return
    except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError):
        raise damaged from None
    except OSError as error:
        raise OperatorError(f"Cannot read {path}: {error.strerror}.") from None
    raise damaged
