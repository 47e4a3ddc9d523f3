"""Hints, reviews and verdicts. They have a worker of their own, so dealing never waits for them."""

import asyncio
from collections.abc import Iterable

from yukon_server.errors import Refusal
from yukon_server.limits import Limits
from yukon_server.rooms import runs
from yukon_server.service import jobs
from yukon_server.service.archive import Archive
from yukon_server.service.background import Background
from yukon_server.service.worker import Worker
from yukon_server.store import Store
from yukon_shared import Action, IllegalMove, Variant
from yukon_shared.protocol.api import Advice, HintRequest
from yukon_shared.protocol.fields import Verdict

_Question = tuple[Variant, str, str]
_VERDICTS: dict[str, Verdict] = {"winnable": "won", "unwinnable": "lost"}


class Advisor:
    def __init__(
        self, store: Store, archive: Archive, background: Background, limits: Limits
    ) -> None:
        self._background = background
        self._store, self._archive, self._limits = store, archive, limits
        self._open: dict[_Question, tuple[str, asyncio.Task[Advice]]] = {}
        self.worker = Worker()

    async def hint(self, request: HintRequest, asker: str) -> Advice:
        """It takes a deal's name, and a secret deal's name is what nobody has."""
        try:
            return await self._ask(asker, request.variant, request.deal, request.moves)
        except IllegalMove as error:
            raise Refusal("illegal_move", f"These moves do not fit the deal: {error}.") from None

    async def verdict(self, variant: Variant, deal: str) -> Verdict:
        return _VERDICTS.get((await self._ask("rooms", variant, deal, [])).outcome, "unknown")

    async def review(self, race: str, player: str | None, asker: str) -> Advice:
        """Of a racer's final line, or without a player of the deal itself."""
        result, deal = await self._archive.revealed(race)
        subject = player or "deal"
        run = await self._archive.stored_run(race, player) if player else ""
        if kept := await self._store.races.review(race, subject):
            return kept
        review = await self._ask(asker, result.variant, deal, (a for _, a in runs.read(run)))
        await self._store.races.keep_review(result, subject, review)
        return review

    async def _ask(self, asker: str, variant: Variant, deal: str, line: Iterable[Action]) -> Advice:
        """Those who ask the same at once share one answer. No asker gets over half the queue."""
        question = variant, deal, " ".join(map(str, line))
        if question not in self._open:
            own = sum(other == asker for other, _ in self._open.values())
            if len(self._open) + own >= self._limits.max_advice_queue:
                raise Refusal("busy", "The solver is busy. Try again in a few seconds.")
            work = self.worker.run(jobs.give_advice, *question, self._limits.advice_seconds)
            self._open[question] = asker, self._background.spawn(work)
            self._open[question][1].add_done_callback(lambda _: self._open.pop(question))
        return await asyncio.shield(self._open[question][1])
