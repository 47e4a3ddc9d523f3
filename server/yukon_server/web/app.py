"""The Starlette application: its routes, its headers and its errors."""

from collections.abc import Awaitable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from yukon_server import metrics
from yukon_server.errors import Refusal
from yukon_server.service.node import Node
from yukon_server.service.socket import REDIS_DOWN
from yukon_server.store.database import Unavailable
from yukon_server.web.api import Api, json
from yukon_server.web.door import Door
from yukon_server.web.pages import Pages
from yukon_server.web.sockets import Sockets
from yukon_server.web.throttle import Throttle
from yukon_shared.protocol.api import Problem

# Framing is allowed, since the big screen is made to be embedded.
HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
]

_STATUS = {
    "bad_key": 401,
    "password_required": 401,
    "wrong_password": 403,
    "wrong_origin": 403,
    "still_secret": 403,
    "too_large": 413,
    "limit": 429,
    "busy": 503,
}


def create_app(node: Node, invite_url: str | None) -> ASGIApp:
    throttle, pages = Throttle(node.settings), Pages()
    door = Door(node.settings, throttle)
    sockets = Router(Sockets(node, throttle, door).routes())
    http = Starlette(
        routes=[
            *Api(node, throttle, door, pages.build, invite_url).routes(),
            Route("/{path:path}", pages, methods=["GET"]),
        ],
        middleware=[Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers=dict.fromkeys(
            (Refusal, HTTPException, ClientDisconnect, *Unavailable, Exception), _problem
        ),
    )

    def app(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """Sockets skip the middleware, which would cost them on every message."""
        return (sockets if scope["type"] == "websocket" else http)(scope, receive, send)

    return app


async def _problem(_: Request, error: Exception) -> Response:
    match error:
        case Refusal(code=code):
            metrics.REFUSALS.labels(code).inc()
            status = _STATUS.get(code, 404 if code.startswith("no_such_") else 400)
            return json(Problem(code=code, message=str(error)), status)
        case HTTPException(status_code=status, detail=detail):
            return json(
                Problem(code=detail.lower().replace(" ", "_"), message=f"{detail}."), status
            )
        case ClientDisconnect():
            return json(Problem(code="bad_request", message="The body was cut short."), 400)
        case _ if isinstance(error, Unavailable):
            return json(Problem(code="unavailable", message=REDIS_DOWN), 503)
    return json(Problem(code="server_fault", message="The server failed. Its log says how."), 500)
