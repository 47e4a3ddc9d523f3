"""A race's progress rows, on their way to the sockets of one room on this node."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from yukon_server.rooms.room import Race
from yukon_server.rooms.runs import Pacer
from yukon_server.service.socket import SOCKETS_A_TURN, Socket
from yukon_server.store.rooms import Snapshot
from yukon_shared import Game

GATHER_SECONDS = 0.25
"""A changed row waits this long for others to share its frame."""
BEAT_SECONDS = 0.01
"""Rooms send on a common beat, so that one wake-up of the process serves several."""


class Progress:
    """Rows stay the JSON that Redis gave, and a frame is put together once for all sockets."""

    def __init__(self, sockets: Collection[Socket], now: Callable[[], int]) -> None:
        self._sockets, self._now = sockets, now
        self._race: Race | None = None
        self._rows: dict[str, str] = {}
        self._changed: dict[str, str] = {}
        self._heard: dict[tuple[str, str], str] | None = None
        self._skipped: set[Socket] = set()
        self._pacers: list[Pacer] = []
        self._timer: asyncio.TimerHandle | None = None
        self._sending: Iterator[None] = iter(())

    def hear(self, race: str, player: str, row: str) -> None:
        if self._heard is not None:
            self._heard[race, player] = row
        if self._race and self._race.id == race and not self._race.settled:
            known = self._rows.get(player)
            if not known or _moves(row) > _moves(known):
                self._rows[player] = self._changed[player] = row
                self._flush_soon()

    def before_reading(self) -> None:
        self._heard = {}

    def show(self, read: Snapshot, game: Game | None) -> None:
        """Go by a snapshot, and by what was heard while it was on its way."""
        self.finish_sending()
        race, earlier = read.room.race, self._race
        heard, self._heard, self._race = self._heard or {}, None, race
        if not (race and earlier and race.id == earlier.id):
            self._rows, self._changed, self._pacers, earlier = {}, {}, [], None
        if race is None:
            return
        if game and race.pacer_runs != (earlier and earlier.pacer_runs):
            self._pacers = [Pacer(player, game, run) for player, run in race.pacer_runs.items()]
        for player, row in read.rows.items():
            self._set(player, max(row, heard.get((race.id, player), row), key=_moves))
        self.stop()
        self._flush()
        self.finish_sending()

    def greet(self, socket: Socket) -> None:
        if self._race:
            socket.send(self._frame(self._rows))

    def finish_sending(self) -> None:
        """Before another kind of frame, which no older rows may follow."""
        deque(self._sending, maxlen=0)

    def stop(self) -> None:
        self._sending = iter(())
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _set(self, player: str, row: str) -> None:
        if self._rows.get(player) != row:
            self._rows[player] = self._changed[player] = row

    def _flush_soon(self) -> None:
        if not self._timer:
            loop = asyncio.get_running_loop()
            beat = math.ceil((loop.time() + GATHER_SECONDS) / BEAT_SECONDS)
            self._timer = loop.call_at(beat * BEAT_SECONDS, self._flush)

    def _flush(self) -> None:
        self.finish_sending()
        self._timer = None
        running = self._race if self._race and not self._race.settled else None
        if running and self._pacers:
            self._run_pacers(running)
        frame = self._frame(self._changed) if self._changed else None
        skipped, self._skipped, self._changed = self._skipped, set(), {}
        if frame or skipped:
            self._sending = self._send(frame, skipped, running is not None)
            self._take_turn()

    def _take_turn(self) -> None:
        if len(list(islice(self._sending, SOCKETS_A_TURN))) == SOCKETS_A_TURN:
            asyncio.get_running_loop().call_soon(self._take_turn)

    def _send(self, frame: bytes | None, skipped: set[Socket], running: bool) -> Iterator[None]:
        """A socket that is behind gets nothing now, and every row when it has caught up."""
        for socket in list(self._sockets):
            if running and socket.behind:
                self._skipped.add(socket)
                self._flush_soon()
            elif socket in skipped:
                self.greet(socket)
            elif frame:
                socket.send(frame)
            yield

    def _run_pacers(self, race: Race) -> None:
        elapsed = min(self._now(), race.ends_at) - race.starts_at
        for pacer in self._pacers:
            self._set(pacer.row.player, pacer.run_until(elapsed).model_dump_json())
            if not pacer.done:
                self._flush_soon()

    def _frame(self, rows: dict[str, str]) -> bytes:
        race = self._race.id if self._race else ""
        return f'{{"type":"progress","race":"{race}","rows":[{",".join(rows.values())}]}}'.encode()


def _moves(row: str) -> int:
    """Of two rows of one racer, the one with more moves is the later."""
    return int(row.partition('"moves":')[2].partition(",")[0].rstrip("}"))
