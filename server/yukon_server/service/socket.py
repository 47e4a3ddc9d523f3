"""All that the service knows of a client's connection."""

from typing import Protocol

from yukon_server import metrics
from yukon_server.errors import Refusal
from yukon_server.service.background import report
from yukon_shared.model import Model
from yukon_shared.protocol.fields import CloseCode
from yukon_shared.protocol.messages import Refused
from yukon_shared.protocol.requests import Play, Request

REDIS_DOWN = "The server cannot reach its storage. Play goes on when it is back."
SOCKETS_A_TURN = 20
"""A frequent broadcast lets the node's moves go first after this many."""


class Socket(Protocol):
    """Nothing here waits, so no client can hold up another."""

    @property
    def behind(self) -> bool:
        """What was sent earlier has not left yet."""

    def send(self, message: bytes) -> None: ...

    def close(self, code: int, reason: str = "") -> None: ...


class Allowance(Protocol):
    """What the client's address may still ask for. Each raises a Refusal when it is used up."""

    def new_seat(self) -> None: ...

    def new_race(self, pacers: int) -> None: ...

    def replay(self, actions: int) -> None: ...


def encode(message: Model) -> bytes:
    return message.__pydantic_serializer__.to_json(message)


def refuse(socket: Socket, refusal: Refusal, request: Request | None = None) -> None:
    metrics.REFUSALS.labels(refusal.code).inc()
    race, seq = (request.race, request.seq) if isinstance(request, Play) else (None, None)
    socket.send(encode(Refused(code=refusal.code, message=str(refusal), race=race, seq=seq)))


def close_in_doubt(socket: Socket, error: Exception) -> None:
    """A write may have happened, so this is no refusal. Rejoining shows the truth."""
    report(error)
    socket.close(CloseCode.TRY_AGAIN, REDIS_DOWN)
