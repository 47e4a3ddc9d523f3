"""One socket's stay in a room, as a spectator or as a player."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from yukon_server import metrics
from yukon_server.errors import Refusal
from yukon_server.rooms import lobby, runs, seating
from yukon_server.rooms.room import Race, Room
from yukon_server.service.attempt import Attempt, not_racing
from yukon_server.service.hall import no_such_room
from yukon_server.service.node import Node
from yukon_server.service.room_feed import RoomFeed
from yukon_server.service.socket import Allowance, Socket, encode
from yukon_server.store.ledger import NOT_RACING, UNSEATED, Entry
from yukon_shared import Action, Command, Game, IllegalMove, Move
from yukon_shared.protocol.fields import CloseCode, player_id
from yukon_shared.protocol.messages import BoardState, Welcome
from yukon_shared.protocol.requests import (
    HostRequest,
    Join,
    Play,
    Ready,
    Rename,
    RoomRequest,
    Start,
)
from yukon_shared.view import score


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

    async def play(self, request: Play) -> None:
        raise not_racing()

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
        self._feed: RoomFeed | None = None
        self._attempt: Attempt | None = None
        self._board_sent = ""

    async def sit_down(self, request: Join) -> None:
        node, player = self._node, self._player

        def take_seat(room: Room, now: int) -> Room:
            if player not in room.seats:
                self._allowance.new_seat()
            return seating.join(room, now, request, self._connection, node.settings)

        read = await node.hall.change(self._code, take_seat)
        self._since, room = read.now, read.room
        await node.store.players.note_room(player, self._code)
        await node.store.players.rename(player, request.name)
        await node.store.rooms.renew_watch_link(room)
        # No other socket can add to the run now, so this copy stays true.
        if room.race and player in room.race.racers:
            [run] = await node.store.rooms.runs(self._code, room.race.id, [player])
            run = run or await node.store.races.run(room.race.id, player) or ""
            self._attempt = await self._replay(room.race.id, room.race.dealt(), run)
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
        if seat and seat.connection and seat.since >= self._since:
            self.socket.close(CloseCode.TAKEN_OVER, "You have joined from another tab or device.")
        elif self._player in room.removed:
            self.socket.close(CloseCode.REMOVED, "The host has removed you from this room.")
        elif self._player in room.erased:
            self.socket.close(CloseCode.REMOVED, "You have been erased from this server.")
        else:  # This node's lease ran out, or a failover lost the join.
            self.socket.close(CloseCode.TRY_AGAIN)
        return False

    def race_is_on(self, room: Room, dealt: Game) -> None:
        race = room.race
        if race and self._player in race.racers and race.id != self._board_sent:
            if not self._attempt or self._attempt.race != race.id:
                self._attempt = Attempt(race.id, dealt)
            board = BoardState.of(race.id, self._attempt.seq, self._attempt.game.board)
            self.socket.send(encode(board))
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

    async def play(self, request: Play) -> None:
        began, attempt = time.perf_counter(), self._attempt
        if not attempt or attempt.race != request.race:
            attempt = await self._earlier_attempt(request.race)
        if attempt.has(request.seq, request.action):
            self.socket.send(attempt.ack(request.seq))
            return
        feed, race = self._running(attempt)
        if not (row := await self._store(race, attempt, request)):
            return
        self.socket.send(attempt.ack(request.seq))
        metrics.MOVES.inc()
        metrics.ACK_SECONDS.observe(time.perf_counter() - began)
        feed.progress.hear(race.id, self._player, row)
        if attempt.status != "racing":
            # The race may now end sooner, and perhaps with nobody left to notice.
            await self._node.store.schedule.move({(self._code, attempt.race): 0})

    def _running(self, attempt: Attempt) -> tuple[RoomFeed, Race]:
        """As far as this node knows. Redis has the last word."""
        feed = self._feed
        race = feed and feed.room and feed.room.running
        if not (feed and race and race.id == attempt.race and attempt.status == "racing"):
            raise not_racing()
        if not race.starts_at <= feed.now() < race.ends_at:
            raise not_racing()
        return feed, race

    async def _store(self, race: Race, attempt: Attempt, request: Play) -> str | None:
        """Judge an action and store it. Gives the new row, unless this socket has lost its seat."""
        action = request.action
        if request.seq != attempt.seq + 1:
            raise Refusal("out_of_order", f"The next action has seq {attempt.seq + 1}.")
        if attempt.seq >= (most := self._node.settings.max_actions) and not _leads_out(action):
            raise Refusal("limit", f"After {most} actions you can only go home, finish or resign.")
        try:
            game = attempt.game.play(action)
        except IllegalMove as error:
            raise Refusal("illegal_move", str(error)) from None

        view, status = game.board.view, runs.status_after(action, game)
        home, hidden = view.home, view.hidden
        starts_grace = status == "won" and race.racers[self._player].kind == "person"
        entry = Entry(
            race.id,
            self._player,
            self._connection,
            request.seq,
            str(action),
            home,
            hidden,
            score(home, hidden),
            status,
            race.grace_ms if starts_grace else False,
        )
        outcome = await self._node.store.ledger.append(self._code, entry)
        if outcome == NOT_RACING:
            raise not_racing()
        if outcome == UNSEATED:
            if self.may_stay((await self._node.hall.look(self._code)).room):
                self.socket.close(CloseCode.TRY_AGAIN)  # A failover has lost actions.
            return None
        attempt.accept(action, game, status)
        return outcome

    async def _earlier_attempt(self, race: str) -> Attempt:
        """An ack can be asked for again after the room has moved on."""
        self._allowance.replay(0)
        result = await self._node.store.races.result(race)
        run = await self._node.store.races.run(race, self._player)
        if not (result and result.deal and run):
            raise not_racing()
        return await self._replay(race, Game.deal(result.variant, result.deal), run)

    async def _replay(self, race: str, dealt: Game, run: str) -> Attempt:
        self._allowance.replay(runs.length(run))
        return await Attempt.replay(race, dealt, run)


def _leads_out(action: Action) -> bool:
    return (
        action.to == "F" if isinstance(action, Move) else action in (Command.FINISH, Command.RESIGN)
    )
