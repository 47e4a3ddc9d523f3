"""From a position and a budget to a verdict."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from yukon_shared.cards import Move
from yukon_shared.position import Position
from yukon_shared.protocol.fields import Verdict
from yukon_shared.solver.search import REPEAT_COST, Search
from yukon_shared.solver.shortening import shorten
from yukon_shared.solver.state import WON, as_moves, pack


@dataclass(frozen=True)
class Budget:
    """When to give up. With neither of the first two, a search goes on until it has decided."""

    positions: int | None = None
    """How many to visit. Alone, this limit gives the same solution on every run."""
    expired: Callable[[], bool] | None = None
    """Asked at each position, such as `lambda: time.monotonic() > end`."""
    megabytes: float = 40
    """A search that has filled these starts again, in another order."""

    def is_spent(self, visited: int) -> bool:
        if self.positions is not None and visited >= self.positions:
            return True
        return self.expired is not None and self.expired()


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] = ()


def solve(position: Position, budget: Budget) -> Solution:
    """A winning line, "lost" if a complete search found none, or else "unknown"."""
    variant, start = position.variant, pack(position.columns, position.foundations)
    visits, repeat_costs = count(), count(REPEAT_COST, 3)
    while True:
        search = Search(variant, start, next(repeat_costs))
        for state in search:
            if state == WON:
                line = shorten(variant, start, search.line_to(state))
                return Solution("won", tuple(as_moves(position.columns, line)))
            if budget.is_spent(next(visits)):
                return Solution("unknown")
            if search.megabytes > budget.megabytes:
                break
        else:
            return Solution("lost")
