"""The operator's commands. They work on Redis itself, with or without a running server."""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, aclosing, contextmanager
from pathlib import Path
from typing import IO

from yukon_server.errors import OperatorError
from yukon_server.private_redis.process import DirectoryInUse, private_redis, running_url
from yukon_server.service.node import Node
from yukon_server.settings import Settings
from yukon_server.store import backup
from yukon_server.store.database import Database, Unavailable


def run(settings: Settings, command: str, subject: str) -> str:
    """Gives a line that says what was done."""
    with ExitStack() as stack:
        url, folder = settings.redis_url, settings.data_dir
        if not url and command != "restore" and not (folder / "redis.url").exists():
            raise OperatorError(f"No server has used {folder}. Give its --data-dir or --redis-url.")
        try:
            url = url or stack.enter_context(private_redis(folder))
        except DirectoryInUse:
            url = running_url(folder)
        try:
            return asyncio.run(_run(settings, url, command, subject))
        except Unavailable as error:
            raise OperatorError(f"The {command} was cut short: {error}. Run it again.") from None


async def _run(settings: Settings, url: str, command: str, subject: str) -> str:
    database = await Database.open(url, settings.key_prefix, must_exist=command != "restore")
    async with aclosing(database):
        node = Node(database, settings)
        match command:
            case "backup":
                with _replacing(Path(subject)) as file:
                    return f"Wrote {await backup.write(database, file)} races to {subject}."
            case "restore":
                return f"Restored {await backup.restore(database, Path(subject))} races."
            case "void":
                return f"Voided {await node.corrections.void(_id_in(subject, 'replay/'))} times."
            case _:
                player = _id_in(subject, "player/")
                await node.archive.player(player)  # Refuses an id that was mistyped.
                await node.corrections.erase(player)
                return "Erased."


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """An earlier file is replaced only by a whole new one."""
    if path.is_dir() or not path.parent.is_dir():
        raise OperatorError(f"Cannot write {path}. Name a file in a folder that exists.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "backup")
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _id_in(text: str, route: str) -> str:
    """An id, or a pasted link to its page."""
    return text.strip().rpartition(route)[2].split("/")[0].lower()
