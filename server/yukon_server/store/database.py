"""The connection to one Redis or a Redis Cluster, and its scripts."""

import hashlib
import math
import time
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Self, cast
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from yukon_server.errors import OperatorError
from yukon_server.store.keys import FORMAT, Keys

Unavailable = (RedisError, RedisClusterException, OSError)
"""Redis is down, full or read-only. A write that raised one of these may have happened."""

TIMEOUT_SECONDS = 5
_OPTIONS: dict[str, Any] = {
    "decode_responses": True,
    "protocol": 2,
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    # A silent retry could apply a write twice. Whoever asked decides what to do instead.
    "retry": Retry(NoBackoff(), 0),
}


@cache
def script(name: str) -> tuple[str, str]:
    """Source and digest. The flags line must come first, so the prelude goes after it."""
    folder = files("yukon_server.store") / "lua"
    flags, body = (folder / f"{name}.lua").read_text().split("\n", 1)
    source = "\n".join([flags, (folder / "prelude.lua").read_text(), body])
    return source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Database:
    def __init__(self, client: Redis | RedisCluster, keys: Keys) -> None:
        self.cluster = client if isinstance(client, RedisCluster) else None
        self.redis: Any = client  # The two have the same commands, and no common type.
        self.keys = keys
        self._clock_read, self._clock_offset = -math.inf, 0.0

    @classmethod
    async def open(cls, url: str, prefix: str, *, must_exist: bool = False) -> Self:
        try:
            pool = BlockingConnectionPool.from_url(
                url, max_connections=64, timeout=TIMEOUT_SECONDS, **_OPTIONS
            )
        except ValueError:
            raise OperatorError(
                "--redis-url must look like redis://HOST:PORT, rediss://… or unix:///PATH."
            ) from None
        database = cls(Redis.from_pool(pool), Keys(prefix))
        try:
            info = await database.redis.info()
            if int(str(info["redis_version"]).split(".")[0]) < 7:
                raise OperatorError(f"Redis {info['redis_version']} is too old. Use 7.0 or later.")
            if info.get("cluster_enabled"):
                await database.aclose()
                cluster = RedisCluster.from_url(
                    url, max_connections=4096, require_full_coverage=False, **_OPTIONS
                )
                database = cls(cluster, database.keys)
            await database._check_format(must_exist)
        except (*Unavailable, OperatorError) as error:
            await database.aclose()
            parts = urlsplit(url)
            where = parts.netloc.rpartition("@")[2] or parts.path  # Without the password.
            raise OperatorError(f"Cannot use Redis at {where}: {error}") from None
        return database

    async def aclose(self) -> None:
        await self.redis.aclose()

    async def run(self, name: str, keys: Sequence[str], *args: str | int) -> Any:
        source, digest = script(name)
        try:
            return await self.redis.evalsha(digest, len(keys), *keys, *args)
        except NoScriptError:
            return await self.redis.eval(source, len(keys), *keys, *args)

    async def now(self) -> int:
        """The clock of Redis. It is asked once a second at most, as every ping needs it."""
        if (asked := time.monotonic()) > self._clock_read + 1:
            told = await self.run("now", [self.keys.format])
            self._clock_read = (asked + time.monotonic()) / 2
            self._clock_offset = told - self._clock_read * 1000
        return round(time.monotonic() * 1000 + self._clock_offset)

    def address_of(self, key: str) -> str:
        """Which Redis holds a key."""
        return self._node_of(key).name if self.cluster else "the only one"

    def new_connection(self, key: str) -> AbstractConnection:
        """A connection outside the pool, to the Redis that holds a key."""
        owner = self._node_of(key) if self.cluster else self.redis.connection_pool
        return cast(AbstractConnection, owner.connection_class(**owner.connection_kwargs))

    async def relearn_slots(self) -> None:
        if self.cluster:
            await self.cluster.nodes_manager.initialize()

    def _node_of(self, key: str) -> Any:
        return self.redis.get_node_from_key(key)

    async def _check_format(self, must_exist: bool) -> None:
        # Read first: a Redis that is full or read-only can still be backed up.
        if (found := await self.redis.get(self.keys.format)) is None:
            if must_exist:
                raise OperatorError(f"no server has used it with --key-prefix {self.keys.prefix}.")
            await self.redis.set(self.keys.format, FORMAT, nx=True)
        elif found != str(FORMAT):
            raise OperatorError(
                f"its data has format {found}, and this release reads format {FORMAT}. "
                "Upgrade yukon-race."
            )
