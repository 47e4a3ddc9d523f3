"""One socket's stay in a room, as a spectator or as a player."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from yukon_server.errors import Refusal
from yukon_server.rooms import lobby, seating
from yukon_server.rooms.room import Room
from yukon_server.service.attempt import not_racing
from yukon_server.service.hall import no_such_room
from yukon_server.service.node import Node
from yukon_server.service.referee import Referee
from yukon_server.service.room_feed import RoomFeed
from yukon_server.service.socket import Allowance, Socket, encode
from yukon_server.store.ledger import Place
from yukon_shared import Game
from yukon_shared.protocol.fields import CloseCode, player_id
from yukon_shared.protocol.messages import Welcome
from yukon_shared.protocol.requests import (
    HostRequest,
    Join,
    Play,
    Ready,
    Rename,
    RoomRequest,
    Start,
)


@asynccontextmanager
async def watch(
    node: Node, socket: Socket, code: str, token: str | None = None
) -> AsyncIterator["Spectator"]:
    """With a token, the spectator came by the watch-only link."""
    room = (await node.hall.look(code)).room
    if token not in (None, room.watch):  # Its room has expired, and another has the code now.
        raise no_such_room()
    feed, spectator = node.room_feed(code), Spectator(socket)
    if feed.spectators >= (most := node.settings.max_spectators):
        raise Refusal("limit", f"A room has at most {most} spectators.")
    feed.spectators += 1
    try:
        socket.send(encode(Welcome(player=None, code=None if token else code, watch=room.watch)))
        await feed.admit(spectator)
        yield spectator
    finally:
        feed.spectators -= 1
        feed.dismiss(spectator)


@asynccontextmanager
async def join(
    node: Node, socket: Socket, code: str, request: Join, allowance: Allowance
) -> AsyncIterator["Player"]:
    player = Player(node, socket, code, player_id(request.key), allowance)
    try:
        await player.sit_down(request)
        yield player
    finally:
        player.get_up()


class Spectator:
    def __init__(self, socket: Socket) -> None:
        self.socket = socket

    def may_stay(self, room: Room) -> bool:
        return True

    def race_is_on(self, room: Room, dealt: Game) -> None:
        """Spectators get no cards."""

    def play_at_once(self, request: Play) -> bool:
        return False

    async def play(self, request: Play) -> None:
        raise not_racing()

    async def catch_up(self) -> None:
        """Spectators have no action waiting for its answer."""

    async def ask(self, request: RoomRequest) -> None:
        if isinstance(request, HostRequest):
            raise lobby.not_host()
        raise Refusal("not_seated", "Spectators can only watch. Join the room to take part.")


class Player:
    def __init__(
        self, node: Node, socket: Socket, code: str, player: str, allowance: Allowance
    ) -> None:
        self._allowance = allowance
        self._node, self.socket, self._code, self._player = node, socket, code, player
        self._connection = node.presence.new_connection()
        self._since = 0
        self._tab: str | None = None
        self._feed: RoomFeed | None = None
        place = Place(code, player, self._connection)
        self._referee = Referee(node, socket, place, allowance)
        self._board_sent = ""

    async def sit_down(self, request: Join) -> None:
        node, player = self._node, self._player

        def take_seat(room: Room, now: int) -> Room:
            if player not in room.seats:
                self._allowance.new_seat()
            return seating.join(room, now, request, self._connection, node.settings)

        read = await node.hall.change(self._code, take_seat)
        self._since, self._tab, room = read.now, request.tab, read.room
        await node.store.players.note_room(player, self._code)
        await node.store.players.rename(player, request.name)
        await node.store.rooms.renew_watch_link(room)
        if room.race and player in room.race.racers:
            await self._referee.resume(room.race)
        self.socket.send(encode(Welcome(player=player, code=self._code, watch=room.watch)))
        self._feed = node.room_feed(self._code)
        await self._feed.admit(self)

    def get_up(self) -> None:
        if self._feed:
            self._feed.dismiss(self)
        self._node.background.spawn(self._node.presence.leave(self._code, self._connection))

    def may_stay(self, room: Room) -> bool:
        seat = room.seats.get(self._player)
        if seat and seat.connection == self._connection:
            return True
        # The join of a socket that this client has dropped can be stored after its next one.
        own_join = seat and self._tab and seat.tab == self._tab
        if seat and seat.connection and seat.since >= self._since and not own_join:
            self.socket.close(CloseCode.TAKEN_OVER, "You have joined from another tab or device.")
        elif self._player in room.removed:
            self.socket.close(CloseCode.REMOVED, "The host has removed you from this room.")
        elif self._player in room.erased:
            self.socket.close(CloseCode.REMOVED, "You have been erased from this server.")
        else:  # Its own late join came, this node's lease ran out, or a failover lost the join.
            self.socket.close(CloseCode.TRY_AGAIN)
        return False

    def race_is_on(self, room: Room, dealt: Game) -> None:
        race = room.race
        if race and self._player in race.racers and race.id != self._board_sent:
            self.socket.send(encode(self._referee.board(race.id, dealt)))
            self._board_sent = race.id

    async def ask(self, request: RoomRequest) -> None:
        node = self._node

        def answer(room: Room, now: int) -> Room:
            changed = lobby.answer(room, now, self._player, request, node.settings)
            # No race starts without one of these from its host.
            if self._player == room.host and request in (Start(), Ready(ready=True)):
                self._allowance.new_race(len(room.pacers))
            return changed

        await node.hall.change(self._code, answer)
        if isinstance(request, Rename):
            await node.store.players.rename(self._player, request.name)

    def play_at_once(self, request: Play) -> bool:
        return self._feed is not None and self._referee.play_at_once(self._feed, request)

    async def play(self, request: Play) -> None:
        if not self._feed:
            raise not_racing()
        await self._referee.play(self._feed, request)

    async def catch_up(self) -> None:
        await self._referee.catch_up()
