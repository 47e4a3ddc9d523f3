"""A server that acknowledges before it writes, to show that the fault run notices."""

import asyncio

from yukon_server.cli import main
from yukon_server.store.ledger import Entry, Ledger, Outcome
from yukon_shared.protocol.messages import ProgressRow

WRITE_LATER_SECONDS = 0.2
_append = Ledger.append


def append(self: Ledger, code: str, entry: Entry) -> asyncio.Future[Outcome]:
    loop = asyncio.get_running_loop()
    _waiting.append((code, entry))
    loop.call_later(WRITE_LATER_SECONDS, lambda: _append(self, *_waiting.pop(0)))
    promised: asyncio.Future[Outcome] = loop.create_future()
    promised.set_result(ProgressRow(player=entry.player, moves=entry.seq).model_dump_json())
    return promised


_waiting: list[tuple[str, Entry]] = []

if __name__ == "__main__":
    Ledger.append = append  # type: ignore[method-assign]
    main()
