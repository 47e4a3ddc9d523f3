"""A real network between a page and its server, which a test can slow, stall and cut."""

import asyncio
import contextlib


class Network:
    """A TCP relay on loopback. Its `url` stands for the server's, perhaps `under` a path."""

    def __init__(self, server, under=""):
        self._under = under
        self.delay = 0
        self.flowing = asyncio.Event()
        self.flowing.set()
        self._port = server.port
        self._up = True
        self._writers = set()
        self._relays = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}{self._under}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        self.flowing.set()
        await asyncio.gather(*self._relays)

    def cut(self):
        """Whatever is stalled on the wire is lost."""
        self._up = False
        for writer in self._writers:
            writer.transport.abort()

    def mend(self):
        self._up = True
        self.flowing.set()

    async def _accept(self, from_page, to_page):
        self._relays.add(asyncio.current_task())
        with contextlib.closing(to_page), contextlib.suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            self._writers |= {to_page, to_server}
            with contextlib.closing(to_server):
                if self._up:
                    await asyncio.gather(
                        self._relay(from_page, to_server), self._relay(from_server, to_page)
                    )

    async def _relay(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                await asyncio.sleep(self.delay)
                await self.flowing.wait()
                if not writer.is_closing():
                    writer.write(data.replace(f" {self._under}/".encode(), b" /", 1))
