"""A player's stay in a room: the table while they race, and the lobby otherwise."""

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.widgets import Footer, Static

from yukon_client import Room
from yukon_client.terminal.dialogs import Help
from yukon_client.terminal.lobby import Lobby
from yukon_client.terminal.overview import next_frame, status_bar
from yukon_client.terminal.table import Table
from yukon_shared import YukonError


class RoomApp(App[YukonError]):
    """Its return value is what ended the stay, where the player did not."""

    TITLE = "Yukon Race"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("question_mark", "help", "Help"),
        Binding("ctrl+c,ctrl+q", "quit", "Quit", priority=True),
    ]

    def __init__(self, room: Room, link: str) -> None:
        super().__init__()
        self.room = room
        self.table: Table | None = None
        self._lobby, self._status = Lobby(room, link), Static(id="status")

    def compose(self) -> ComposeResult:
        yield from (self._status, self._lobby, Footer(compact=True))

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    def action_help(self) -> None:
        self.push_screen(Help(self.room.state.variant))

    async def _follow(self) -> None:
        try:
            while True:
                await self._show()
                await next_frame(self.room)
        except YukonError as error:
            self.exit(error)

    async def _show(self) -> None:
        room = self.room
        if (room.race if room.racing else None) != (self.table.race if self.table else None):
            await self._change_scene()
        self._status.update(status_bar(room), layout=False)
        (self.table or self._lobby).show()

    async def _change_scene(self) -> None:
        # The help must not hide a start, nor a question outlive its race.
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        if self.table:
            await self.table.remove()
        board = self.room.board if self.room.racing else None
        self.table = Table(self.room, board) if board else None
        self._lobby.display = not self.table
        if self.table:
            await self.screen.mount(self.table, after=self._lobby)
        self.screen.set_focus(self.table or self._lobby)
