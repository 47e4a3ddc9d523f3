"""When to look for cycles of garbage.

Every move replaces a few of its racer's objects, so Python's young generation always holds all the
games, and its frequent collections stop the node for longer the more racers it has. They find
nothing, as moves make no cycles. Sockets that close do, and then the heap grows.
"""

import gc
import sys

LEAST_OBJECTS = 50_000


class Collector:
    """Takes over from Python's schedule, and collects the less often the larger the heap is."""

    def __init__(self) -> None:
        gc.freeze()  # What start-up made is for good, and need not be walked again.
        gc.disable()
        self._allowed = LEAST_OBJECTS

    async def check(self) -> None:
        if gc.get_count()[0] > self._allowed:  # Objects made since the last time, less those freed.
            gc.collect()
            self._allowed = max(LEAST_OBJECTS, sys.getallocatedblocks() // 4)
