"""A room as it is stored."""

import hashlib
from typing import Any, Self

from yukon_shared import Game, Variant
from yukon_shared.deals import commitment
from yukon_shared.model import Model
from yukon_shared.protocol.api import Recording
from yukon_shared.protocol.fields import Kind, Phase, Strength, Verdict
from yukon_shared.protocol.settings import RoomSettings

CODE_LETTERS = "CFHJKLMQRWXY234679"
"""No vowels, so no words, and few pairs that look or sound alike."""
CODE_LENGTH = 6
ERASED_NAME = "(erased)"


def stand_in(role: str, of: str) -> str:
    """A player id that no key gives."""
    return hashlib.sha256(f"{role}:{of}".encode()).hexdigest()[:32]


class Seat(Model):
    player: str
    name: str
    kind: Kind = "person"
    pacer: Strength | Recording | None = None
    """Where the run comes from, for a racer whose run is known before the race."""
    connection: str | None = None
    """`NODE:NUMBER` of the one socket that may play from this seat."""
    tab: str | None = None
    """The client behind that socket, if its join named one."""
    since: int = 0
    """When that socket came, or when the last one left."""
    ready: bool = False
    sitting_out: bool = False
    points: int = 0
    wins: int = 0

    @property
    def present(self) -> bool:
        return self.connection is not None or self.pacer is not None

    @property
    def playing(self) -> bool:
        return self.present and not self.sitting_out


class Racer(Model):
    name: str
    kind: Kind
    run: str | None = None
    """A pacer's whole run, as `runs` writes it."""
    erased: bool = False


class Race(Model):
    id: str
    variant: Variant
    deal: str
    secret: bool
    ranked: bool
    racers: dict[str, Racer]
    starts_at: int
    limit_at: int
    ends_at: int
    """`limit_at` at first. Storing a win or the last exit brings it forward."""
    grace_ms: int
    settled: bool = False

    @property
    def commitment(self) -> str | None:
        return commitment(self.deal) if self.secret else None

    @property
    def pacer_runs(self) -> dict[str, str]:
        return {player: racer.run for player, racer in self.racers.items() if racer.run is not None}

    def dealt(self) -> Game:
        return Game.deal(self.variant, self.deal)


class Daily(Model):
    day: str
    closes_at: int
    """No attempt starts after this."""


class Room(Model):
    code: str
    watch: str
    host: str
    settings: RoomSettings
    seats: dict[str, Seat] = {}
    locked: bool = False
    removed: tuple[str, ...] = ()
    erased: tuple[str, ...] = ()
    """The latest to erase themselves, so that their sockets do not rejoin by themselves."""
    verdict: Verdict | None = None
    dealing: bool = False
    race: Race | None = None
    history: tuple[str, ...] = ()
    """The latest settled races, oldest first."""
    races: int = 0
    champion: str | None = None
    daily: Daily | None = None

    @property
    def running(self) -> Race | None:
        """The race, from its countdown until it is settled."""
        return self.race if self.race and not self.race.settled else None

    @property
    def between_races(self) -> bool:
        return not self.dealing and not self.running

    @property
    def pacers(self) -> dict[str, Strength | Recording]:
        return {player: seat.pacer for player, seat in self.seats.items() if seat.pacer}

    def is_running(self, race: str) -> bool:
        return self.running is not None and self.running.id == race

    def phase(self, now: int) -> Phase:
        if self.dealing:
            return "dealing"
        if self.race is None:
            return "lobby"
        if self.race.settled:
            return "finished"
        return "countdown" if now < self.race.starts_at else "racing"

    def with_seat(self, seat: Seat) -> Self:
        return self.but(seats=self.seats | {seat.player: seat})

    def without_seat(self, player: str) -> Self:
        return self.but(seats={p: seat for p, seat in self.seats.items() if p != player})

    def change_seat(self, player: str, **changes: Any) -> Self:
        return self.with_seat(self.seats[player].but(**changes))

    def change_seats(self, **changes: Any) -> Self:
        return self.but(seats={p: seat.but(**changes) for p, seat in self.seats.items()})
