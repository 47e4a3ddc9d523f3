"""A racer's actions with their times, stored as lines such as `5120 7D>3`."""

from collections import deque
from collections.abc import Iterable

from yukon_shared import Action, Command, Game, parse_action
from yukon_shared.protocol.api import TimedAction
from yukon_shared.protocol.fields import Status
from yukon_shared.protocol.messages import ProgressRow


def read(run: str) -> list[tuple[int, Action]]:
    lines = (line.split() for line in run.splitlines())
    return [(int(at), parse_action(action)) for at, action in lines]


def length(run: str) -> int:
    return run.count("\n")


def time_limit_for(run: str, wanted: float) -> float:
    """The seconds wanted, or whole minutes enough for a run that they would cut short."""
    last = max((at for at, _ in read(run)), default=0)
    return wanted if last < wanted * 1000 else (last // 60_000 + 1) * 60


def write(actions: Iterable[TimedAction]) -> str:
    return "".join(f"{timed.at} {timed.action}\n" for timed in actions)


def resigned_at(run: str, elapsed: int) -> str:
    """Unless it is over by then."""
    played = [f"{at} {action}\n" for at, action in read(run) if at < elapsed]
    if len(played) == length(run):
        return run
    return "".join(played) + f"{elapsed} {Command.RESIGN}\n"


def status_after(action: Action, game: Game) -> Status:
    if action is Command.RESIGN:
        return "resigned"
    return "won" if game.won else "racing"


class Pacer:
    """Plays a run that is known beforehand, a bot's or a recording, as the race's clock goes."""

    def __init__(self, player: str, game: Game, run: str) -> None:
        self.row = ProgressRow(player=player)
        self._game = game
        self._ahead = deque(read(run))

    @property
    def done(self) -> bool:
        return not self._ahead

    def run_until(self, elapsed: int) -> ProgressRow:
        """The row after every action before `elapsed`. It must match what `append.lua` gives."""
        while self._ahead and self._ahead[0][0] < elapsed:
            at, action = self._ahead.popleft()
            self._game = self._game.play(action)
            view, row = self._game.view(), self.row
            if view.score > row.best:
                row = row.but(best=view.score, best_ms=at)
            status = status_after(action, self._game)
            self.row = row.but(
                home=view.home, hidden=view.hidden, moves=row.moves + 1, status=status
            )
        return self.row
