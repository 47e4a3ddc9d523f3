"""Addresses and invitations, as people type and paste them."""

import re
from contextlib import suppress
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

from yukon_shared import Unreadable
from yukon_shared.protocol.fields import room_code

_LINK = re.compile(r"(?P<server>[^#]*)#/(?P<screen>room|screen|watch)/(?P<name>[^/?>]+)", re.I)


def server_url(text: str) -> str:
    """`host:8000`, or any link into the browser client, as a URL that ends in a slash."""
    address = text.strip().partition("#")[0]
    with suppress(ValueError):
        url = urlsplit(address if "://" in address else f"http://{address}")
        if url.scheme in ("http", "https") and url.hostname and url.port != 0:
            url.hostname.encode("idna")  # Raises here what would else be raised on connecting.
            return f"{url.scheme}://{url.netloc.lower()}{url.path.rstrip('/')}/"
    raise Unreadable("A server's address looks like localhost:8000 or https://cards.example.org.")


class Invitation(NamedTuple):
    """A room's code, its link, or its watch-only link."""

    server: str | None
    code: str | None
    watch: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (link := _LINK.match(text.strip().lstrip("<"))):
            return cls(None, _code(text))
        server = server_url(link["server"]) if link["server"] else None
        if link["screen"].lower() == "watch":
            return cls(server, None, link["name"])
        return cls(server, _code(unquote(link["name"])))


def _code(text: str) -> str:
    if not (code := room_code(text)).isalnum():
        raise Unreadable("A room is named by its code, such as KQ4 HX7, or by its link.")
    return code
