"""A room at a glance, for spectators and for players who have no cards before them."""

import asyncio
import math
from contextlib import suppress

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from yukon_client import Room
from yukon_client.terminal.names import PlayerName
from yukon_client.terminal.standings import lanes, result_table, seats_table
from yukon_client.terminal.words import clock_time, plural, printable, race_time
from yukon_shared.protocol.messages import Result, RoomState

BETWEEN_RACES = ("lobby", "finished")
_TICK_SECONDS = 0.25
_HURRY_MS = 30_000
_LOBBY_WIDTH = 50


async def next_frame(room: Room) -> None:
    """Wait until there is something new to draw, if only on the clock."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_TICK_SECONDS):
            await room.changed()


def current_result(room: Room) -> Result | None:
    return room.result if room.result and room.result.race == room.state.race else None


def countdown(room: Room) -> int:
    """Seconds to the start, as they are called out."""
    return max(1, math.ceil(((room.state.starts_at or 0) - room.now()) / 1000))


def status_bar(room: Room) -> RenderableType:
    """The game, the clock and the connection, in one line."""
    game = Text(room.state.variant.title(), "bold")
    if room.welcome.code:
        game.append(f" · room {printable(room.welcome.code)}", "not bold")
    if room.state.ranked and room.state.phase not in BETWEEN_RACES:
        game.append(" · ranked", "not bold")
    link = Text("○ reconnecting…", "bold red") if room.outage else Text("● connected", "green")
    sides = Column(ratio=1, no_wrap=True), Column(ratio=1, no_wrap=True, justify="right")
    bar = Table.grid(sides[0], Column(no_wrap=True), sides[1], expand=True)
    bar.add_row(game, _clock(room), link)
    return bar


def overview(room: Room, height: int) -> RenderableType:
    """The race while it runs, then its result beside the evening's totals."""
    if result := current_result(room):
        return result_and_totals(room, result, height)
    if room.state.phase in ("countdown", "racing"):
        return lanes(room, height)
    lobby = Table.grid(Column(width=_LOBBY_WIDTH))
    lobby.add_row(seats_table(room, height))
    return lobby


def result_and_totals(room: Room, result: Result, height: int) -> RenderableType:
    sides = Table.grid(Column(ratio=1), Column(width=3), Column(ratio=1), expand=True)
    height -= 2
    sides.add_row(result_table(result, room.player, height), "", seats_table(room, height))
    return Group(_headline(room.state, result), "", sides)


def race_terms(state: RoomState) -> str:
    settings = state.settings
    if state.daily:
        deal = f"the daily deal of {printable(state.daily)}"
    elif settings.deal:
        deal = f"deal {settings.deal}{' (it cannot be won)' if state.verdict == 'lost' else ''}"
    else:
        deal = f"a secret {settings.deal_kind} deal"
    limit, grace = (clock_time(round(s * 1000)) for s in (settings.time_limit, settings.grace))
    terms = [settings.variant.title(), deal, f"{limit} limit"]
    terms += [] if state.daily else [f"{grace} after a win"]
    terms += [f"first to {plural(settings.first_to, 'win')}"] if settings.first_to else []
    return ", ".join(terms)


def _clock(room: Room) -> Text:
    state, now = room.state, room.now()
    if state.phase == "dealing":
        return Text("Dealing…", "bold")
    if state.phase == "countdown":
        return Text(f"Starts in {countdown(room)}", "bold")
    if state.phase != "racing" or state.starts_at is None or state.ends_at is None:
        return Text(" ")  # A column of no width would undo the bar's proportions.
    left = state.ends_at - now
    return Text.assemble(
        (clock_time(min(now, state.ends_at) - state.starts_at), "bold"),
        (f"  {clock_time(left + 999)} left", "bold red" if left < _HURRY_MS else "dim"),
    )


def _headline(state: RoomState, result: Result) -> Text:
    first, *tied = [row for row in result.rows if row.place == 1]
    name = PlayerName(first, result.rows).text
    if first.time_ms is not None:
        words = Text.assemble(name, f" wins in {race_time(first.time_ms)}.")
    elif tied or len(result.rows) == 1:
        words = Text("Nobody finished.")
    else:
        words = Text.assemble("Nobody finished. ", name, " got furthest.")
    for seat in state.players:
        if seat.player == state.champion:
            words += Text.assemble(" ", PlayerName(seat, state.players).text, " is the champion!")
    words.stylize("bold")
    return words
