"""A TCP proxy that loses things on request."""

import asyncio
import random
from contextlib import suppress


class Pipes:
    """Carries each connection to one of some ports on loopback, whichever answers."""

    port: int

    def __init__(self, targets: list[int], chance: random.Random) -> None:
        self._targets, self._chance = targets, chance
        self._open: list[asyncio.StreamWriter] = []
        self._replies_to_drop = 0

    async def listen(self) -> asyncio.Server:
        server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        return server

    def cut(self, share: float) -> None:
        for client in self._chance.sample(self._open, round(share * len(self._open))):
            client.transport.abort()

    def drop_replies(self, count: int) -> None:
        """The request has been carried out, and its connection ends in place of the reply."""
        self._replies_to_drop = count

    async def _carry(self, asking: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        self._open.append(client)
        try:
            for port in self._chance.sample(self._targets, len(self._targets)):
                with suppress(OSError):
                    replying, target = await asyncio.open_connection("127.0.0.1", port)
                    await asyncio.gather(
                        self._copy(asking, target, False), self._copy(replying, client, True)
                    )
                    return
        except asyncio.CancelledError:
            pass  # The run is over. Python 3.11 prints a traceback for each cancelled handler.
        finally:
            self._open.remove(client)
            client.close()

    async def _copy(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, is_reply: bool
    ) -> None:
        with suppress(OSError):
            while (data := await source.read(65_536)) and not sink.is_closing():
                if is_reply and self._replies_to_drop:
                    self._replies_to_drop -= 1
                    break
                sink.write(data)
        sink.close()
