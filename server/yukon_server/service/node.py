"""One server process: its parts, and the work that it does unasked."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from yukon_server import metrics
from yukon_server.service.advisor import Advisor
from yukon_server.service.archive import Archive
from yukon_server.service.background import Background
from yukon_server.service.corrections import Corrections
from yukon_server.service.dealer import Dealer
from yukon_server.service.hall import Hall
from yukon_server.service.live import Live
from yukon_server.service.presence import RENEW_SECONDS, Presence
from yukon_server.service.room_feed import RoomFeed
from yukon_server.settings import Settings
from yukon_server.store import Store
from yukon_server.store.database import Database, Unavailable

SWEEP_SECONDS = 0.5


class Node:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.settings = settings
        self.store = store = Store(database)
        self.background = Background()
        self.archive = Archive(store, settings)
        self.dealer = Dealer(store, settings.deal_stock)
        self.advisor = Advisor(store, self.archive, self.background, settings)
        self.hall = Hall(store, self.archive, self.dealer, settings)
        self.presence = Presence(store, self.hall)
        self.live = Live(store, self.archive, self.background, settings)
        self.corrections = Corrections(store, self.archive, self.hall, settings)
        self._feeds: dict[str, RoomFeed] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        metrics.ROOMS.set_function(lambda: len(self._feeds))
        with suppress(*Unavailable):  # A full Redis is no reason not to start.
            await self.presence.renew()
        self.background.every(0, self.store.notices.run)
        self.background.every(RENEW_SECONDS, self._check_presence)
        self.background.every(SWEEP_SECONDS, self.hall.sweep)
        self.background.every(0.05, self.dealer.restock)
        self.background.every(3600, self.corrections.forget_old_races)
        self.background.every(0, _measure_loop_lag)
        try:
            yield
        finally:
            await self.background.stop()
            self.dealer.worker.stop()
            self.advisor.worker.stop()
            await self.store.ledger.aclose()
            with suppress(*Unavailable):
                await asyncio.wait_for(self.presence.end(), 0.5)

    def room_feed(self, code: str) -> RoomFeed:
        """The caller admits a viewer before its next await, or the feed ends at once."""
        if code not in self._feeds:
            self._feeds[code] = RoomFeed(self, code)
            self.background.spawn(self._feeds[code].run(on_end=lambda: self._feeds.pop(code)))
        return self._feeds[code]

    async def _check_presence(self) -> None:
        if await self.presence.any_node_gone():
            for feed in self._feeds.values():
                if feed.room and self.presence.lost(feed.room):
                    feed.refresh()


async def _measure_loop_lag() -> None:
    due = time.monotonic() + 0.5
    await asyncio.sleep(0.5)
    metrics.LOOP_LAG.observe(max(0, time.monotonic() - due))
