"""The operator's commands. They work on Redis itself, with or without a running server."""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, aclosing, contextmanager
from pathlib import Path
from typing import IO

from yukon_server.errors import OperatorError
from yukon_server.private_redis.process import DirectoryInUse, last_url, private_redis
from yukon_server.service.node import Node
from yukon_server.settings import Settings
from yukon_server.store import backup
from yukon_server.store.database import Database, Unavailable

COMMANDS = {
    "backup": ("FILE", "Write the finished races, players and leaderboards to a file."),
    "restore": ("FILE", "Read a backup into a store that holds no results."),
    "void": ("RACE", "Take a race's times off every leaderboard."),
    "erase": ("PLAYER", "Erase a player's name and results."),
}


def run(settings: Settings, command: str, subject: str) -> str:
    """Gives a line that says what was done."""
    needs_data = command != "restore"
    with _redis(settings, needs_data) as url:
        try:
            return asyncio.run(_run(settings, url, needs_data, command, subject))
        except Unavailable as error:
            raise OperatorError(f"The {command} was cut short: {error}. Run it again.") from None


@contextmanager
def _redis(settings: Settings, needs_data: bool) -> Iterator[str]:
    """The URL that was given, or that of the running server's own Redis, or of one run for this."""
    url, folder = settings.redis_url, settings.data_dir
    if not url and needs_data and not last_url(folder):
        raise OperatorError(f"No server has used {folder}. Give its --data-dir or --redis-url.")
    with ExitStack() as stack:
        try:
            url = url or stack.enter_context(private_redis(folder))
        except DirectoryInUse:
            url = last_url(folder)
        yield url


async def _run(settings: Settings, url: str, needs_data: bool, command: str, subject: str) -> str:
    database = await Database.open(url, settings.key_prefix, must_exist=needs_data)
    async with aclosing(database):
        node = Node(database, settings)
        match command:
            case "backup":
                with _replacing(Path(subject)) as file:
                    races = await backup.write(database, file)
                return f"Wrote {_count(races, 'race')} to {subject}."
            case "restore":
                return f"Restored {_count(await backup.restore(database, Path(subject)), 'race')}."
            case "void":
                times = await node.corrections.void(_id_in(subject, "replay/"))
                return f"Voided {_count(times, 'time')}."
            case _:
                player = _id_in(subject, "player/")
                if not await node.store.players.is_known(player):
                    raise OperatorError("Nobody with this id has played here.")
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


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
