"""A player's name, wherever it is shown."""

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

from yukon_client.terminal.words import printable
from yukon_shared.protocol.messages import LeaderboardRow, Player, ResultRow

Named = Player | ResultRow | LeaderboardRow


class PlayerName:
    """Never read as markup. Where space is short the name gives way, not its tag or label."""

    def __init__(self, who: Named, among: Iterable[Named], you: str | None = None) -> None:
        self._name = Text(printable(who.name), "bold yellow" if who.player == you else "")
        is_shared = any(other.name == who.name and other.player != who.player for other in among)
        kind = "person" if isinstance(who, LeaderboardRow) else who.kind
        marks = [f"#{who.player[:4]}"] if is_shared else []
        marks += ["(you)"] if who.player == you else [] if kind == "person" else [f"({kind})"]
        self._marks = Text("".join(f" {printable(mark)}" for mark in marks), "dim")

    @property
    def text(self) -> Text:
        return Text.assemble(self._name, self._marks)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(self._marks.cell_len + 2, self.text.cell_len)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        name = self._name.copy()
        name.truncate(max(2, options.max_width - self._marks.cell_len), overflow="ellipsis")
        yield Text.assemble(name, self._marks, no_wrap=True)
