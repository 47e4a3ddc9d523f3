"""A racer's actions on one socket: each is judged, then stored, then acknowledged."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial

from yukon_server import metrics
from yukon_server.errors import Refusal
from yukon_server.rooms import runs
from yukon_server.rooms.room import Race
from yukon_server.service.attempt import Attempt, not_racing
from yukon_server.service.node import Node
from yukon_server.service.room_feed import RoomFeed
from yukon_server.service.socket import Allowance, Socket, close_in_doubt, refuse
from yukon_server.store.ledger import NOT_RACING, UNSEATED, Entry, Outcome, Place
from yukon_shared import Action, Command, Game, IllegalMove, Move
from yukon_shared.protocol.fields import Status
from yukon_shared.protocol.messages import BoardState
from yukon_shared.protocol.requests import Play
from yukon_shared.view import score

MOST_UNANSWERED = 32
"""Of one socket's actions on their way to Redis. Later ones wait to be judged."""


@dataclass(slots=True, eq=False)
class _Judged:
    """A legal action that Redis has not confirmed yet, and what it leads to."""

    request: Play
    game: Game
    status: Status
    attempt: Attempt
    feed: RoomFeed
    began: float


class Referee:
    """The next action is judged while the last is being stored, so quick ones share a write."""

    def __init__(self, node: Node, socket: Socket, place: Place, allowance: Allowance) -> None:
        self._node, self._socket, self._place, self._allowance = node, socket, place, allowance
        self._attempt: Attempt | None = None
        self._unanswered: list[_Judged] = []
        self._caught_up: asyncio.Event | None = None
        self._in_doubt = False
        """Redis may hold another run than this copy. Nothing more is stored or answered."""

    async def resume(self, race: Race) -> None:
        """Once the seat is this socket's, no other can add to the run, so the copy stays true."""
        store, (code, player, _) = self._node.store, self._place
        [run] = await store.rooms.runs(code, race.id, [player])
        run = run or await store.races.run(race.id, player) or ""
        self._attempt = await self._replay(race.id, race.dealt(), run)

    def board(self, race: str, dealt: Game) -> BoardState:
        if not self._attempt or self._attempt.race != race:
            self._attempt = Attempt(race, dealt)
        return BoardState.of(race, self._attempt.seq, self._attempt.game.board)

    def play_at_once(self, feed: RoomFeed, request: Play) -> bool:
        """Judge the racer's next action and send it to Redis. False for any other."""
        began = time.perf_counter()
        if not ((attempt := self._attempt) and (game := self._game_before(attempt, request))):
            return False
        race = _running(feed, attempt)
        game = self._judge(game, request)
        status = runs.status_after(request.action, game)
        self._store(race, _Judged(request, game, status, attempt, feed, began))
        return True

    async def play(self, feed: RoomFeed, request: Play) -> None:
        """Any action: also one that must wait, a repeat, and one out of order."""
        if self.play_at_once(feed, request):
            return
        await self.catch_up()
        if self.play_at_once(feed, request):  # There is room for it now.
            return
        attempt = await self._attempt_in(request.race)
        if not attempt.has(request.seq, request.action):
            _running(feed, attempt)
            raise Refusal("out_of_order", f"The next action has seq {attempt.seq + 1}.")
        self._socket.send(attempt.ack(request.seq))

    async def catch_up(self) -> None:
        """Wait until every action so far has its answer."""
        if self._unanswered:
            self._caught_up = asyncio.Event()
            await self._caught_up.wait()

    def _game_before(self, attempt: Attempt, request: Play) -> Game | None:
        """None unless the action is the next one, and there is room for it."""
        if self._in_doubt or request.race != attempt.race:
            return None
        if not self._unanswered:
            return attempt.game if request.seq == attempt.seq + 1 else None
        last = self._unanswered[-1]
        follows = last.attempt is attempt and request.seq == last.request.seq + 1
        room = len(self._unanswered) < MOST_UNANSWERED
        return last.game if follows and room and last.status == "racing" else None

    def _judge(self, game: Game, request: Play) -> Game:
        most = self._node.settings.max_actions
        if request.seq > most and not _leads_out(request.action):
            raise Refusal("limit", f"After {most} actions you can only go home, finish or resign.")
        try:
            return game.play(request.action)
        except IllegalMove as error:
            raise Refusal("illegal_move", str(error)) from None

    def _store(self, race: Race, judged: _Judged) -> None:
        request, view, status = judged.request, judged.game.board.view, judged.status
        home, hidden = view.home, view.hidden
        starts_grace = status == "won" and race.racers[self._place.player].kind == "person"
        entry = Entry(
            race.id,
            request.seq,
            str(request.action),
            home,
            hidden,
            score(home, hidden),
            status,
            race.grace_ms if starts_grace else False,
        )
        self._node.store.ledger.append(self._place, entry, partial(self._answer, judged))
        self._unanswered.append(judged)

    def _answer(self, judged: _Judged, outcome: Outcome) -> None:
        if self._in_doubt:
            pass
        elif isinstance(outcome, Exception):
            self._in_doubt = True
            close_in_doubt(self._socket, outcome)
        elif outcome == UNSEATED or judged is not self._unanswered[0]:  # A failover can overtake.
            # It stays unanswered until the socket is closed, which holds back all that follows.
            self._in_doubt = True
            closing = self._node.background.spawn(judged.feed.unseat(self._socket))
            closing.add_done_callback(lambda _: self._forget(judged))
            return
        elif outcome == NOT_RACING:
            refuse(self._socket, not_racing(), judged.request)
        else:
            self._acknowledge(judged, outcome)
        self._forget(judged)

    def _acknowledge(self, judged: _Judged, row: str) -> None:
        attempt, (code, player, _) = judged.attempt, self._place
        attempt.accept(judged.request.action, judged.game, judged.status)
        self._socket.send(attempt.ack(attempt.seq))
        metrics.MOVES.inc()
        metrics.ACK_SECONDS.observe(time.perf_counter() - judged.began)
        judged.feed.progress.hear(attempt.race, player, row)
        if attempt.status != "racing":
            # The race may now end sooner, and perhaps with nobody left to notice.
            self._node.background.spawn(self._node.store.schedule.move({(code, attempt.race): 0}))

    def _forget(self, judged: _Judged) -> None:
        self._unanswered.remove(judged)
        if self._caught_up and not self._unanswered:
            self._caught_up.set()
            self._caught_up = None

    async def _attempt_in(self, race: str) -> Attempt:
        """An ack can be asked for again after the room has moved on."""
        if self._attempt and self._attempt.race == race:
            return self._attempt
        self._allowance.replay(0)
        result = await self._node.store.races.result(race)
        run = await self._node.store.races.run(race, self._place.player)
        if not (result and result.deal and run):
            raise not_racing()
        return await self._replay(race, Game.deal(result.variant, result.deal), run)

    async def _replay(self, race: str, dealt: Game, run: str) -> Attempt:
        self._allowance.replay(runs.length(run))
        return await Attempt.replay(race, dealt, run)


def _running(feed: RoomFeed, attempt: Attempt) -> Race:
    """As far as this node knows. Redis has the last word."""
    race = feed.room and feed.room.running
    if not (race and race.id == attempt.race and attempt.status == "racing"):
        raise not_racing()
    if not race.starts_at <= feed.now() < race.ends_at:
        raise not_racing()
    return race


def _leads_out(action: Action) -> bool:
    return (
        action.to == "F" if isinstance(action, Move) else action in (Command.FINISH, Command.RESIGN)
    )
