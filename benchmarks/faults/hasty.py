"""A server that acknowledges before it writes, to show that the fault run notices."""

import asyncio
from collections.abc import Callable

from yukon_server.cli import main
from yukon_server.store.ledger import Entry, Ledger, Outcome, Place
from yukon_shared.protocol.messages import ProgressRow

WRITE_LATER_SECONDS = 0.2
_append = Ledger.append


def append(self: Ledger, place: Place, entry: Entry, then: Callable[[Outcome], None]) -> None:
    loop = asyncio.get_running_loop()
    _waiting.append((place, entry))
    loop.call_later(WRITE_LATER_SECONDS, lambda: _append(self, *_waiting.pop(0), lambda _: None))
    loop.call_soon(then, ProgressRow(player=place.player, moves=entry.seq).model_dump_json())


_waiting: list[tuple[Place, Entry]] = []

if __name__ == "__main__":
    Ledger.append = append  # type: ignore[method-assign]
    main()
