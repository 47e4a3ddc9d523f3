"""`yukon-race play`: from the command line to a seat, and back."""

import shlex
import signal
import sys
from collections.abc import Mapping
from typing import Any

from yukon_client import Disconnected
from yukon_client.terminal import profile
from yukon_client.terminal.app import RoomApp
from yukon_client.terminal.arrival import arrive, server_to_play_on
from yukon_client.terminal.words import printable
from yukon_shared import Unreadable, YukonError
from yukon_shared.protocol.fields import CloseCode, clean_name


async def play_in(
    link: str | None,
    settings: Mapping[str, Any],
    *,
    name: str | None,
    guest: bool,
    server: str,
    password: str | None,
) -> None:
    url = server_to_play_on(link, server)
    name = None if name is None else clean_name(name)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise YukonError("`play` needs a terminal. For a program, there is `yukon-race bot`.")
    known = None if guest else profile.recall()
    async with arrive(url, password, known.keys.get(url) if known else None) as (client, address):
        name = name or (known and known.name) or _ask_name()
        if not guest:
            profile.remember(url, client.key, name)
        async with client.join(link or await client.create_room(**settings), name) as room:
            route = printable(f"#/room/{room.welcome.code}")
            if error := await RoomApp(room, address + route).run_async():
                raise _with_advice(error)
        if not guest:
            print(f"Your seat is kept. To come back: yukon-race play {shlex.quote(url + route)}")


def _with_advice(error: YukonError) -> YukonError:
    if isinstance(error, Disconnected) and error.close_code == CloseCode.TAKEN_OVER:
        return YukonError("Your seat went to another terminal. For a second seat, use --guest.")
    return error


def _ask_name() -> str:
    print("A race sends your name and moves to the server, where others can see them.")
    # A handler in Python can put Ctrl-C off until the answer comes, and nothing needs closing yet.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        while True:
            try:
                return clean_name(input("Your name: "))
            except Unreadable as error:
                print(error)
    finally:
        signal.signal(signal.SIGINT, handler)
