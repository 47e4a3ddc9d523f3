"""What the server sends on a socket. Instants are milliseconds since the epoch."""

from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter

from yukon_shared.cards import SUITS, Card, Move
from yukon_shared.game import Board
from yukon_shared.model import Model
from yukon_shared.protocol.fields import Kind, Phase, Status, Verdict
from yukon_shared.protocol.settings import RoomSettings
from yukon_shared.variants import Variant
from yukon_shared.view import DEALT_FACE_DOWN, Seen, Step, View


class Welcome(Model):
    type: Literal["welcome"] = "welcome"
    player: str | None
    """Null for a spectator."""
    code: str | None = None
    """The room's code in its one spelling. Null for someone who came by the watch-only link."""
    watch: str | None = None
    """The token of the room's watch-only link."""


class Pong(Model):
    type: Literal["pong"] = "pong"
    now: int


class Player(Model):
    player: str
    name: str
    ready: bool
    kind: Kind | str = "person"
    present: bool = True
    removed: bool = False
    """Has lost their seat, and is listed only until the running race ends."""
    sitting_out: bool = False
    in_race: bool = False
    """Takes part, or took part, in the room's `race`."""
    points: int = 0
    """Over the evening: one for each racer beaten, one more for each finish."""
    wins: int = 0


class RoomState(Model):
    type: Literal["room"] = "room"
    phase: Phase | str
    variant: Variant
    """That of the race while one runs, else that of the next."""
    host: str
    players: list[Player]
    now: int
    race: str | None = None
    ranked: bool | None = None
    commitment: str | None = None
    starts_at: int | None = None
    ends_at: int | None = None
    settings: RoomSettings
    verdict: Verdict | str | None = None
    """What the solver says of the chosen deal, once it has looked."""
    locked: bool = False
    races: int = 0
    """How many races the totals cover."""
    champion: str | None = None
    """Who has reached `settings.first_to` wins."""
    daily: str | None = None
    """The day, where the room is one player's single attempt at the daily deal."""


class LineStep(Model):
    move: Move
    revealed: Card | None
    origin: int
    """The column, from 1, that the card left."""


class BoardState(Model):
    """A racer's own game, when the countdown ends and on each rejoin."""

    type: Literal["board"] = "board"
    race: str
    variant: Variant
    seq: int
    """The last accepted action."""
    columns: list[list[Seen]]
    foundations: dict[str, int]
    line: list[LineStep]
    """The moves that undo would take back."""

    @classmethod
    def of(cls, race: str, seq: int, board: Board) -> Self:
        return cls(
            race=race,
            variant=board.view.variant,
            seq=seq,
            columns=board.view.columns,
            foundations=dict(zip(SUITS, board.view.foundations, strict=True)),
            line=[step._asdict() for step in board.line],
        )

    def board(self) -> Board:
        home = [self.foundations[suit] for suit in SUITS]
        view = View(variant=self.variant, columns=self.columns, foundations=home)
        return Board(view=view, line=[Step(s.move, s.origin, s.revealed) for s in self.line])


class Ack(Model):
    """The action is stored."""

    type: Literal["ack"] = "ack"
    race: str
    seq: int
    revealed: Card | None


class Refused(Model):
    """Nothing changed, and `seq` is not used up."""

    type: Literal["refused"] = "refused"
    code: str
    message: str
    race: str | None = None
    seq: int | None = None


class ProgressRow(Model):
    player: str
    home: int = 0
    hidden: int = DEALT_FACE_DOWN
    best: int = 0
    """The score that ranks: the most cards home plus cards turned up so far, 0 to 73."""
    best_ms: int = 0
    """When `best` was first reached, on the race's clock. For a winner it is the time."""
    moves: int = 0
    status: Status | str = "racing"

    @property
    def standing(self) -> tuple[int, int]:
        """Sorts the leader first. Only a win scores 73, so winners lead, by time."""
        return -self.best, self.best_ms


class Progress(Model):
    """Every row on arrival and when a race begins, then those that changed."""

    type: Literal["progress"] = "progress"
    race: str
    rows: list[ProgressRow]


class ResultRow(Model):
    player: str
    name: str
    place: int
    """Shared by racers with the same score at the same time."""
    status: Status | str
    time_ms: int | None
    kind: Kind | str = "person"
    best: int = 0
    moves: int = 0
    points: int = 0
    unranked: str | None = None
    """Why this win is kept off every leaderboard, for its player to read."""
    erased: bool = False
    """The player has erased their name and moves. `player` is then a stand-in."""


class Result(Model):
    type: Literal["result"] = "result"
    race: str
    variant: Variant
    ranked: bool
    deal: str | None
    """Null while others may still race it unseen. Until then there is no run or review either."""
    rows: list[ResultRow]
    starts_at: int
    ends_at: int
    commitment: str | None = None
    """As the room showed it before the race, where the deal was secret."""
    daily: str | None = None
    secret_until: int | None = None


class LeaderboardRow(Model):
    rank: int
    player: str
    name: str
    time_ms: int | None = None
    """Null on the rating board, as are `race` and `at`."""
    race: str | None = None
    at: int | None = None
    rating: int | None = None
    """Null but on the rating board, as is `races`."""
    races: int | None = None
    provisional: bool = False


class Leaderboard(Model):
    type: Literal["leaderboard"] = "leaderboard"
    variant: Variant
    board: str
    """The lasting name: `today` answers as `day-2026-12-25`."""
    practice: bool
    """A deal's own board, which anyone may have prepared for."""
    total: int
    rows: list[LeaderboardRow]


class ListedRoom(Model):
    code: str
    variant: Variant
    phase: Phase | str
    host: str
    """The host's name."""
    players: int
    locked: bool


class Win(Model):
    race: str
    variant: Variant
    player: str
    name: str
    time_ms: int
    at: int


class Activity(Model):
    """The listed rooms that have someone in them, and the latest wins in ranked races."""

    type: Literal["activity"] = "activity"
    rooms: list[ListedRoom]
    wins: list[Win]


RoomMessage = Welcome | Pong | RoomState | BoardState | Ack | Refused | Progress | Result
Message = RoomMessage | Leaderboard | Activity

MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
