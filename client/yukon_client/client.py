"""The way into a server."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, aclosing
from typing import Any, Self, TypeVar
from urllib.parse import quote, urlencode

import httpx
from pydantic import ValidationError

from yukon_client.connection import Connection, is_local
from yukon_client.errors import Disconnected, Refusal
from yukon_client.links import Invitation, server_url
from yukon_client.room import Room, build
from yukon_shared import Variant
from yukon_shared.model import Model
from yukon_shared.protocol import api
from yukon_shared.protocol.fields import PROTOCOL, player_id
from yukon_shared.protocol.messages import Leaderboard, Result
from yukon_shared.protocol.requests import Join, Watch

Answer = TypeVar("Answer", bound=Model)

TIMEOUT_SECONDS = 40


class Client:
    """One player's dealings with one server. The key is the player: keep it to stay the same."""

    def __init__(
        self, url: str = "localhost:8000", key: str | None = None, password: str | None = None
    ) -> None:
        self.url = server_url(url)
        self.key = key or secrets.token_urlsafe(32)
        self.player = player_id(self.key)
        self._headers = {"Yukon-Password": quote(password)} if password else {}
        self._http: httpx.AsyncClient | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._http:
            await self._http.aclose()
            self._http = None

    async def create_room(self, variant: Variant | str, **settings: Any) -> str:
        """Gives the room's code. The settings are those of `NewRoom`, such as `deal` and `bots`."""
        body = build(api.NewRoom, {"variant": variant, **settings})
        return (await self._call("POST", "api/rooms", api.RoomCreated, body)).code

    async def daily_room(self, variant: Variant | str) -> str:
        """The code of this player's room for today's deal."""
        return (await self._call("POST", _path("api/daily", variant), api.RoomCreated)).code

    def join(self, room: str, name: str, *, bot: bool = False) -> AbstractAsyncContextManager[Room]:
        """Take a seat, by a room's code or link. A program that plays says `bot=True`."""
        first = Join(protocol=PROTOCOL, key=self.key, name=name, bot=bot, tab=secrets.token_hex(8))

        def hello() -> Join:
            """A rejoin must not take back a rename."""
            return first.but(name=joined.seat.name) if joined.seat else first

        joined = Room(self._connection(_room_path(room), hello), self.result)
        return joined._open()

    def watch(self, room: str) -> AbstractAsyncContextManager[Room]:
        """Follow a room, by its code, its link or its watch-only link."""
        connection = self._connection(_room_path(room), lambda: Watch(protocol=PROTOCOL))
        return Room(connection, self.result)._open()

    async def info(self) -> api.ServerInfo:
        return await self._call("GET", "api/server", api.ServerInfo)

    async def result(self, race: str) -> Result:
        return await self._call("GET", _path("api/races", race), Result)

    async def leaderboard(
        self, variant: Variant | str, board: str = "fastest", **page: int | str
    ) -> Leaderboard:
        """The page is chosen by `offset`, `limit` and `around`."""
        path = _path("api/leaderboards", variant, board)
        return await self._call("GET", f"{path}?{urlencode(page)}", Leaderboard)

    async def follow_leaderboard(
        self, variant: Variant | str, board: str = "fastest", **page: int | str
    ) -> AsyncIterator[Leaderboard]:
        """The board now and after each change, through any restart of the server."""
        path = _path("ws/leaderboards", variant, board)
        async with aclosing(self._connection(f"{path}?{urlencode(page)}").messages()) as messages:
            async for message in messages:
                if isinstance(message, Leaderboard):
                    yield message

    def _connection(self, path: str, hello: Callable[[], Model] | None = None) -> Connection:
        return Connection("ws" + self.url[len("http") :] + path, self._headers, hello)

    async def _call(
        self, method: str, path: str, answer: type[Answer], body: Model | None = None
    ) -> Answer:
        self._http = self._http or httpx.AsyncClient(
            headers=self._headers | {"Authorization": f"Bearer {self.key}"},
            timeout=TIMEOUT_SECONDS,
            trust_env=not is_local(self.url),
        )
        content = body.model_dump_json() if body else None
        try:
            response = await self._http.request(method, self.url + path, content=content)
            if response.is_success:
                return answer.model_validate_json(response.content)
            problem = api.Problem.model_validate_json(response.content)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Disconnected(f"Cannot reach {self.url}: {error}") from None
        except ValidationError:
            status = response.status_code
            raise Disconnected(f"No Yukon Race answers at {self.url} (HTTP {status}).") from None
        raise Refusal(problem.code, problem.message)


def _path(route: str, *parts: str) -> str:
    return "/".join([route, *(quote(part, safe="") for part in parts)])


def _room_path(room: str) -> str:
    _, code, token = Invitation.parse(room)
    return _path("ws/watch", token) if token else _path("ws/rooms", code or "")
