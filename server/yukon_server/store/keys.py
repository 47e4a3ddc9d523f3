"""The name of every key. What stands in braces decides its slot on a Redis Cluster."""

from dataclasses import dataclass

from yukon_server.rooms.boards import BoardId

FORMAT = 1
"""The version of all that is stored. Raise it, with a migration, when old data would misread."""
ENTRIES = ":entries"


@dataclass(frozen=True)
class Keys:
    prefix: str

    @property
    def format(self) -> str:
        return f"{self.prefix}:format"

    @property
    def nodes(self) -> str:
        """Sorted set: each live node, by the end of its lease."""
        return f"{self.prefix}:nodes"

    @property
    def due(self) -> str:
        """Sorted set: `CODE RACE` of each unsettled race, by when to look at it next."""
        return f"{self.prefix}:due"

    def room(self, code: str) -> str:
        """Hash, and channel. Its fields are listed in `store.rooms`."""
        return f"{self.prefix}:room:{{{code}}}"

    def run(self, code: str, race: str, player: str) -> str:
        """String: a racer's actions, until the race is settled."""
        return f"{self.prefix}:room:{{{code}}}:run:{race}:{player}"

    def watch(self, token: str) -> str:
        """String: the code of the room that a watch-only link shows."""
        return f"{self.prefix}:watch:{token}"

    @property
    def listed(self) -> str:
        """Hash, and channel: the rooms on the home page, each with the end of its lease."""
        return f"{self.prefix}:listed"

    def stock(self, variant: str, kind: str) -> str:
        """List: deals that have not been handed out."""
        return f"{self.prefix}:stock:{variant}:{kind}"

    def daily(self, variant: str, day: str) -> str:
        """Hash: the day's `deal`, and each player's room."""
        return f"{self.prefix}:daily:{variant}:{day}"

    def rooms_of(self, player: str) -> str:
        """Set: the rooms that may hold a player's name."""
        return f"{self.prefix}:player:{player}:rooms"

    @property
    def restoring(self) -> str:
        """String: there while a restore has begun and not ended."""
        return f"{self.prefix}:restoring"

    # What lasts, and what a backup holds, is all under `kept`.

    @property
    def kept(self) -> str:
        return f"{self.prefix}:kept:"

    def race(self, race: str) -> str:
        """Hash: a finished race's `result`, and each `run:PLAYER` and `review:PLAYER`."""
        return f"{self.kept}race:{race}"

    @property
    def races(self) -> str:
        """Sorted set: every finished race, by its end."""
        return f"{self.kept}races"

    def races_of(self, player: str) -> str:
        """Sorted set: a player's races, by their end."""
        return f"{self.kept}player:{player}:races"

    def boards_of(self, player: str) -> str:
        """Set: `VARIANT BOARD` of each board that a player may be on."""
        return f"{self.kept}player:{player}:boards"

    @property
    def names(self) -> str:
        """Hash, and channel: the present name of each person who has finished a race."""
        return f"{self.kept}names"

    @property
    def wins(self) -> str:
        """Sorted set, and channel: the latest ranked wins."""
        return f"{self.kept}wins"

    @property
    def boards(self) -> str:
        return f"{self.kept}board:"

    def board(self, board: BoardId) -> str:
        """Sorted set, and channel: a leaderboard's entries, best first."""
        return f"{self.boards}{{{board.variant}:{board.name}}}"

    def entries(self, board: BoardId) -> str:
        """Hash: each player's entry in that sorted set."""
        return self.board(board) + ENTRIES

    def rated(self, board: BoardId) -> str:
        """Set: the races that a rating board has counted."""
        return f"{self.board(board)}:rated"
