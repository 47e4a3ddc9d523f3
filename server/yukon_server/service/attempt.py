"""A racer's game, as this node remembers it. It can always be rebuilt from the stored run."""

import asyncio
from dataclasses import dataclass, field
from typing import Self

from yukon_server.errors import Refusal
from yukon_server.rooms import runs
from yukon_shared import Action, Card, Game, Move
from yukon_shared.protocol.fields import Status

_ACTIONS_A_TURN = 100


def not_racing() -> Refusal:
    return Refusal("not_racing", "You are not in a running race.")


@dataclass(slots=True)
class Attempt:
    race: str
    game: Game
    status: Status = "racing"
    actions: list[Action] = field(default_factory=list)
    revealed: list[Card | None] = field(default_factory=list)

    @classmethod
    async def replay(cls, race: str, game: Game, run: str) -> Self:
        attempt = cls(race, game)
        for _, action in runs.read(run):
            after = attempt.game.play(action)
            attempt.accept(action, after, runs.status_after(action, after))
            if attempt.seq % _ACTIONS_A_TURN == 0:
                await asyncio.sleep(0)  # Other racers' moves go first.
        return attempt

    @property
    def seq(self) -> int:
        return len(self.actions)

    def has(self, seq: int, action: Action) -> bool:
        return seq <= self.seq and self.actions[seq - 1] == action

    def ack(self, seq: int) -> bytes:
        """An `Ack`. It is written by hand since every move needs one."""
        revealed = f'"{card}"' if (card := self.revealed[seq - 1]) else "null"
        return f'{{"type":"ack","race":"{self.race}","seq":{seq},"revealed":{revealed}}}'.encode()

    def accept(self, action: Action, after: Game, status: Status) -> None:
        self.game, self.status = after, status
        self.actions.append(action)
        self.revealed.append(after.revealed if isinstance(action, Move) else None)
