"""A best-first search that grows tired of moves it has tried before."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from yukon_shared.solver.pruning import is_blocked, worthwhile_plays
from yukon_shared.solver.state import DOWN, GAP, Play, State, after, plays
from yukon_shared.variants import Variant

_CARD_COST = 2
_FACE_DOWN_COST = 4
_COVERING_COST = 2
"""For a card above a lower one of its suit, which it must leave before either goes home."""
REPEAT_COST = 8

_ALL_BUT_FACE_DOWN = bytes(range(DOWN)) + GAP
# A state, its slots in a growing dict and in the queue, and the allocator's waste.
_ENTRY_BYTES = 300


class Search:
    """Yields each state that is worth a visit once, the most promising first.

    A stage is a set of face-down cards with a set of cards home. One stage can hold millions of
    states that differ by the same few moves, so a move costs more each time it recurs in a stage.
    That changes only the order: a search that ends has left nothing out.
    """

    def __init__(self, variant: Variant, start: State, repeat_cost: int = REPEAT_COST) -> None:
        self._variant, self._start, self._repeat_cost = variant, start, repeat_cost
        self._parents = {start: start}
        self._repeats: dict[bytes, int] = {}

    @property
    def megabytes(self) -> float:
        return (len(self._parents) + len(self._repeats)) * _ENTRY_BYTES / 1e6

    def __iter__(self) -> Iterator[State]:
        variant, parents = self._variant, self._parents
        queue = [(0, 0, self._start)]
        while queue:
            *_, state = heappop(queue)
            yield state
            choices = worthwhile_plays(variant, state)
            # The test is dear, so it waits until there is a choice that it could save.
            if len(choices) > 1 and is_blocked(variant, state):
                continue
            for play in choices:
                if (child := after(state, play)) not in parents:
                    parents[child] = state
                    heappush(queue, (self._cost(play, child), len(parents), child))

    def line_to(self, state: State) -> list[Play]:
        line = []
        while state != self._start:
            parent = self._parents[state]
            line.append(next(p for p in plays(self._variant, parent) if after(parent, p) == state))
            state = parent
        return line[::-1]

    def _cost(self, play: Play, state: State) -> int:
        *columns, needed = state.split(GAP)
        move_in_stage = state.translate(None, _ALL_BUT_FACE_DOWN) + needed + bytes(play)
        repeats = self._repeats[move_in_stage] = self._repeats.get(move_in_stage, -1) + 1
        return sum(map(_column_cost, columns)) + self._repeat_cost * repeats


@lru_cache(maxsize=4096)
def _column_cost(column: bytes) -> int:
    cost, lowest = 0, [DOWN] * 4
    for code in column:
        card = code & ~DOWN
        cost += _CARD_COST if card == code else _CARD_COST + _FACE_DOWN_COST
        if card > lowest[card // 16]:
            cost += _COVERING_COST
        else:
            lowest[card // 16] = card
    return cost
