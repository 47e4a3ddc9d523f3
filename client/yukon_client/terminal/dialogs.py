"""A question, and the list of keys."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.events import Key
from textual.screen import ModalScreen
from textual.widgets import Button, Label

from yukon_shared import Card, Variant
from yukon_shared.view import landing_places

_HELP = """\
[b]Bring every suit home, from Ace to King.[/]
Any face-up card moves, with all that covers it.
In {variant}, 8♥ fits on {places}. A King fills an empty column.

[b]Keys[/]
[$accent]arrows[/]      Point at a card
[$accent]enter[/]       Play it: home, else to the first column that takes it
[$accent]space[/]       Pick it up. Or type its name: [$accent]8h  qs  10d  td[/]
[$accent]1[/]-[$accent]7[/]         Put it on that column. Or [$accent]← →[/] and [$accent]enter[/]
[$accent]esc[/]         Put it back
[$accent]u  r  f  x[/]  Undo, restart, auto-finish, resign

[b]Mouse[/]
Click a card to play it. Drag it to choose its column.

[dim]Any key closes this.[/]"""


class Question(ModalScreen[bool]):
    BINDINGS = [Binding("y", "dismiss(True)"), Binding("n,escape", "dismiss(False)")]
    AUTO_FOCUS = "#no"

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(self._question)
            with Horizontal():
                yield Button("Yes (y)", "error", id="yes", compact=True)
                yield Button("No (n)", id="no", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")


class Help(ModalScreen[None]):
    def __init__(self, variant: Variant) -> None:
        super().__init__()
        self._variant = variant

    def compose(self) -> ComposeResult:
        places = landing_places(self._variant, Card.parse("8H"))
        yield Label(_HELP.format(variant=self._variant.title(), places=places), classes="dialog")

    def on_key(self, event: Key) -> None:
        event.stop()  # Else the key would also be played at the table.
        self._close()

    def on_click(self) -> None:
        self._close()

    def _close(self) -> None:
        if self.is_active:
            self.dismiss()
