"""Who sits in a room."""

from collections.abc import Collection
from itertools import count

from yukon_server.errors import Refusal
from yukon_server.limits import Limits
from yukon_server.rooms import runs
from yukon_server.rooms.room import ERASED_NAME, Room, Seat, stand_in
from yukon_shared.protocol.api import Recording
from yukon_shared.protocol.fields import Strength, player_id
from yukon_shared.protocol.messages import ResultRow
from yukon_shared.protocol.requests import Join

REMEMBERED_REMOVALS = 200


def join(room: Room, now: int, request: Join, connection: str, limits: Limits) -> Room:
    player = player_id(request.key)
    if player in room.removed:
        raise Refusal("removed", "The host has removed you from this room.")
    if player not in room.seats:
        if room.locked and player != room.host:
            raise Refusal("room_locked", "This room is locked. You can still watch.")
        room = _seat(room, Seat(player=player, name=request.name), limits)
    room = room.but(erased=tuple(other for other in room.erased if other != player))
    kind = "bot" if request.bot else "person"
    return room.change_seat(
        player, name=request.name, kind=kind, connection=connection, tab=request.tab, since=now
    )


def leave(room: Room, now: int, connections: Collection[str]) -> Room:
    """Sockets have gone. Their seats stay, so that a reload finds everything as it was."""
    for seat in room.seats.values():
        if seat.connection in connections:
            room = room.change_seat(seat.player, connection=None, tab=None, since=now)
    return room


def add_bot(room: Room, strength: Strength, limits: Limits) -> Room:
    if sum(isinstance(pacer, Strength) for pacer in room.pacers.values()) >= limits.max_bots:
        raise Refusal("limit", f"A room has at most {limits.max_bots} bots.")
    names = (f"{strength.title()} bot" + (f" {n}" if n > 1 else "") for n in count(1))
    name = next(name for name in names if stand_in("bot", name) not in room.seats)
    seat = Seat(player=stand_in("bot", name), name=name, kind="bot", pacer=strength)
    return _seat(room, seat, limits)


def recording_id(player: str) -> str:
    """The id under which a player's recordings race: one can race oneself, and erase them too."""
    return stand_in("recording", player)


def add_recording(room: Room, recording: Recording, row: ResultRow, limits: Limits) -> Room:
    player = row.player if row.kind == "recording" else recording_id(row.player)
    return _seat(
        room, Seat(player=player, name=row.name, kind="recording", pacer=recording), limits
    )


def remove(room: Room, now: int, player: str) -> Room:
    if player == room.host:
        raise Refusal("not_allowed", "Hand the room over to someone else before you leave it.")
    if seat_of(room, player).pacer is None:  # Storing the loss of their seat resigns for them.
        room = room.but(removed=(*room.removed, player)[-REMEMBERED_REMOVALS:])
    elif (race := room.running) and (racer := race.racers.get(player)) and racer.run:
        racer = racer.but(run=runs.resigned_at(racer.run, max(0, now - race.starts_at)))
        room = room.but(race=race.but(racers=race.racers | {player: racer}))
    return room.without_seat(player)


def erase(room: Room, player: str) -> Room:
    if (race := room.race) and (racer := race.racers.get(player)):
        racers = {p: other for p, other in race.racers.items() if p != player}
        if room.running and racer.run is None:  # Losing the seat resigns, and the row stays.
            racers[player] = racer.but(name=ERASED_NAME, erased=True)
        room = room.but(race=race.but(racers=racers))
    if player in room.seats and room.seats[player].connection:
        room = room.but(erased=(*room.erased, player)[-REMEMBERED_REMOVALS:])
    return room.without_seat(player)


def seat_of(room: Room, player: str) -> Seat:
    if player not in room.seats:
        raise Refusal("no_such_player", "That player has no seat in this room.")
    return room.seats[player]


def _seat(room: Room, seat: Seat, limits: Limits) -> Room:
    """In a full room, a newcomer gets the seat of whoever has left and has the least to lose."""
    if len(room.seats) >= limits.max_players:
        needed = {room.host, *(room.running.racers if room.running else ())}
        spare = [s for s in room.seats.values() if not s.present and s.player not in needed]
        if not spare:
            raise Refusal("room_full", f"This room is full: it has {limits.max_players} seats.")
        room = room.without_seat(min(spare, key=lambda s: (s.points, s.since)).player)
    return room.with_seat(seat)
