"""The WebSocket routes."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from pydantic import ValidationError
from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from yukon_server.errors import Refusal
from yukon_server.service import visit
from yukon_server.service.node import Node
from yukon_server.service.socket import close_in_doubt, encode, refuse
from yukon_server.store.database import Unavailable
from yukon_server.web import reading
from yukon_server.web.connection import Connection
from yukon_server.web.door import Door
from yukon_server.web.throttle import FLOOD_PAUSE_SECONDS, Throttle, address_of
from yukon_shared.errors import explain
from yukon_shared.protocol.fields import PROTOCOL, CloseCode
from yukon_shared.protocol.messages import Pong
from yukon_shared.protocol.requests import REQUEST, Join, Ping, Play, Request, RoomRequest, Watch

Handler = Callable[[HTTPConnection, Connection], Awaitable[None]]
Visitor = visit.Player | visit.Spectator


@dataclass(frozen=True)
class _Endpoint:
    """A bare ASGI application: every layer around it would be resumed for every message."""

    throttle: Throttle
    door: Door
    handler: Handler
    public: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = WebSocket(scope, receive, send)
        await request.accept()
        socket, address = Connection(request), address_of(scope)
        try:
            with self.throttle.socket(address, socket):
                self.throttle.requests.spend(address)
                self.door.check_origin(request)
                if not self.public:
                    self.door.require_password(request)
                await self.handler(request, socket)
        except Refusal as refusal:
            refuse(socket, refusal)
            passing = refusal.code == "limit"
            socket.close(CloseCode.TRY_AGAIN if passing else CloseCode.REFUSED, str(refusal))
        except Unavailable as error:
            close_in_doubt(socket, error)
        await socket.closed()


class Sockets:
    def __init__(self, node: Node, throttle: Throttle, door: Door) -> None:
        self._node, self._throttle, self._door = node, throttle, door

    def routes(self) -> list[WebSocketRoute]:
        return [
            self._route("/ws/rooms/{code:path}", self.room),
            self._route("/ws/watch/{token:path}", self.watch_link, public=True),
            self._route("/ws/leaderboards/{variant}/{board}", self.leaderboard),
            self._route("/ws/activity", self.activity),
        ]

    def _route(self, path: str, handler: Handler, public: bool = False) -> WebSocketRoute:
        return WebSocketRoute(path, _Endpoint(self._throttle, self._door, handler, public))

    async def room(self, request: HTTPConnection, socket: Connection) -> None:
        if not (first := await self._first_message(socket)):
            return
        code, address = reading.code(request), address_of(request.scope)
        stay = (
            visit.join(self._node, socket, code, first, self._throttle.allowance(address))
            if isinstance(first, Join)
            else visit.watch(self._node, socket, code)
        )
        with self._throttle.guessing(address):
            async with stay as visitor:
                await self._converse(socket, visitor)

    async def watch_link(self, request: HTTPConnection, socket: Connection) -> None:
        if not (first := await self._first_message(socket)):
            return
        if isinstance(first, Join):
            raise Refusal("not_allowed", "This link is for watching. Ask the host for the code.")
        token = reading.identifier(request, "token")
        code = await self._node.store.rooms.watched_code(token)
        async with visit.watch(self._node, socket, code or "-", token) as spectator:
            await self._converse(socket, spectator)

    async def leaderboard(self, request: HTTPConnection, socket: Connection) -> None:
        query = reading.board_query(request, self._node.settings)
        with self._node.live.leaderboard(socket, query):
            await self._converse(socket, visit.Spectator(socket))

    async def activity(self, _: HTTPConnection, socket: Connection) -> None:
        with self._node.live.activity(socket):
            await self._converse(socket, visit.Spectator(socket))

    async def _first_message(self, socket: Connection) -> Join | Watch | None:
        seconds = self._node.settings.first_message_seconds
        try:
            frame = await asyncio.wait_for(socket.receive(), seconds)
        except TimeoutError:
            raise Refusal("limit", f"Send join or watch within {seconds:g} seconds.") from None
        if frame is None:
            return None
        request = _parse(frame)
        if not isinstance(request, Join | Watch):
            raise Refusal("bad_message", "The first message must be join or watch.")
        if request.protocol != PROTOCOL:
            raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL}.")
        return request

    async def _converse(self, socket: Connection, visitor: Visitor) -> None:
        """Answers keep their order: any other waits for those of the actions before it."""
        shortcut = partial(self._play_at_once, socket, visitor)
        while (frame := await socket.receive(shortcut)) is not None:
            request, excess = None, self._throttle.commands.excess(socket)
            if excess:
                if socket.lost:
                    break  # What is left of its flood is not worth reading.
                await asyncio.sleep(FLOOD_PAUSE_SECONDS)
            try:
                request = _parse(frame)
                if excess and not isinstance(request, Ping):  # A ping is only slowed.
                    raise excess
                if isinstance(request, Play):
                    await visitor.play(request)
                else:
                    await visitor.catch_up()
                    await self._answer(socket, visitor, request)
            except Refusal as refusal:
                await visitor.catch_up()
                refuse(socket, refusal, request)
        await visitor.catch_up()  # Leaving frees the seat, and a last move still needs it.

    def _play_at_once(self, socket: Connection, visitor: Visitor, frame: str) -> bool:
        """Nearly every message is a good move. Any other is left, untouched, to `_converse`."""
        if self._throttle.commands.excess(socket, tokens=0):
            return False
        try:
            played = isinstance(request := _parse(frame), Play) and visitor.play_at_once(request)
        except (Refusal, *Unavailable):
            return False
        if played:
            self._throttle.commands.charge(socket, 1)
        return played

    async def _answer(
        self, socket: Connection, visitor: Visitor, request: Join | Watch | Ping | RoomRequest
    ) -> None:
        match request:
            case Ping():
                socket.send(encode(Pong(now=await self._node.store.now())))
            case Join() | Watch():
                raise Refusal("bad_message", "Only the first message can be join or watch.")
            case _:
                self._throttle.room_changes.spend(socket)
                await visitor.ask(request)


def _parse(frame: str | bytes) -> Request:
    try:
        return REQUEST.validator.validate_json(frame)  # type: ignore[no-any-return]
    except ValidationError as error:
        raise Refusal("bad_message", explain(error)) from None
