"""From the parts of a request to checked values."""

from typing import TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.requests import HTTPConnection, Request

from yukon_server.errors import Refusal
from yukon_server.limits import Limits
from yukon_server.service.archive import BoardQuery
from yukon_shared import Variant
from yukon_shared.errors import explain
from yukon_shared.protocol.fields import Key, PlayerId, RaceId, player_id, room_code

Body = TypeVar("Body", bound=BaseModel)

_KEY: TypeAdapter[str] = TypeAdapter(Key)
_ID: TypeAdapter[str] = TypeAdapter(RaceId)


class _Paging(BaseModel):
    offset: int = Field(0, ge=0, lt=2**31)
    limit: int = Field(50, ge=1)
    around: PlayerId | None = None


async def body(request: Request, limits: Limits) -> bytes:
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > limits.max_body_bytes:
            raise Refusal("too_large", f"A body has at most {limits.max_body_bytes} bytes.")
    return data


def parse(model: type[Body], data: bytes) -> Body:
    try:
        return model.model_validate_json(data)
    except ValidationError as error:
        raise Refusal("bad_request", explain(error)) from None


def caller(request: Request) -> str:
    """The player whose key the request carries."""
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    try:
        return player_id(_KEY.validate_python(key.strip() if scheme.lower() == "bearer" else ""))
    except ValidationError:
        raise Refusal(
            "bad_key", "Send Authorization: Bearer KEY, a key being 32 to 128 of A-Za-z0-9_-."
        ) from None


def variant(request: HTTPConnection) -> Variant:
    try:
        return Variant(request.path_params["variant"])
    except ValueError:
        raise Refusal("no_such_variant", f"The variants are {', '.join(Variant)}.") from None


def identifier(request: HTTPConnection, name: str) -> str:
    """A race, a player or a token. What cannot be one becomes one that names nothing."""
    return _harmless(request.path_params[name].strip().lower())


def code(request: HTTPConnection) -> str:
    return _harmless(room_code(request.path_params["code"]))


def board_query(request: HTTPConnection, limits: Limits) -> BoardQuery:
    try:
        paging = _Paging.model_validate(dict(request.query_params))
    except ValidationError as error:
        raise Refusal("bad_request", explain(error)) from None
    if paging.limit > limits.max_page:
        raise Refusal("bad_request", f"limit: A page has at most {limits.max_page} rows.")
    return BoardQuery(variant=variant(request), board=request.path_params["board"], **dict(paging))


def _harmless(text: str) -> str:
    """Only letters and digits go into the name of a key."""
    try:
        return _ID.validate_python(text)
    except ValidationError:
        return "-"
