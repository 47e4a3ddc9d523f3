"""What others may see of a room. The deal of a running race has no field here."""

from yukon_server.rooms.room import Room
from yukon_shared.protocol.messages import ListedRoom, Player, RoomState


def state(room: Room, now: int) -> RoomState:
    race = room.race
    told = RoomState(
        phase=room.phase(now),
        variant=room.settings.variant,
        host=room.host,
        players=_players(room),
        now=now,
        settings=room.settings,
        verdict=room.verdict,
        locked=room.locked,
        races=room.races,
        champion=room.champion,
        daily=room.daily.day if room.daily else None,
    )
    if race is None:
        return told
    return told.but(
        race=race.id,
        ranked=race.ranked,
        commitment=race.commitment,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
    )


def listing(room: Room, now: int) -> ListedRoom | None:
    """The room on the home page, where its host has listed it and somebody is in it."""
    if not room.settings.listed or not any(seat.connection for seat in room.seats.values()):
        return None
    return ListedRoom(
        code=room.code,
        variant=room.settings.variant,
        phase=room.phase(now),
        host=room.seats[room.host].name if room.host in room.seats else "",
        players=sum(seat.playing for seat in room.seats.values()),
        locked=room.locked,
    )


def _players(room: Room) -> list[Player]:
    racers = room.race.racers if room.race else {}
    players = [
        Player(
            player=player,
            name=seat.name,
            ready=seat.ready or seat.pacer is not None,
            kind=seat.kind,
            present=seat.present,
            sitting_out=seat.sitting_out,
            in_race=player in racers,
            points=seat.points,
            wins=seat.wins,
        )
        for player, seat in room.seats.items()
        if seat.present or seat.points or player in racers or player == room.host
    ]
    return players + [
        Player(
            player=p,
            name=r.name,
            kind=r.kind,
            ready=False,
            present=False,
            removed=True,
            in_race=True,
        )
        for p, r in racers.items()
        if room.running and p not in room.seats
    ]
