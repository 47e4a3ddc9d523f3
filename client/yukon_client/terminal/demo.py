"""`yukon-race demo`: a room of bots, and a spectator."""

import asyncio
from contextlib import AsyncExitStack
from typing import NamedTuple

from yukon_client import Client, Room
from yukon_client.links import server_url
from yukon_client.terminal.arrival import arrive
from yukon_client.terminal.bot import Style, keep_racing
from yukon_client.terminal.watching import follow
from yukon_client.terminal.words import printable
from yukon_shared import Variant
from yukon_shared.protocol.fields import DealKind, Strength

NAMES = ("Husky", "Moose", "Raven", "Lynx", "Otter", "Grizzly", "Salmon", "Caribou")


class Show(NamedTuple):
    variant: Variant
    bots: int
    pace: float | None
    countdown: int
    races: int


async def run_demo(show: Show, server: str, password: str | None) -> None:
    url = server_url(server)
    async with arrive(url, password) as (host, address), AsyncExitStack() as stack:
        # Every bot wins an easy deal, so the race has a winner and is close to the end.
        code = await host.create_room(
            show.variant, deal_kind=DealKind.EASY, countdown=show.countdown
        )
        print(printable(f"Watch in a browser: {address}#/screen/{code}"))
        print(printable(f"Or in another terminal: yukon-race watch '{address}#/room/{code}'"))
        print(flush=True)
        clients = [host, *(Client(url, password=password) for _ in range(show.bots - 1))]
        seats = [
            await stack.enter_async_context(client.join(code, name, bot=True))
            for client, name in zip(clients, NAMES, strict=False)
        ]
        spectator = await stack.enter_async_context(host.watch(code))
        try:
            async with asyncio.TaskGroup() as tasks:
                for seat in seats:
                    tasks.create_task(_take_part(seat, show))
                await follow(spectator, show.races)
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        if spectator.result:
            print(printable(f"Replay: {address}#/replay/{spectator.result.race}"))


async def _take_part(room: Room, show: Show) -> None:
    async for _ in keep_racing(room, Style(Strength.EXPERT, show.pace), show.races):
        pass
