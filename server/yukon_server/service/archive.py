"""Reading what is kept: finished races, leaderboards and players."""

from yukon_server.errors import Refusal
from yukon_server.rooms import boards, results, runs
from yukon_server.rooms.boards import BoardId, Time
from yukon_server.rooms.ratings import Rating
from yukon_server.settings import Settings
from yukon_server.store import Store
from yukon_shared import Variant
from yukon_shared.model import Model
from yukon_shared.protocol import api
from yukon_shared.protocol.messages import Activity, Leaderboard, LeaderboardRow, Result, Win

RECENT_RACES = 30
LISTED_ROOMS = 50


class BoardQuery(Model):
    variant: Variant
    board: str
    offset: int = 0
    limit: int = 50
    around: str | None = None


class Archive:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._zone = store, settings.zone

    async def result(self, race: str) -> Result:
        if not (result := await self._store.races.result(race)):
            raise Refusal("no_such_race", "No finished race has this id.")
        return results.public(result, await self._store.now())

    async def results(self, races: list[str]) -> list[Result]:
        now = await self._store.now()
        return [results.public(result, now) for result in await self._store.races.results(races)]

    async def revealed(self, race: str) -> tuple[Result, str]:
        """A race and its deal, for all that would help someone who has yet to race it."""
        result = await self.result(race)
        if result.deal is None:
            raise Refusal("still_secret", "A daily deal stays secret until its day is over.")
        return result, result.deal

    async def stored_run(self, race: str, player: str) -> str:
        if (run := await self._store.races.run(race, player)) is None:
            raise Refusal("no_such_player", "That player has no run in this race.")
        return run

    async def run(self, race: str, player: str) -> api.Run:
        await self.revealed(race)
        timed = runs.read(await self.stored_run(race, player))
        return api.Run(actions=[api.TimedAction(at=at, action=action) for at, action in timed])

    def board_id(self, query: BoardQuery, now: int) -> BoardId:
        today = boards.day_of(now, self._zone)
        return BoardId(query.variant, boards.lasting_name(query.board, today))

    async def leaderboard(self, query: BoardQuery, now: int) -> Leaderboard:
        board = self.board_id(query, now)
        page = await self._store.boards.page(board, query.offset, query.limit, query.around)
        names = await self._store.players.names([entry.player for entry in page.entries])
        ranked = enumerate(zip(page.entries, names, strict=True), page.offset + 1)
        return Leaderboard(
            variant=board.variant,
            board=board.name,
            practice=board.practice,
            total=page.total,
            rows=[_row(rank, entry, name) for rank, (entry, name) in ranked],
        )

    async def activity(self, now: int) -> Activity:
        rooms = sorted(await self._store.activity.rooms(now), key=lambda r: (-r.players, r.code))
        wins = await self._store.activity.wins()
        names = await self._store.players.names([win.player for _, win in wins])
        return Activity(
            rooms=rooms[:LISTED_ROOMS],
            wins=[
                Win(variant=variant, name=name, **win._asdict())
                for (variant, win), name in zip(wins, names, strict=True)
            ],
        )

    async def player(self, player: str) -> api.PlayerPage:
        [name] = await self._store.players.names([player])
        if not name:
            raise Refusal("no_such_player", "Nobody with this id has finished a race here.")
        now = await self._store.now()

        async def own_row(variant: Variant, board: str) -> LeaderboardRow | None:
            query = BoardQuery(variant=variant, board=board, limit=1, around=player)
            return next(iter((await self.leaderboard(query, now)).rows), None)

        standings = [
            api.PlayerStanding(
                variant=variant,
                fastest=await own_row(variant, "fastest"),
                rating=await own_row(variant, "rating"),
            )
            for variant in Variant
        ]
        recent = await self._store.players.races(player, RECENT_RACES)
        races = [
            api.PlayerRace(**dict(result), racers=len(result.rows), row=row)
            for result in await self._store.races.results(recent)
            for row in result.rows
            if row.player == player
        ]
        return api.PlayerPage(player=player, name=name, standings=standings, races=races)


def _row(rank: int, entry: Time | Rating, name: str) -> LeaderboardRow:
    if isinstance(entry, Time):
        return LeaderboardRow(rank=rank, name=name, **entry._asdict())
    return LeaderboardRow(
        rank=rank,
        player=entry.player,
        name=name,
        rating=entry.shown,
        races=entry.races,
        provisional=entry.provisional,
    )
