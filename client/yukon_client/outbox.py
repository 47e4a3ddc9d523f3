"""A racer's unanswered actions."""

import asyncio
from collections import deque
from dataclasses import dataclass

from yukon_shared.protocol.messages import Ack
from yukon_shared.protocol.requests import Play

IN_FLIGHT = 32


@dataclass
class Pending:
    play: Play
    answer: asyncio.Future[Ack]
    dropped: bool = False


class Outbox:
    """Answers keep their order, so each belongs to the oldest action that was sent."""

    def __init__(self) -> None:
        self._sent: deque[Pending] = deque()
        self._waiting: deque[Pending] = deque()

    @property
    def plays(self) -> list[Play]:
        return [pending.play for pending in (*self._sent, *self._waiting) if not pending.dropped]

    def add(self, play: Play) -> asyncio.Future[Ack]:
        answer: asyncio.Future[Ack] = asyncio.get_running_loop().create_future()
        # Nobody has to await it: a refusal is no fault of the program.
        answer.add_done_callback(lambda done: done.cancelled() or done.exception())
        self._waiting.append(Pending(play, answer))
        return answer

    def next_to_send(self) -> Play | None:
        if not self._waiting or len(self._sent) >= IN_FLIGHT:
            return None
        self._sent.append(self._waiting.popleft())
        return self._sent[-1].play

    def accept(self, ack: Ack) -> Play:
        pending = self._sent.popleft()
        if not pending.answer.done():
            pending.answer.set_result(ack)
        return pending.play

    def refuse(self, error: Exception) -> None:
        if not self._sent[0].dropped:
            self.drop_all(error)
        self._sent.popleft()

    def drop_all(self, error: Exception) -> None:
        """Those that were sent stay, marked, until their own refusals have come."""
        for pending in (*self._sent, *self._waiting):
            pending.dropped = True
            if not pending.answer.done():
                pending.answer.set_exception(error)
        self._waiting.clear()

    def start_over(self) -> None:
        """On a new connection all is sent again. The server repeats the acks that it has given."""
        self._waiting = deque(p for p in (*self._sent, *self._waiting) if not p.dropped)
        self._sent.clear()
