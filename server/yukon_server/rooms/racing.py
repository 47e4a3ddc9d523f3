"""A race's life in its room: start, deal, latecomers, and the totals at its end."""

from collections.abc import Mapping

from yukon_server.errors import Refusal
from yukon_server.limits import Limits
from yukon_server.rooms.room import Race, Racer, Room
from yukon_shared.protocol.fields import DealKind
from yukon_shared.protocol.messages import Result, ResultRow

REMEMBERED_RACES = 200


def start(room: Room, now: int) -> Room:
    """The room now waits for a deal, which `begin` brings."""
    if obstacle := _obstacle(room, now):
        raise Refusal("not_allowed", obstacle)
    if room.champion:
        room = room.change_seats(points=0, wins=0).but(champion=None, races=0)
    return room.change_seats(ready=False).but(dealing=True, race=None)


def begin(room: Room, now: int, race_id: str, deal: str, runs: Mapping[str, str]) -> Room:
    if _obstacle(room, now):
        return room.but(dealing=False)
    settings = room.settings
    secret = settings.deal is None
    starts_at = now + round(settings.countdown * 1000)
    limit_at = starts_at + round(settings.time_limit * 1000)
    race = Race(
        id=race_id,
        variant=settings.variant,
        deal=deal,
        secret=secret,
        ranked=secret and settings.deal_kind != DealKind.EASY and not room.daily,
        racers={
            player: Racer(name=seat.name, kind=seat.kind, run=runs.get(player))
            for player, seat in room.seats.items()
            if seat.playing
        },
        starts_at=starts_at,
        limit_at=limit_at,
        ends_at=limit_at,
        grace_ms=round(settings.grace * 1000),
    )
    return room.but(dealing=False, race=race)


def enter(room: Room, now: int, player: str, limits: Limits) -> Room:
    race, seat = room.running, room.seats[player]
    if not race or now >= race.ends_at:
        raise Refusal("not_racing", "No race is running. Wait for the next one.")
    if player in race.racers:
        raise Refusal("already_racing", "You are already in this race.")
    if len(race.racers) >= limits.max_players:
        raise Refusal("limit", f"A race has at most {limits.max_players} racers.")
    racers = race.racers | {player: Racer(name=seat.name, kind=seat.kind)}
    return room.change_seat(player, sitting_out=False).but(race=race.but(racers=racers))


def finish(room: Room, race: Race, result: Result) -> Room:
    """Count the running race's result towards the evening's totals."""
    first = _outright_winner(result)
    for row in result.rows:
        if seat := room.seats.get(row.player):
            seat = seat.but(points=seat.points + row.points, wins=seat.wins + (row is first))
            room = room.with_seat(seat)
            if row is first and room.settings.first_to and seat.wins >= room.settings.first_to:
                room = room.but(champion=seat.player)
    racers = {player: racer.but(run=None) for player, racer in race.racers.items()}
    return room.but(
        race=race.but(settled=True, racers=racers),
        history=(*room.history, race.id)[-REMEMBERED_RACES:],
        races=room.races + 1,
    )


def _outright_winner(result: Result) -> ResultRow | None:
    """Alone in first place, having finished or beaten someone."""
    first, *others = [row for row in result.rows if row.place == 1]
    return first if first.points and not others else None


def _obstacle(room: Room, now: int) -> str | None:
    if room.daily and room.history:
        return "Only the first attempt at the daily deal counts. There is a new deal tomorrow."
    if room.daily and now >= room.daily.closes_at:
        return "This day is over. Open today's deal from the home page."
    if not any(seat.playing and not seat.pacer for seat in room.seats.values()):
        return "A race needs at least one player who is not sitting out."
    return None
