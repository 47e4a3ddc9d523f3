"""What players ask of their room, and what the room does by itself as time passes."""

from yukon_server.errors import Refusal
from yukon_server.limits import Limits
from yukon_server.rooms import racing, seating
from yukon_server.rooms.room import Room, Seat
from yukon_shared.protocol import requests as ask
from yukon_shared.protocol.settings import RoomSettings

RELOAD_MS = 3000
"""Someone who has left is waited for this long, so that a reload does not miss the start."""


def not_host() -> Refusal:
    return Refusal("not_host", "Only the host can do that.")


def answer(room: Room, now: int, player: str, request: ask.RoomRequest, limits: Limits) -> Room:
    seating.seat_of(room, player)
    if isinstance(request, ask.HostRequest) and player != room.host:
        raise not_host()
    if room.daily and not isinstance(request, ask.Start | ask.Ready | ask.Rename):
        raise Refusal("not_allowed", "The daily deal is the same for everyone, and raced alone.")
    if isinstance(request, ask.Start | ask.Configure | ask.AddBot) and not room.between_races:
        raise Refusal("already_racing", "A race is under way. Wait for it to end.")
    match request:
        case ask.Ready():
            # A rematch that was asked for just too late must not count towards the one after.
            return room.change_seat(player, ready=request.ready and room.between_races)
        case ask.SitOut():
            return room.change_seat(player, sitting_out=request.out, ready=False)
        case ask.Rename():
            return room.change_seat(player, name=request.name)
        case ask.Enter():
            return racing.enter(room, now, player, limits)
        case ask.Start():
            return racing.start(room, now)
        case ask.Configure():
            return _configure(room, request.settings)
        case ask.AddBot():
            return seating.add_bot(room, request.strength, limits)
        case ask.Lock():
            return room.but(locked=request.locked)
        case ask.Remove():
            return seating.remove(room, now, request.player)
        case ask.HandOver():
            heir = seating.seat_of(room, request.player)
            if heir.kind != "person" or not heir.present:
                raise Refusal("not_allowed", "Only a person who is here can be the host.")
            return room.but(host=heir.player)


def tick(room: Room, now: int, limits: Limits) -> Room:
    """Runs after every change, and at `next_tick`."""
    if (succession := _succession(room, limits)) and now >= succession[0]:
        room = room.but(host=succession[1].player)
    if (at := _start_time(room)) is not None and now >= at:
        room = racing.start(room, now)
    return room


def next_tick(room: Room, now: int, limits: Limits) -> int | None:
    """When the room will next change, or look different, with nobody doing anything."""
    succession, race = _succession(room, limits), room.running
    times = [_start_time(room), succession[0] if succession else None]
    times += [race.starts_at if now < race.starts_at else race.ends_at] if race else []
    return min((time for time in times if time is not None), default=None)


def _configure(room: Room, settings: RoomSettings) -> Room:
    if (settings.variant, settings.deal) != (room.settings.variant, room.settings.deal):
        seats = {p: seat for p, seat in room.seats.items() if seat.kind != "recording"}
        room = room.but(seats=seats, verdict=None)
    return room.but(settings=settings)


def _start_time(room: Room) -> int | None:
    """When the race starts by itself: two or more are there, and all are ready, the host too."""
    host = room.seats.get(room.host)
    playing = [seat for seat in room.seats.values() if seat.playing]
    if not (room.between_races and host and host.playing and len(playing) > 1):
        return None
    if not all(seat.ready or seat.pacer for seat in playing):
        return None
    away = (seat for seat in room.seats.values() if not seat.present and not seat.sitting_out)
    return max((seat.since + RELOAD_MS for seat in away), default=0)


def _succession(room: Room, limits: Limits) -> tuple[int, Seat] | None:
    """When the host's role passes on, and to whom: the person who has been here longest."""
    host = room.seats.get(room.host)
    people = [seat for seat in room.seats.values() if seat.present and seat.kind == "person"]
    if (host and host.present) or not people:
        return None
    heir = min(people, key=lambda seat: seat.since)
    # Counted from the heir's arrival too: a host often leaves the page to send the invitation.
    waiting_since = max(heir.since, host.since if host else 0)
    return waiting_since + round(limits.host_away_seconds * 1000), heir
