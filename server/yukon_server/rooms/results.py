"""From the rows of a race that is over to its result."""

from collections.abc import Mapping
from typing import NamedTuple

from yukon_server.rooms.room import ERASED_NAME, Race, Room, stand_in
from yukon_server.rooms.runs import Pacer
from yukon_shared.protocol.messages import ProgressRow, Result, ResultRow


class Ending(NamedTuple):
    result: Result
    rows: dict[str, ProgressRow]
    pacer_runs: dict[str, str]
    """As far as they counted."""


def conclude(room: Room, race: Race, stored: Mapping[str, ProgressRow], min_move_ms: int) -> Ending:
    # When everybody finished or resigned, nobody waits for the pacers: they get all their time.
    cut_short = any(row.status == "racing" for row in stored.values())
    elapsed = (race.ends_at if cut_short else race.limit_at) - race.starts_at
    rows, pacer_runs = dict(stored), {}
    for player, run in race.pacer_runs.items():
        pacer = Pacer(player, race.dealt(), run)
        rows[player] = pacer.run_until(elapsed)
        pacer_runs[player] = "".join(run.splitlines(True)[: pacer.row.moves])
    rows = {
        player: row.but(status="timed_out") if row.status == "racing" else row
        for player, row in rows.items()
    }
    order = sorted((rows[player] for player in race.racers), key=lambda row: row.standing)
    # No attempt at a daily deal starts after its day, so the last ends one race's length later.
    length_ms = round((room.settings.countdown + room.settings.time_limit) * 1000)
    result = Result(
        race=race.id,
        variant=race.variant,
        ranked=race.ranked,
        deal=race.deal,
        rows=[_result_row(room, race, row, order, min_move_ms) for row in order],
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        commitment=race.commitment,
        daily=room.daily.day if room.daily else None,
        secret_until=room.daily.closes_at + length_ms if room.daily else None,
    )
    for player in (player for player, racer in race.racers.items() if racer.erased):
        result = without(result, player)
    return Ending(result, rows, pacer_runs)


def without(result: Result, player: str) -> Result:
    """The player's row stays, so that the rivals' places still add up, but says nothing of them."""
    rows = [
        row.but(player=stand_in("erased", f"{result.race} {n}"), name=ERASED_NAME, erased=True)
        if row.player == player
        else row
        for n, row in enumerate(result.rows)
    ]
    return result.but(rows=rows)


def is_secret(result: Result, now: int) -> bool:
    return result.secret_until is not None and now < result.secret_until


def public(result: Result, now: int) -> Result:
    return result.but(deal=None) if is_secret(result, now) else result


def counts(row: ResultRow) -> bool:
    """Whether a row may enter a leaderboard or a rating."""
    return row.kind == "person" and not row.unranked and not row.erased


def _result_row(
    room: Room, race: Race, row: ProgressRow, field: list[ProgressRow], min_move_ms: int
) -> ResultRow:
    racer, won = race.racers[row.player], row.status == "won"
    unranked = None
    # The whole time over all the moves, never the gaps between them: a reconnect squeezes those.
    if won and racer.kind == "person" and row.best_ms < min_move_ms * row.moves:
        unranked = (
            f"This win took {row.best_ms // row.moves} ms a move. Under {min_move_ms} ms is faster "
            "than people play, so it is kept off the leaderboards."
        )
    return ResultRow(
        player=row.player,
        name=room.seats.get(row.player, racer).name,
        kind=racer.kind,
        place=1 + sum(rival.standing < row.standing for rival in field),
        points=won + sum(rival.standing > row.standing for rival in field),
        status=row.status,
        time_ms=row.best_ms if won else None,
        best=row.best,
        moves=row.moves,
        unranked=unranked,
    )
