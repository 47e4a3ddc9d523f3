"""A room as a player or a spectator sees it, kept up to date."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, Self, TypeVar

from yukon_client.connection import Connection
from yukon_client.errors import Disconnected, Refusal
from yukon_client.outbox import Outbox
from yukon_shared import Action, Board, Command, IllegalMove, parse_action
from yukon_shared.protocol import messages as told
from yukon_shared.protocol import requests as ask
from yukon_shared.protocol.fields import Strength
from yukon_shared.protocol.settings import RoomSettings

Value = TypeVar("Value")
Settings = TypeVar("Settings", bound=RoomSettings)

_REPEATABLE = ask.Ready | ask.SitOut | ask.Rename | ask.Configure | ask.Lock
"""Requests that do the same when they are made twice."""


def build(model: type[Settings], values: Mapping[str, Any]) -> Settings:
    """The protocol ignores a field that it does not know, which here would hide a misspelling."""
    if unknown := values.keys() - model.model_fields.keys():
        known = ", ".join(model.model_fields)
        raise TypeError(f"There is no setting {min(unknown)!r}. The settings are {known}.")
    return model.model_validate(values)


class Room:
    """Made by `Client.join` and `Client.watch`. Read its attributes, and wait with `until`."""

    welcome: told.Welcome
    state: told.RoomState

    def __init__(
        self, connection: Connection, fetch_result: Callable[[str], Awaitable[told.Result]]
    ) -> None:
        self.progress: dict[str, told.ProgressRow] = {}
        """The rows of the room's race, by player."""
        self.result: told.Result | None = None
        """That of the last race to end."""
        self.race: str | None = None
        """The race that `board` and `seq` belong to."""
        self.board: Board | None = None
        """The player's own game, as far as the server has confirmed it."""
        self.seq = 0
        self.outage: Disconnected | None = None
        """Why the connection is down, while it is being restored."""
        self._connection, self._fetch_result = connection, fetch_result
        self._outbox = Outbox()
        self._has_arrived = False  # Until then there is no `welcome` or `state`.
        self._clock_offset = 0.0
        self._is_out = False  # An ack says so before the progress row does.
        self._handed_out: str | None = None
        self._ended: Exception | None = None
        self._changed = asyncio.Event()
        self._sendable = asyncio.Event()
        self._asking = asyncio.Lock()
        self._reply: asyncio.Future[Exception | None] | None = None  # While a pong is due.
        self._refusal: Refusal | None = None

    @property
    def player(self) -> str | None:
        return self.welcome.player

    @property
    def seat(self) -> told.Player | None:
        """This player's entry in `state.players`."""
        seats = self.state.players if self._has_arrived else []
        return next((seat for seat in seats if seat.player == self.player), None)

    @property
    def racing(self) -> bool:
        """Whether this player's race is running, as far as is known."""
        row = self.progress.get(self.player or "")
        on = self.state.phase == "racing" and self.state.race == self.race
        return on and row is not None and row.status == "racing" and not self._is_out

    @property
    def expected_board(self) -> Board | None:
        """`board` with the unanswered actions. A card that they turn up is still `??`."""
        board = self.board
        with suppress(IllegalMove):
            for play in self._outbox.plays:
                if board and play.race == self.race and play.seq > self.seq:
                    board = board.apply(play.action)
        return board

    def now(self) -> int:
        """The server's clock, in milliseconds since the epoch."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    async def changed(self) -> None:
        """Wait for anything new. Raises once the connection has ended for good."""
        if self._ended:
            raise self._ended
        await self._changed.wait()

    async def until(self, condition: Callable[[], Value | None]) -> Value:
        """Wait until the condition gives something true, and give that."""
        while not (value := condition()):
            await self.changed()
        return value

    async def next_race(self) -> Board:
        """Wait for the cards of a race that this has not given before."""
        board = await self.until(lambda: self.board if self._has_new_race() else None)
        self._handed_out = self.race
        return board

    async def race_result(self) -> told.Result:
        """Wait for the result of the race that this player last had cards in, else the room's."""
        race = self.race or await self.until(lambda: self.state.race)
        while not (self.result and self.result.race == race):
            if self.state.race != race:  # It ended, and the room moved on, during an outage.
                return await self._fetch_result(race)
            await self.changed()
        return self.result

    def submit(self, action: Action | str) -> asyncio.Future[told.Ack]:
        """Send an action without waiting. It is sent again after a reconnect until it is answered.

        A refusal fails its future with `Refusal`, and those of all later actions.
        """
        if self._ended:
            raise self._ended
        if not self.race:
            raise Refusal("not_racing", "No race has begun. Wait for it with next_race().")
        seq = max([self.seq, *(p.seq for p in self._outbox.plays if p.race == self.race)]) + 1
        action = parse_action(action) if isinstance(action, str) else action
        answer = self._outbox.add(ask.Play(race=self.race, seq=seq, action=action))
        self._sendable.set()
        return answer

    async def play(self, *actions: Action | str) -> list[told.Ack]:
        """Returns when all are stored. Raises `Refusal` for the first that is not."""
        return [await answer for answer in [self.submit(action) for action in actions]]

    async def ready(self, ready: bool = True) -> None:
        await self.request(ask.Ready(ready=ready))

    async def start(self) -> None:
        await self.request(ask.Start())

    async def add_bot(self, strength: Strength | str) -> None:
        await self.request(ask.AddBot(strength=strength))

    async def configure(self, **changes: Any) -> None:
        """Change some of the room's settings: `configure(variant="alaska", grace=30)`."""
        # All the settings are sent each time, so a change must build on the one before it.
        async with self._asking:
            settings = build(RoomSettings, dict(self.state.settings) | changes)
            await self._ask(ask.Configure(settings=settings))
            self.state = self.state.but(settings=settings)

    async def request(self, request: ask.RoomRequest) -> None:
        """Send any request, and return once the server has carried it out. Raises `Refusal`.

        Where the connection drops meanwhile it is sent again, unless doing it twice would differ
        from doing it once. Then this raises `Disconnected`.
        """
        async with self._asking:
            await self._ask(request)

    async def _ask(self, request: ask.RoomRequest) -> None:
        while True:
            # A caller that was cancelled may have left its pong on the way.
            await self.until(lambda: not (self.outage or self._ended or self._reply))
            reply = self._reply = asyncio.get_running_loop().create_future()
            await self._connection.send(request)
            await self._connection.send(ask.Ping())  # Answers keep their order: pong says "done".
            if not (error := await reply):
                return
            if isinstance(error, Refusal) or not isinstance(request, _REPEATABLE):
                raise error

    @asynccontextmanager
    async def _open(self) -> AsyncIterator[Self]:
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._send())]
        try:
            await self.until(lambda: self._has_arrived)
            yield self
        finally:
            self._end(Disconnected("This room has been left."))
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _listen(self) -> None:
        try:
            async with aclosing(self._connection.messages()) as messages:
                async for message in messages:
                    self._take(message)
                    self._sendable.set()
                    self._announce()
        except Exception as error:
            self._end(error)

    async def _send(self) -> None:
        while True:
            await self._sendable.wait()
            self._sendable.clear()
            while not self.outage and (play := self._outbox.next_to_send()):
                await self._connection.send(play)

    def _take(self, message: told.Message | Disconnected) -> None:
        match message:
            case Disconnected():
                self.outage = message
                self._outbox.start_over()
                self._settle_request(message)
            case told.Welcome():
                self.welcome, self.outage = message, None
            case told.RoomState():
                if self._has_arrived and message.race != self.state.race:
                    self.progress = {}
                self.state, self._has_arrived = message, True
                self._clock_offset = message.now - time.monotonic() * 1000
            case told.Progress():
                self.progress |= {row.player: row for row in message.rows}
            case told.BoardState():
                self.race, self.seq, self.board = message.race, message.seq, message.board()
                self._is_out = False
            case told.Ack():
                play = self._outbox.accept(message)
                if self.board and (message.race, message.seq) == (self.race, self.seq + 1):
                    self.seq += 1
                    self.board = self.board.apply(play.action, lambda *_: str(message.revealed))
                    self._is_out = self.board.view.won or play.action is Command.RESIGN
            case told.Refused(seq=None):
                self._refusal = Refusal(message.code, message.message)
            case told.Refused():
                self._outbox.refuse(Refusal(message.code, message.message))
            case told.Pong():
                self._settle_request(self._refusal)
            case told.Result():
                self.result = message

    def _has_new_race(self) -> bool:
        return self.race != self._handed_out and self.racing

    def _settle_request(self, error: Exception | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(error)
        self._reply = self._refusal = None

    def _end(self, error: Exception) -> None:
        self._ended = self._ended or error
        self._outbox.drop_all(error)
        self._settle_request(error)
        self._announce()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
