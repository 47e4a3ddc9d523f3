"""What worker processes do. A worker imports this module and little else."""

import contextlib
import os
import pickle
import secrets
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from yukon_shared import Game, Position, Variant, YukonError, parse_action
from yukon_shared.advice import advise
from yukon_shared.bots import is_easy, plan_run
from yukon_shared.protocol.api import Advice, TimedAction
from yukon_shared.protocol.fields import Strength
from yukon_shared.solver import Budget, solve

if TYPE_CHECKING:
    from yukon_server.store.deals import ShelfKind

SEARCH_SECONDS = 0.25
"""One job's share of the dealing worker, which the bots of a starting race may be waiting for."""
POSITIONS_A_DEAL = 3000
"""A deal that takes more is passed over: a fresh one is quicker to prove."""
SOLO_NUMBERS = 1_000_000_000


def work() -> None:
    """The worker's life: jobs come on standard input, until the server closes it or dies."""
    if sys.platform != "win32":
        os.nice(10)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            job, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = job(*arguments)
            except YukonError as error:
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # An orderly exit would complain of the closed pipe.


def fresh_seed() -> str:
    return secrets.token_hex(16)


def fresh_number() -> str:
    return str(1 + secrets.randbelow(SOLO_NUMBERS))


def find_deal(variant: Variant, kind: "ShelfKind") -> str | None:
    expired = _after(SEARCH_SECONDS)
    while not expired():
        deal = fresh_number() if kind == "solo" else fresh_seed()
        position = Position.deal(variant, deal)
        if is_easy(position) if kind == "easy" else _is_proven(position):
            return deal
    return None


def plan_bot(variant: Variant, deal: str, strength: Strength) -> list[TimedAction]:
    return plan_run(Position.deal(variant, deal), strength, secrets.randbits(32))


def give_advice(variant: Variant, deal: str, run: str, seconds: float) -> Advice:
    """`run` is actions with spaces between. Playing them may take a while, so it is done here."""
    game = Game.deal(variant, deal).play_all(map(parse_action, run.split()))
    return advise(game, _after(seconds))


def _is_proven(position: Position) -> bool:
    """Nothing rests on the solver's word: the engine replays its line."""
    solution = solve(position, Budget(positions=POSITIONS_A_DEAL))
    return solution.verdict == "won" and Game.at(position).play_all(solution.line).won


def _after(seconds: float) -> Callable[[], bool]:
    """A search also ends when the server has died."""
    end, server = time.monotonic() + seconds, os.getppid()
    return lambda: time.monotonic() > end or os.getppid() != server
