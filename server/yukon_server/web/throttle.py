"""Rates and counts, for each socket, each address and the node."""

import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from starlette.types import Scope

from yukon_server import metrics
from yukon_server.errors import Refusal
from yukon_server.settings import Settings

BURST_SECONDS = 5
BYTES_A_REQUEST = 8192
"""A large request or answer counts as one more request for each of these."""
ACTIONS_A_REQUEST = 50
"""So does replaying this many, for a rejoin."""
FLOOD_PAUSE_SECONDS = 0.02
"""A client that is over its rate waits this long for each answer, so a flood backs up there."""
ADDRESSES_REMEMBERED = 20_000


def address_of(scope: Scope) -> str:
    """An IPv6 household has a whole /64 to choose from, so that counts as one address."""
    host = scope["client"][0] if scope.get("client") else ""
    with suppress(ValueError):
        if isinstance(address := ip_address(host), IPv6Address):
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(host)


class Rate:
    """A token bucket for each name: `count` in `seconds`, all of which may come at once."""

    def __init__(self, count: int, seconds: float, rule: str, enabled: bool) -> None:
        self._size, self._per_second, self._rule = count, count / seconds, rule
        self._enabled = enabled
        self._buckets: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def spend(self, name: object = None, tokens: float = 1) -> None:
        """Refuses when no token is left, also where none is asked for."""
        if refusal := self.excess(name, tokens):
            raise refusal

    def excess(self, name: object, tokens: float = 1) -> Refusal | None:
        """As `spend`, but gives the refusal."""
        if not self._enabled:
            return None
        now = time.monotonic()
        left, then = self._buckets.get(name, (self._size, now))
        left = min(self._size, left + (now - then) * self._per_second)
        if left < 1:
            return Refusal("limit", f"Too fast: the limit is {self._rule}. Try again in a moment.")
        self._buckets[name] = left - tokens, now
        self._buckets.move_to_end(name)
        if len(self._buckets) > ADDRESSES_REMEMBERED:
            self._buckets.popitem(last=False)
        return None

    def charge(self, name: object, tokens: float) -> None:
        """For work that is done already. It may leave a debt."""
        if name in self._buckets:
            left, then = self._buckets[name]
            self._buckets[name] = left - tokens, then

    def forget(self, name: object) -> None:
        self._buckets.pop(name, None)


class Throttle:
    def __init__(self, settings: Settings) -> None:
        def rate(count: int, seconds: int, what: str, burst: int = 1) -> Rate:
            return Rate(count * burst, seconds * burst, f"{count} {what}", not settings.unthrottled)

        self._settings = s = settings
        self._sockets: Counter[str] = Counter()
        self._total = 0
        self.commands = rate(s.commands_per_second, 1, "messages a second", BURST_SECONDS)
        self.room_changes = rate(s.room_changes_per_minute, 60, "changes to the room a minute")
        self.requests = rate(
            s.requests_per_second, 1, "requests a second from one address", BURST_SECONDS
        )
        self.guesses = rate(
            s.wrong_guesses_per_minute, 60, "wrong codes or passwords a minute from one address"
        )
        self._own_rooms = rate(s.rooms_per_hour_per_address, 3600, "new rooms an hour an address")
        self.seats = rate(s.seats_per_hour_per_address, 3600, "new seats an hour an address")
        self.races = rate(s.races_per_hour_per_address, 3600, "races and bots an hour an address")
        self._all_rooms = rate(s.rooms_per_hour, 3600, "new rooms an hour on this server")

    def allowance(self, address: str) -> "Allowance":
        return Allowance(self, address)

    def new_room(self, address: str) -> None:
        self._own_rooms.spend(address)
        self._all_rooms.spend()

    @contextmanager
    def guessing(self, address: str) -> Iterator[None]:
        """Past the limit a right guess is refused too, or the limit would protect nothing."""
        self.guesses.spend(address, tokens=0)
        try:
            yield
        except Refusal as refusal:
            if refusal.code in ("no_such_room", "wrong_password"):
                self.guesses.charge(address, 1)  # Guesses made all at once leave a debt.
            raise

    @contextmanager
    def socket(self, address: str, socket: object) -> Iterator[None]:
        most, most_own = self._settings.max_sockets, self._settings.max_sockets_per_address
        if self._total >= most:
            raise Refusal("limit", f"This server is full: it holds {most} connections.")
        if self._sockets[address] >= most_own and not self._settings.unthrottled:
            raise Refusal("limit", f"One address may have {most_own} connections.")
        self._count(address, +1)
        try:
            yield
        finally:
            self._count(address, -1)
            self.commands.forget(socket)
            self.room_changes.forget(socket)

    def _count(self, address: str, change: int) -> None:
        self._total += change
        self._sockets[address] += change
        if not self._sockets[address]:
            del self._sockets[address]
        metrics.SOCKETS.set(self._total)


class Allowance(NamedTuple):
    throttle: Throttle
    address: str

    def new_seat(self) -> None:
        self.throttle.seats.spend(self.address)

    def new_race(self, pacers: int) -> None:
        self.throttle.races.spend(self.address, 1 + pacers)

    def replay(self, actions: int) -> None:
        self.throttle.requests.spend(self.address, 0.5 + actions / ACTIONS_A_REQUEST)
