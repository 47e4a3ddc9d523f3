"""Taking things back: erasing a player, voiding a race, and forgetting old races.

Each can be run again after a failure, and then finishes the job.
"""

from contextlib import suppress

from yukon_server import logs
from yukon_server.errors import Refusal
from yukon_server.rooms import boards, results, seating
from yukon_server.service.archive import Archive
from yukon_server.service.hall import Hall
from yukon_server.settings import Settings
from yukon_server.store import Store
from yukon_shared.protocol.messages import Result

VOIDED = "The server's operator has voided this race's times."
DAY_MS = 86_400_000


class Corrections:
    def __init__(self, store: Store, archive: Archive, hall: Hall, settings: Settings) -> None:
        self._store, self._archive, self._hall, self._settings = store, archive, hall, settings

    async def erase(self, player: str) -> None:
        """Rivals keep their results, in which the player becomes a nameless row."""
        recording = seating.recording_id(player)
        await self._erase(player)  # First, so that no new recording can be made of their runs.
        await self._erase(recording)
        await self._store.players.forget(recording)
        await self._store.players.forget(player)  # Last, so that a second try still knows them.
        logs.event("player_erased")

    async def void(self, race: str) -> int:
        """Take a race's times off the boards, and put each winner's next best in their place."""
        result = await self._archive.result(race)
        await self._store.races.amend(race, _voided)
        winners = [
            row.player for row in result.rows if row.status == "won" and row.kind == "person"
        ]
        for player in winners:
            for board in await self._store.boards.of(player):
                await self._store.boards.withdraw(board, player, race)
            for other in await self._store.races.results(await self._store.players.races(player)):
                for board, win in boards.times(other, self._settings.zone):
                    if win.player == player:
                        await self._store.boards.post(board, win)
        await self._store.activity.drop_wins(lambda win: win.race == race)
        return len(winners)

    async def forget_old_races(self) -> None:
        if not (days := self._settings.keep_races_days):
            return
        before = await self._store.now() - round(days * DAY_MS)
        while old := await self._store.races.ended_before(before, most=100):
            for result in await self._store.races.results(old):
                await self._store.players.forget_race(result)
                for board, win in boards.times(result, self._settings.zone):
                    if result.commitment and board.practice:  # Only this race named its deal.
                        await self._store.boards.withdraw(board, win.player, win.race)
            for race in old:
                await self._store.races.delete(race)

    async def _erase(self, player: str) -> None:
        for code in await self._store.players.rooms(player):
            with suppress(Refusal):  # The room has expired.
                await self._hall.change(code, lambda room, _: seating.erase(room, player))
        for board in await self._store.boards.of(player):
            await self._store.boards.withdraw(board, player)
        await self._store.activity.drop_wins(lambda win: win.player == player)
        for race in await self._store.players.races(player):
            await self._store.races.amend(race, lambda r: results.without(r, player), forget=player)


def _voided(result: Result) -> Result:
    rows = [row.but(unranked=VOIDED) if row.status == "won" else row for row in result.rows]
    return result.but(rows=rows)
