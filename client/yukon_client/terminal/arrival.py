"""From what was typed to a client of a server that answers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from yukon_client import Client, Disconnected, Invitation, Refusal
from yukon_client.links import server_url
from yukon_client.terminal.words import printable
from yukon_shared import Unreadable


def server_of(room: str | None, server: str) -> str:
    """The server that a room's link names, else the given one."""
    return (room is not None and Invitation.parse(room).server) or server_url(server)


def server_to_play_on(room: str | None, server: str) -> str:
    if room is not None and Invitation.parse(room).watch:
        raise Unreadable("That link is only for watching. Give it to `yukon-race watch`.")
    return server_of(room, server)


@asynccontextmanager
async def arrive(
    url: str, password: str | None, key: str | None = None
) -> AsyncIterator[tuple[Client, str]]:
    """A client, and the address by which other people reach its server."""
    async with Client(url, key, password) as client:
        try:
            info = await client.info()
        except Disconnected as error:
            hint = "Start a server with `yukon-server`, or name one with --server."
            raise Disconnected(f"{str(error).rstrip('.:')}. {hint}") from None
        try:
            yield client, printable(info.invite_url or client.url)
        except Refusal as refusal:
            if refusal.code != "password_required":
                raise
            fault = "That password is wrong." if password else "This server has a password."
            hint = "Give it with --password or YUKON_PASSWORD."
            raise Refusal(refusal.code, f"{fault} {hint}") from None
