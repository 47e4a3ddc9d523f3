"""Finds deals ahead of need, hands each out once, and works out the bots' runs."""

import asyncio
from contextlib import suppress
from typing import get_args

from yukon_server import metrics
from yukon_server.errors import Refusal
from yukon_server.rooms import runs
from yukon_server.rooms.room import Room
from yukon_server.service import jobs
from yukon_server.service.background import wait_for
from yukon_server.service.worker import Worker
from yukon_server.store import Store
from yukon_server.store.deals import Shelf, ShelfKind
from yukon_shared import Variant
from yukon_shared.protocol.fields import DealKind, Strength

SHELVES = [Shelf(variant, kind) for kind in get_args(ShelfKind) for variant in Variant]
RECOUNT_SECONDS = 10
"""How soon an idle node notices that other nodes have taken from the stock."""
SOLO_WAITERS = 100
SOLO_TRIES = 80
SOLO_PAUSE_SECONDS = 0.25


class Dealer:
    def __init__(self, store: Store, stock: int) -> None:
        self._store = store
        self._targets = {s: stock if s.kind == "winnable" else -(-stock // 4) for s in SHELVES}
        self._wanted: dict[Shelf, None] = {}  # Empty shelves that someone waits at, in order.
        self._taken = asyncio.Event()
        self._solo_queue = asyncio.Semaphore(SOLO_WAITERS)
        self.worker = Worker()

    async def restock(self) -> None:
        """One step: look for a deal where one is needed most, or wait until one is needed."""
        self._taken.clear()
        if not (shelf := await self._neediest()):
            await wait_for(self._taken, RECOUNT_SECONDS)
            return
        with suppress(Refusal):  # The worker died. The next step starts another.
            if deal := await self.worker.run(jobs.find_deal, *shelf):
                await self._store.deals.put(shelf, deal)
                self._wanted.pop(shelf, None)

    async def deal_for(self, room: Room) -> str | None:
        """None while no deal of the kind is in stock. An unproven one never stands in."""
        settings = room.settings
        if room.daily:
            return await self._daily(settings.variant, room.daily.day)
        if settings.deal:
            return settings.deal
        if settings.deal_kind is DealKind.RANDOM:
            return jobs.fresh_seed()
        easy = settings.deal_kind is DealKind.EASY
        return await self._take(Shelf(settings.variant, "easy" if easy else "winnable"))

    async def pacer_runs(self, room: Room, deal: str) -> dict[str, str]:
        found = {}
        for player, pacer in room.pacers.items():
            if isinstance(pacer, Strength):
                planned = await self.worker.run(jobs.plan_bot, room.settings.variant, deal, pacer)
                found[player] = runs.write(planned)
            else:
                found[player] = await self._store.races.run(pacer.race, pacer.player) or ""
        return found

    async def solo_number(self, variant: Variant, winnable: bool) -> str:
        if not winnable:
            return jobs.fresh_number()
        if not self._solo_queue.locked():
            async with self._solo_queue:
                for _ in range(SOLO_TRIES):
                    if number := await self._take(Shelf(variant, "solo")):
                        return number
                    await asyncio.sleep(SOLO_PAUSE_SECONDS)
        raise Refusal("busy", "No winnable deal was found in time. Try again in a moment.")

    async def _daily(self, variant: Variant, day: str) -> str | None:
        if deal := await self._store.deals.daily(variant, day, "deal"):
            return deal
        offer = await self._take(Shelf(variant, "winnable"))
        return offer and await self._store.deals.claim_daily(variant, day, "deal", offer)

    async def _take(self, shelf: Shelf) -> str | None:
        deal = await self._store.deals.take(shelf)
        if deal is None:
            self._wanted[shelf] = None
        self._taken.set()
        return deal

    async def _neediest(self) -> Shelf | None:
        if shelf := next(iter(self._wanted), None):
            self._wanted[shelf] = self._wanted.pop(shelf)  # They take turns.
            return shelf
        fill = {}
        for shelf, count in zip(SHELVES, await self._store.deals.counts(SHELVES), strict=True):
            metrics.DEAL_STOCK.labels(*shelf).set(count)
            if count < self._targets[shelf]:
                fill[shelf] = count / self._targets[shelf]
        return min(fill, key=fill.__getitem__, default=None)
