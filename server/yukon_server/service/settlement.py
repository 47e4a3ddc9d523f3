"""From a race that is over to its record and the leaderboards.

Every step may be repeated, by any node, and the room shows the race as running until all are done.
So a crash neither drops a result nor counts it twice.
"""

import asyncio

from yukon_server import logs, metrics
from yukon_server.rooms import boards, racing, results
from yukon_server.rooms.room import Race
from yukon_server.settings import Settings
from yukon_server.store import Store
from yukon_server.store.rooms import Snapshot
from yukon_shared.protocol.messages import ProgressRow, Result


async def settle(store: Store, settings: Settings, read: Snapshot, race: Race) -> None:
    """`read` was taken after `ends_at`, so its rows are final."""
    code = read.room.code
    rows = {player: ProgressRow.model_validate_json(row) for player, row in read.rows.items()}
    min_move_ms = 0 if settings.unthrottled else settings.min_move_ms
    ending = results.conclude(read.room, race, rows, min_move_ms)
    stored = zip(rows, await store.rooms.runs(code, race.id, list(rows)), strict=True)
    runs = {player: run for player, run in stored if not race.racers[player].erased}

    result = await store.races.keep(ending.result, runs | ending.pacer_runs)
    await store.players.note_race(result)
    await _post_times(store, settings, result)
    moved = {player for player, run in runs.items() if ">" in run}
    # Being removed is no defeat, or a host could beat anyone.
    fair = [row for row in result.rows if row.status == "won" or row.player in read.room.seats]
    places = {row.player: row.place for row in fair if row.player in moved and results.counts(row)}
    if result.ranked and len(places) > 1:
        await store.boards.rate(result.variant, result.race, places)

    while (latest := await store.rooms.load(code)) and latest.room.is_running(race.id):
        if await store.rooms.commit(latest, racing.finish(latest.room, race, result), ending.rows):
            metrics.RACES_FINISHED.inc()
            logs.event("race_finished", race=race.id, racers=len(result.rows))
            break
    await store.schedule.drop(code, race.id)


async def _post_times(store: Store, settings: Settings, result: Result) -> None:
    times = list(boards.times(result, settings.zone))
    posts = [store.boards.post(board, win) for board, win in times]
    posts += [store.activity.add_win(b.variant, win) for b, win in times if b.name == "fastest"]
    await asyncio.gather(*posts)
