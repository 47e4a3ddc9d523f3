"""The HTTP routes."""

import asyncio
import io
from collections.abc import AsyncIterator, Awaitable, Callable
from importlib.metadata import version

import segno
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from yukon_server.errors import Refusal
from yukon_server.rooms import boards
from yukon_server.service.archive import BoardQuery
from yukon_server.service.node import Node
from yukon_server.service.socket import encode
from yukon_server.web import export, reading
from yukon_server.web.door import COOKIE, Door
from yukon_server.web.throttle import BYTES_A_REQUEST, FLOOD_PAUSE_SECONDS, Throttle, address_of
from yukon_shared import Unreadable
from yukon_shared.deals import deal_name, layout
from yukon_shared.model import Model
from yukon_shared.protocol import api
from yukon_shared.protocol.messages import Leaderboard

Handler = Callable[[Request], Awaitable[Model | Response]]

HEALTH_SECONDS = 2
MAX_QR_CHARACTERS = 300
QR_CHARACTERS_A_REQUEST = 15
EXPORT_PAGE = 500
COOKIE_SECONDS = 365 * 86_400


def json(model: Model, status: int = 200) -> Response:
    return Response(encode(model), status, {"Cache-Control": "no-store"}, "application/json")


class Api:
    def __init__(
        self, node: Node, throttle: Throttle, door: Door, build: str, invite_url: str | None
    ) -> None:
        self._node, self._throttle, self._door = node, throttle, door
        self._settings, self._archive = node.settings, node.archive
        self._info = {"version": version("yukon-race"), "build": build, "invite_url": invite_url}

    def routes(self) -> list[Route]:
        return [
            Route("/healthz", self.health),
            self._route("GET /api/server", self.server, public=True),
            self._route("POST /api/password", self.password, public=True),
            self._route("GET /api/qr", self.qr, public=True),
            self._route("POST /api/rooms", self.new_room),
            self._route("GET /api/rooms/{code}/results", self.room_results),
            self._route("POST /api/daily/{variant}", self.daily),
            self._route("GET /api/races/{race}", self.race),
            self._route("GET /api/races/{race}/runs/{player}", self.run),
            self._route("GET /api/races/{race}/review", self.review),
            self._route("GET /api/races/{race}/review/{player}", self.review),
            self._route("GET /api/deals/{deal}", self.deal),
            self._route("POST /api/deals", self.new_deal),
            self._route("POST /api/hints", self.hint),
            self._route("GET /api/leaderboards/{variant}/{board}", self.leaderboard),
            self._route("GET /api/activity", self.activity),
            self._route("DELETE /api/players/me", self.erase),
            self._route("GET /api/players/{player}", self.player),
        ]

    def _route(self, line: str, handler: Handler, public: bool = False) -> Route:
        async def endpoint(request: Request) -> Response:
            address, requests = address_of(request.scope), self._throttle.requests
            if excess := requests.excess(address):
                await asyncio.sleep(FLOOD_PAUSE_SECONDS)
                raise excess
            self._door.check_origin(request)
            if not public:
                self._door.require_password(request)
            answer = await handler(request)
            response = answer if isinstance(answer, Response) else json(answer)
            requests.charge(
                address, int(response.headers.get("content-length", 0)) / BYTES_A_REQUEST
            )
            return response

        method, path = line.split()
        return Route(path, endpoint, methods=[method])

    async def health(self, _: Request) -> Response:
        """Renewing the lease is a write, so this fails on a full or read-only Redis too."""
        await asyncio.wait_for(self._node.presence.renew(), HEALTH_SECONDS)
        return Response(b'{"status":"ok"}', media_type="application/json")

    async def server(self, request: Request) -> Model:
        return api.ServerInfo(
            **self._info,
            password_needed=not self._door.is_open_to(request),
            time_zone=self._settings.time_zone,
            today=str(boards.day_of(await self._node.store.now(), self._settings.zone)),
        )

    async def password(self, request: Request) -> Response:
        given = await self._body(request, api.Password)
        self._door.check_password(given.password, request)
        response, secure = Response(status_code=204), request.url.scheme == "https"
        response.set_cookie(COOKIE, self._door.cookie, COOKIE_SECONDS, secure=secure, httponly=True)
        return response

    async def qr(self, request: Request) -> Response:
        text = request.query_params.get("text", "")
        if not 0 < len(text.encode()) <= MAX_QR_CHARACTERS:
            raise Refusal("bad_request", f"text: Give 1 to {MAX_QR_CHARACTERS} characters.")
        self._throttle.requests.charge(
            address_of(request.scope), len(text) / QR_CHARACTERS_A_REQUEST
        )
        picture = io.BytesIO()
        # A fixed mask spares the trial of all eight, which would hold up the event loop.
        segno.make_qr(text, mask=0).save(picture, kind="svg", omitsize=True, light="#fff")
        headers = {"Cache-Control": "private, max-age=86400"}
        return Response(picture.getvalue(), headers=headers, media_type="image/svg+xml")

    async def new_room(self, request: Request) -> Response:
        host = reading.caller(request)
        wanted = await self._body(request, api.NewRoom)
        self._throttle.new_room(address_of(request.scope))
        return json(api.RoomCreated(code=await self._node.hall.open(host, wanted)), 201)

    async def daily(self, request: Request) -> Model:
        player, variant = reading.caller(request), reading.variant(request)
        self._throttle.new_room(address_of(request.scope))
        return api.RoomCreated(code=await self._node.hall.open_daily(player, variant))

    async def room_results(self, request: Request) -> Model | Response:
        with self._throttle.guessing(address_of(request.scope)):
            room = (await self._node.hall.look(reading.code(request))).room
        results = api.RoomResults(races=await self._archive.results(list(room.history)))
        if not (form := _format(request)):
            return results
        content = export.results_csv(results.races) if form == "csv" else encode(results)
        return Response(content, headers=_download("yukon-race-results", form))

    async def race(self, request: Request) -> Model:
        return await self._archive.result(reading.identifier(request, "race"))

    async def run(self, request: Request) -> Model:
        race, player = (reading.identifier(request, name) for name in ("race", "player"))
        return await self._archive.run(race, player)

    async def review(self, request: Request) -> Model:
        race = reading.identifier(request, "race")
        player = reading.identifier(request, "player") if "player" in request.path_params else None
        return await self._node.advisor.review(race, player, address_of(request.scope))

    async def deal(self, request: Request) -> Model:
        try:
            name = deal_name(request.path_params["deal"])
        except Unreadable as error:
            raise Refusal("bad_request", str(error)) from None
        return api.Layout(deal=name, columns=layout(name))

    async def new_deal(self, request: Request) -> Model:
        wanted = await self._body(request, api.NewDeal)
        number = await self._node.dealer.solo_number(wanted.variant, wanted.kind == "winnable")
        return api.Layout(deal=number, columns=layout(number))

    async def hint(self, request: Request) -> Model:
        wanted = await self._body(request, api.HintRequest)
        return await self._node.advisor.hint(wanted, address_of(request.scope))

    async def leaderboard(self, request: Request) -> Model | Response:
        query, now = reading.board_query(request, self._settings), await self._node.store.now()
        page = await self._archive.leaderboard(query, now)
        if not (form := _format(request)):
            return page
        name = f"yukon-race-{page.variant}-{page.board}"
        pages = min(page.total, self._settings.max_export) / self._settings.max_page
        self._throttle.requests.charge(address_of(request.scope), pages)
        return StreamingResponse(self._whole_board(page, form, now), headers=_download(name, form))

    async def activity(self, _: Request) -> Model:
        return await self._archive.activity(await self._node.store.now())

    async def player(self, request: Request) -> Model:
        return await self._archive.player(reading.identifier(request, "player"))

    async def erase(self, request: Request) -> Response:
        await self._node.corrections.erase(reading.caller(request))
        return Response(status_code=204)

    async def _body(self, request: Request, model: type[reading.Body]) -> reading.Body:
        data = await reading.body(request, self._settings)
        self._throttle.requests.charge(address_of(request.scope), len(data) / BYTES_A_REQUEST)
        return reading.parse(model, data)

    async def _whole_board(self, board: Leaderboard, form: str, now: int) -> AsyncIterator[str]:
        """A page at a time, so that a long board holds up nobody."""
        columns = export.RATING_COLUMNS if board.board == "rating" else export.TIME_COLUMNS
        opening = board.but(rows=[]).model_dump_json().removesuffix("]}")
        yield export.header(columns) if form == "csv" else opening
        most = min(board.total, self._settings.max_export)
        for offset in range(0, most, EXPORT_PAGE):
            limit = min(EXPORT_PAGE, most - offset)
            query = BoardQuery(variant=board.variant, board=board.board, offset=offset, limit=limit)
            rows = (await self._archive.leaderboard(query, now)).rows
            if form == "csv":
                yield export.board_csv(rows, columns)
            elif rows:
                yield ("," if offset else "") + ",".join(row.model_dump_json() for row in rows)
        yield "" if form == "csv" else "]}"


def _format(request: Request) -> str:
    if (form := request.query_params.get("format", "").lower()) not in ("", "csv", "json"):
        raise Refusal("bad_request", "format: Choose csv or json.")
    return form


def _download(name: str, form: str) -> dict[str, str]:
    return {
        "Content-Type": "text/csv; charset=utf-8" if form == "csv" else "application/json",
        "Content-Disposition": f'attachment; filename="{name}.{form}"',
        "Cache-Control": "no-store",
    }
