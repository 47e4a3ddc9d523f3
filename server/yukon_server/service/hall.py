"""All the rooms: opening one, changing one by its rules, and ending the races that are due."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from yukon_server import logs, metrics
from yukon_server.errors import Refusal
from yukon_server.rooms import boards, lobby, racing, runs, seating
from yukon_server.rooms.room import CODE_LENGTH, CODE_LETTERS, Daily, Room
from yukon_server.service.archive import Archive
from yukon_server.service.background import report
from yukon_server.service.dealer import Dealer
from yukon_server.service.settlement import settle
from yukon_server.settings import Settings
from yukon_server.store import Store
from yukon_server.store.rooms import Snapshot
from yukon_shared import Variant
from yukon_shared.protocol.api import NewRoom
from yukon_shared.protocol.settings import RoomSettings

Rule = Callable[[Room, int], Room]

RECHECK_MS = 10_000
"""Every running race is looked at this often, in case the node that cut it short has died."""
DAILY_SECONDS = 1800


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no room with this code.")


class Hall:
    def __init__(self, store: Store, archive: Archive, dealer: Dealer, settings: Settings) -> None:
        self._store, self._archive, self._dealer, self._settings = store, archive, dealer, settings
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, host: str, request: NewRoom) -> str:
        room = _new_room(host, RoomSettings(**dict(request)))
        for strength in request.bots:
            room = seating.add_bot(room, strength, self._settings)
        if recording := request.recording:
            result, deal = await self._archive.revealed(recording.race)
            run = await self._archive.stored_run(recording.race, recording.player)
            if runs.length(run) > (most := self._settings.max_recording_actions):
                raise Refusal("too_large", f"A run of over {most} actions cannot be raced against.")
            row = next(row for row in result.rows if row.player == recording.player)
            room = seating.add_recording(room, recording, row, self._settings)
            limit = runs.time_limit_for(run, request.time_limit)
            settings = room.settings.but(variant=result.variant, deal=deal, time_limit=limit)
            room = room.but(settings=settings)
        return await self._create(room)

    async def open_daily(self, player: str, variant: Variant) -> str:
        now, zone = await self._store.now(), self._settings.zone
        daily = Daily(day=str(boards.day_of(now, zone)), closes_at=boards.next_midnight(now, zone))
        if code := await self._store.deals.daily(variant, daily.day, player):
            return code
        room = _new_room(player, RoomSettings(variant=variant, time_limit=DAILY_SECONDS))
        code = await self._create(room.but(daily=daily, locked=True))
        return await self._store.deals.claim_daily(variant, daily.day, player, code)

    async def look(self, code: str) -> Snapshot:
        """The room as it is now, with whatever was due done."""
        return await self.change(code, lambda room, _: room)

    async def change(self, code: str, rule: Rule) -> Snapshot:
        # The lock only saves retries among this node's sockets. The version makes it safe.
        async with self._turns.setdefault(code, asyncio.Lock()):
            while True:
                if not (read := await self._store.rooms.load(code)):
                    raise no_such_room()
                if (race := read.room.running) and read.now >= race.ends_at:
                    await settle(self._store, self._settings, read, race)
                    continue
                room = lobby.tick(rule(read.room, read.now), read.now, self._settings)
                if room == read.room:
                    return read
                if (race := room.running) and not read.room.running:
                    # First the wake-up, then the race: the other order could lose a race for good.
                    wake_at = min(race.ends_at, read.now + RECHECK_MS)
                    await self._store.schedule.add(code, race.id, wake_at)
                if stored := await self._store.rooms.commit(read, room):
                    return stored

    async def deal(self, waiting: Room) -> bool:
        """Begin the race of a room that is dealing. False while there is no deal for it."""
        if not (deal := await self._dealer.deal_for(waiting)):
            return False
        paced = await self._dealer.pacer_runs(waiting, deal)
        race = secrets.token_hex(10)

        def begin(room: Room, now: int) -> Room:
            same = (room.settings, room.pacers) == (waiting.settings, waiting.pacers)
            return racing.begin(room, now, race, deal, paced) if room.dealing and same else room

        if (await self.change(waiting.code, begin)).room.is_running(race):
            metrics.RACES_STARTED.inc()
            logs.event("race_started", race=race, variant=waiting.settings.variant)
            await self._store.rooms.renew_watch_link(waiting)
        return True

    async def sweep(self) -> None:
        """Look at the races that are due, which ends those that everybody has left."""
        while due := await self._store.schedule.claim():
            now = await self._store.now()
            ends = dict(zip(due, await self._store.rooms.deadlines(due), strict=True))
            later = {race: min(at, now + RECHECK_MS) for race, at in ends.items() if at > now}
            await self._store.schedule.move(later)
            for code, race in ends.keys() - later.keys():
                try:
                    await self._end(code, race)
                except Exception as error:  # One room must not hold up the rest.
                    report(error)

    async def _end(self, code: str, race: str) -> None:
        with suppress(Refusal):  # The room has expired.
            if (await self.look(code)).room.is_running(race):
                await self._store.schedule.move({(code, race): 0})  # It was a moment too early.
                return
        await self._store.schedule.drop(code, race)

    async def _create(self, room: Room) -> str:
        while not await self._store.rooms.create(room, await self._store.now()):
            room = room.but(code=_new_code())
        await self._store.rooms.renew_watch_link(room)
        for seat in room.seats.values():
            if seat.kind == "recording":
                await self._store.players.note_room(seat.player, room.code)
        return room.code


def _new_room(host: str, settings: RoomSettings) -> Room:
    return Room(code=_new_code(), watch=secrets.token_hex(10), host=host, settings=settings)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
