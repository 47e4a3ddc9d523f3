"""One room, as the sockets on this node see it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from yukon_server.errors import Refusal
from yukon_server.rooms import describe, lobby
from yukon_server.rooms.room import Room
from yukon_server.service.background import report, wait_for
from yukon_server.service.progress import Progress
from yukon_server.service.socket import REDIS_DOWN, Socket, encode
from yukon_server.store.activity import RELIST_MS
from yukon_server.store.rooms import Snapshot
from yukon_shared import Game, Variant
from yukon_shared.protocol.fields import CloseCode
from yukon_shared.protocol.messages import ListedRoom

if TYPE_CHECKING:
    from yukon_server.service.node import Node

DEAL_POLL_SECONDS = 0.1
PAUSE_A_SOCKET_SECONDS = 0.0005
"""A crowded room is told of changes less often, and so of several at once."""


class Viewer(Protocol):
    socket: Socket

    def may_stay(self, room: Room) -> bool:
        """If not, the viewer has closed its socket."""

    def race_is_on(self, room: Room, dealt: Game) -> None: ...


class RoomFeed:
    """Reads the room whenever it has changed or is due to, and tells its viewers what is new."""

    def __init__(self, node: "Node", code: str) -> None:
        self._node, self._code = node, code
        self.viewers: dict[Socket, Viewer] = {}
        self.spectators = 0
        self._arriving: list[tuple[Viewer, asyncio.Event]] = []
        self._stale = asyncio.Event()
        self.progress = Progress(self.viewers, self.now)
        self._clock_offset = 0.0
        self.room: Room | None = None
        self._dealt: Game | None = None
        self._told = b""
        self._listing: tuple[ListedRoom | None, int] = None, 0
        self._judging = False

    def now(self) -> int:
        """The clock of Redis, a little late and never early."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    async def admit(self, viewer: Viewer) -> None:
        """Returns once the viewer has been told how things stand."""
        told = asyncio.Event()
        self._arriving.append((viewer, told))
        self._stale.set()
        await told.wait()

    def dismiss(self, viewer: Viewer) -> None:
        self.viewers.pop(viewer.socket, None)
        if not self.viewers:
            self._stale.set()

    async def unseat(self, socket: Socket) -> None:
        """Close a socket whose actions Redis no longer takes, with the reason."""
        try:
            room = (await self._node.hall.look(self._code)).room
            if viewer := self.viewers.get(socket):
                viewer.may_stay(room)
        finally:  # If the seat is still this socket's, a failover has lost actions.
            socket.close(CloseCode.TRY_AGAIN)

    def refresh(self) -> None:
        self._stale.set()

    async def run(self, on_end: Callable[[], object]) -> None:
        """Until the last viewer has gone."""
        notices, channel = self._node.store.notices, self._node.store.keys.room(self._code)
        notices.listen(channel, self._hear)
        try:
            while self.viewers or self._arriving:
                self._stale.clear()
                wait = await self._step()
                if self.viewers:
                    await asyncio.sleep(len(self.viewers) * PAUSE_A_SOCKET_SECONDS)
                    await wait_for(self._stale, wait)
        finally:
            on_end()
            notices.forget(channel, self._hear)
            self.progress.stop()
        if self._listing[0]:  # A node that still has viewers here lists it again.
            await self._node.store.activity.unlist_room(self._code)

    def _hear(self, notice: str) -> None:
        if notice:
            self.progress.hear(*notice.split(" ", 2))
        else:
            self._stale.set()

    async def _step(self) -> float | None:
        """Gives the seconds until the next step, if nothing changes before."""
        # Only a read that begins after a viewer's join can be trusted to hold their seat.
        arrivals, self._arriving = self._arriving, []
        try:
            self.progress.before_reading()
            read = await self._node.hall.look(self._code)
            await self._show(read, [viewer for viewer, _ in arrivals])
            for _, told in arrivals:
                told.set()
            return await self._tend(read)
        except Exception as error:
            gone = isinstance(error, Refusal)  # Rejoining will be told why.
            if not gone:
                report(error)
            for socket in [*self.viewers, *(viewer.socket for viewer, _ in arrivals)]:
                socket.close(CloseCode.TRY_AGAIN, "" if gone else REDIS_DOWN)
            self.viewers.clear()
            for _, told in arrivals:
                told.set()
            return None

    async def _show(self, read: Snapshot, arrivals: list[Viewer]) -> None:
        room, earlier = read.room, self.room
        self._clock_offset = read.now - time.monotonic() * 1000
        state = describe.state(room, read.now)
        finished = state.phase == "finished"
        # The next race may have started since the last read. Its viewers still get the result.
        news = earlier is not None and earlier.history[-1:] != room.history[-1:]
        result = await self._last_result(room) if news or (finished and arrivals) else None
        self.progress.finish_sending()
        if result and news and not finished:
            self._send_all(result)

        if not (room.race and earlier and earlier.race and earlier.race.id == room.race.id):
            self._dealt = room.race.dealt() if room.race else None
        self.room = room
        for viewer in [viewer for viewer in self.viewers.values() if not viewer.may_stay(room)]:
            self.dismiss(viewer)
        arrivals = [viewer for viewer in arrivals if viewer.may_stay(room)]

        frame = encode(state)
        if (told := encode(state.but(now=0))) != self._told:
            self._told = told
            self._send_all(frame)
        self.progress.show(read, self._dealt)
        for viewer in arrivals:
            viewer.socket.send(frame)
            self.progress.greet(viewer.socket)
            self.viewers[viewer.socket] = viewer
        if self._dealt and state.phase != "countdown":
            for viewer in self.viewers.values():
                viewer.race_is_on(room, self._dealt)
        if result and finished:
            for viewer in self.viewers.values() if news else arrivals:
                viewer.socket.send(result)

    async def _tend(self, read: Snapshot) -> float | None:
        """Do what the room is waiting for."""
        room, node = read.room, self._node
        if node.presence.lost(room):
            await node.presence.clear_lost(room)
        if room.dealing:
            with suppress(Refusal):  # The worker has died, and the next try starts another.
                if await node.hall.deal(room):
                    return 0
            return DEAL_POLL_SECONDS
        if room.settings.deal and not room.verdict and room.between_races and not self._judging:
            self._judging = True
            node.background.spawn(self._judge(room.settings.variant, room.settings.deal))
        times = [lobby.next_tick(room, read.now, node.settings), await self._list(read)]
        due = min((instant for instant in times if instant is not None), default=None)
        return None if due is None else max(0, due + 1 - self.now()) / 1000

    async def _list(self, read: Snapshot) -> int | None:
        """Keep the room on the home page, or off it. Gives when to renew the listing."""
        listing, (listed, renew_at) = describe.listing(read.room, read.now), self._listing
        if listing != listed or (listing and read.now >= renew_at):
            activity = self._node.store.activity
            await (
                activity.list_room(listing, read.now)
                if listing
                else activity.unlist_room(self._code)
            )
            self._listing = listing, read.now + RELIST_MS
        return self._listing[1] if listing else None

    async def _judge(self, variant: Variant, deal: str) -> None:
        """Tell the room what the solver thinks of its chosen deal."""

        def note(room: Room, _: int) -> Room:
            same = (room.settings.variant, room.settings.deal) == (variant, deal)
            return room.but(verdict=verdict) if same else room

        try:
            verdict = await self._node.advisor.verdict(variant, deal)
            await self._node.hall.change(self._code, note)
        except Refusal:
            await asyncio.sleep(2)  # The solver is busy.
        finally:
            self._judging = False
            self._stale.set()

    async def _last_result(self, room: Room) -> bytes | None:
        results = await self._node.archive.results(list(room.history[-1:]))
        return encode(results[0]) if results else None

    def _send_all(self, frame: bytes) -> None:
        for socket in self.viewers:
            socket.send(frame)
