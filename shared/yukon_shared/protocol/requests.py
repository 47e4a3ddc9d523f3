"""What a client sends on a room's socket."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, TypeAdapter

from yukon_shared.model import Model
from yukon_shared.protocol.fields import Action, Key, Name, PlayerId, RaceId, Strength
from yukon_shared.protocol.settings import RoomSettings


class Join(Model):
    """The first message of a player. The same key gets its seat back."""

    type: Literal["join"] = "join"
    protocol: StrictInt
    key: Key = Field(repr=False)
    name: Name
    bot: StrictBool = False
    """A program says so: it is labelled, and stays off the leaderboards."""
    tab: str | None = Field(default=None, max_length=64)
    """Random, and the same in each rejoin: a client's own late join is then no takeover."""


class Watch(Model):
    """The first message of a spectator."""

    type: Literal["watch"] = "watch"
    protocol: StrictInt


class Ping(Model):
    """Answered by `pong`. A browser has no other way to notice a dead connection."""

    type: Literal["ping"] = "ping"


class Play(Model):
    type: Literal["play"] = "play"
    race: RaceId
    seq: StrictInt = Field(ge=1, lt=2**31)
    """Counts a racer's accepted actions from 1."""
    action: Action
    """A move, `undo`, `restart`, `finish` or `resign`."""


class Ready(Model):
    """In a finished room this asks for a rematch."""

    type: Literal["ready"] = "ready"
    ready: StrictBool


class SitOut(Model):
    """Keep the seat, and the host's role, but take no part in the next races."""

    type: Literal["sit_out"] = "sit_out"
    out: StrictBool


class Enter(Model):
    """A latecomer enters the running race, on its clock."""

    type: Literal["enter"] = "enter"


class Rename(Model):
    type: Literal["rename"] = "rename"
    name: Name


class Start(Model):
    """Host only, between races: start with everyone present, ready or not."""

    type: Literal["start"] = "start"


class Configure(Model):
    """Host only, between races: replace all the settings."""

    type: Literal["configure"] = "configure"
    settings: RoomSettings


class AddBot(Model):
    """Host only, between races."""

    type: Literal["add_bot"] = "add_bot"
    strength: Strength


class Lock(Model):
    """Host only. A locked room gives out no new seat."""

    type: Literal["lock"] = "lock"
    locked: StrictBool


class Remove(Model):
    """Host only: remove a bot, or a player, whose key cannot join again."""

    type: Literal["remove"] = "remove"
    player: PlayerId


class HandOver(Model):
    """Host only: make another person the host."""

    type: Literal["hand_over"] = "hand_over"
    player: PlayerId


HostRequest = Start | Configure | AddBot | Lock | Remove | HandOver
RoomRequest = Ready | SitOut | Enter | Rename | HostRequest
Request = Join | Watch | Ping | Play | RoomRequest

REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
