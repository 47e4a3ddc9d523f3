"""`yukon-race watch`: a live view at the foot of the terminal, with each result left above it."""

import sys

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.text import Text

from yukon_client import Room
from yukon_client.terminal.arrival import arrive, server_of
from yukon_client.terminal.overview import (
    BETWEEN_RACES,
    current_result,
    next_frame,
    overview,
    race_terms,
    result_and_totals,
    status_bar,
)


async def watch_room(link: str, server: str, password: str | None) -> None:
    async with arrive(server_of(link, server), password) as (client, _), client.watch(link) as room:
        await follow(room)


async def follow(room: Room, races: int | None = None) -> None:
    """Until that many have ended. Into a file or a pipe go the results alone."""
    out, printed = Console(), set[str]()
    with Live(console=out, auto_refresh=False, transient=True) as live:
        while len(printed) != races:
            live.update(_scene(room, out.height), refresh=True)
            if (result := room.result) and result.race not in printed:
                printed.add(result.race)
                out.print(result_and_totals(room, result, sys.maxsize), "")
            else:
                await next_frame(room)


def _scene(room: Room, height: int) -> RenderableType:
    parts = [status_bar(room)]
    if room.state.phase in BETWEEN_RACES:
        parts.append(Text(f"Waiting for the next race: {race_terms(room.state)}.", "dim"))
    if not current_result(room):
        parts += ["", overview(room, height - 4)]
    return Group(*parts)
