"""Who may come in: pages of this server's own, and whoever has the password."""

import hashlib
import hmac
from urllib.parse import unquote, urlsplit

from starlette.requests import HTTPConnection

from yukon_server.errors import Refusal
from yukon_server.settings import Settings
from yukon_server.web.throttle import Throttle, address_of

COOKIE = "yukon_password"


def _digest(password: str) -> str:
    """What the cookie holds in place of the password."""
    text = f"password:{password.strip()}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Door:
    def __init__(self, settings: Settings, throttle: Throttle) -> None:
        self._throttle = throttle
        self._public_host = urlsplit(settings.public_url or "").netloc
        self.cookie = _digest(settings.password) if settings.password else ""

    def check_origin(self, request: HTTPConnection) -> None:
        """Another site's page must not act in a visitor's name. Programs send no Origin."""
        if (origin := request.headers.get("origin")) is None:
            return
        # A page cannot forge these headers, so here they need no trusted proxy.
        hosts = [request.headers.get(name, "").lower() for name in ("host", "x-forwarded-host")]
        if origin.lower().partition("://")[2] not in filter(None, [*hosts, self._public_host]):
            raise Refusal(
                "wrong_origin",
                "This page comes from another address than the server's. Behind a proxy, "
                "pass the Host header on, or set --public-url.",
            )

    def check_password(self, password: str, request: HTTPConnection) -> None:
        self._check(_digest(password), request)

    def is_open_to(self, request: HTTPConnection) -> bool:
        if not self.cookie:
            return True
        header = request.headers.get("yukon-password")
        if not (shown := _digest(unquote(header)) if header else request.cookies.get(COOKIE)):
            return False
        try:
            self._check(shown, request)
        except Refusal as refusal:
            if refusal.code != "wrong_password":
                raise
            return False
        return True

    def require_password(self, request: HTTPConnection) -> None:
        if not self.is_open_to(request):
            raise Refusal("password_required", "This server needs its password.")

    def _check(self, digest: str, request: HTTPConnection) -> None:
        with self._throttle.guessing(address_of(request.scope)):
            if self.cookie and not hmac.compare_digest(digest.encode(), self.cookie.encode()):
                raise Refusal("wrong_password", "That is not this server's password.")
