"""The player's cards during a race: keys and the mouse become actions."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from yukon_client import Room
from yukon_client.terminal.dialogs import Question
from yukon_client.terminal.drawing import draw_columns, draw_foundations
from yukon_client.terminal.hand import Hand
from yukon_client.terminal.layout import Layout, Spot
from yukon_client.terminal.standings import narrow_lanes
from yukon_client.terminal.words import printable
from yukon_shared import Action, Board, Card, Command, Move, YukonError
from yukon_shared.cards import COLUMNS, RANKS, SUITS
from yukon_shared.protocol.messages import Ack

_QUESTIONS = {
    Command.RESTART: "Take back every move? The clock runs on.",
    Command.RESIGN: "Resign this race? Your best score stands.",
}


class Table(Widget, can_focus=True):
    BINDINGS = [
        Binding("left", "sideways(-1)", show=False),
        Binding("right", "sideways(1)", show=False),
        Binding("up", "down(-1)", show=False),
        Binding("down", "down(1)", show=False),
        Binding("home,pageup", "down(-52)", show=False),
        Binding("end,pagedown", "down(52)", show=False),
        Binding("escape", "let_go", show=False),
        Binding("enter", "play", "Play"),
        Binding("space", "pick_up", "Pick up"),
        Binding("u,U,backspace,ctrl+z", "command('undo')", "Undo"),
        Binding("r,R", "command('restart')", "Restart"),
        Binding("f,F", "command('finish')", "Finish"),
        Binding("x,X", "command('resign')", "Resign"),
    ]

    def __init__(self, room: Room, board: Board) -> None:
        super().__init__()
        self.room, self.race, self.board = room, room.race, board
        self.hand = Hand(board.view)
        self._pressed: Spot | None = None
        self._complaint = ""
        self._columns, self._foundations = Static(id="columns"), Static(id="foundations")
        self._rivals, self._notice = Static(id="rivals"), Static(classes="notice")

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self._columns
            with Vertical(id="side"):
                yield self._foundations
                yield self._rivals
        yield self._notice

    @property
    def places(self) -> Layout:
        return Layout(self.board.view.columns, *self._columns.size)

    def show(self) -> None:
        """The confirmed position, with the moves that are on their way."""
        if self.size:  # It has none until it is laid out.
            self._show_cards()
            self._rivals.update(narrow_lanes(self.room, self._rivals.size.height), layout=False)

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    def action_sideways(self, by: int) -> None:
        with self._gesture():
            self.hand.step_sideways(by)

    def action_down(self, by: int) -> None:
        with self._gesture():
            self.hand.step_down(by)

    def action_let_go(self) -> None:
        with self._gesture():
            self.hand.let_go()

    def action_play(self) -> None:
        with self._gesture():
            if self.hand.moves:
                self._submit(self.hand.moves[0])
            elif not self.hand.rank and (card := self.hand.card_at(self.hand.cursor)):
                self._submit(self.hand.tap(card))

    def action_pick_up(self) -> None:
        with self._gesture():
            if self.hand.held:
                self.hand.let_go()
            elif card := self.hand.card_at(self.hand.cursor):
                self.hand.pick_up(card)

    def action_command(self, name: str) -> None:
        def carry_out(is_meant: bool | None) -> None:
            if is_meant and self.room.race == self.race:
                with self._gesture():
                    self._submit(Command(name))

        if question := _QUESTIONS.get(Command(name)):
            self.app.push_screen(Question(question), carry_out)
        else:
            carry_out(True)

    def on_key(self, event: events.Key) -> None:
        """A card's name picks it up, and a column's number puts it down."""
        typed, hand = (event.character or "").upper(), self.hand
        if len(typed) != 1 or typed not in (*RANKS, *SUITS, "1"):
            return
        with self._gesture():
            if hand.held and typed in map(str, COLUMNS):
                self._submit(Move.parse(f"{hand.held}>{typed}"))
            elif typed not in SUITS:
                hand.let_go()
                hand.rank = "T" if typed == "1" else typed
            elif hand.rank:
                hand.pick_up(Card.parse(hand.rank + typed))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._spot_under(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._pressed and (card := self.hand.card_at(self._pressed)):
            place = self._place_under(event)
            if place != self._pressed.column or self.hand.held == card:
                with self._gesture():
                    self.hand.pick_up(card)
                    self.hand.aim(place)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Ends a drag. What is left of a press after this is a click."""
        pressed, place = self._pressed, self._place_under(event)
        if pressed and self._spot_under(event) != pressed and (card := self.hand.card_at(pressed)):
            self._pressed = None
            with self._gesture():
                self.hand.let_go()
                if place not in (None, pressed.column):
                    self._submit(Move.parse(f"{card}>{place}"))

    def on_click(self, event: events.Click) -> None:
        pressed, self._pressed = self._pressed, None
        if event.chain % 2 == 0:  # The two clicks of a double-click make one move.
            return
        held, place = self.hand.held, self._place_under(event)
        if held and place == self.hand.cursor.column:
            self.action_let_go()
        elif held and place:
            with self._gesture():
                self._submit(Move.parse(f"{held}>{place}"))
        elif pressed and (card := self.hand.card_at(pressed)):
            with self._gesture():
                self.hand.pick_up(card)
                if event.button == 1:
                    self._submit(self.hand.moves[0])

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        return self.places.spot_at(*event.screen_offset - self._columns.region.offset)

    def _place_under(self, event: events.MouseEvent) -> int | str | None:
        if self._foundations.region.contains(*event.screen_offset):
            return "F"
        return self.places.column_at(event.screen_x - self._columns.region.x)

    @contextmanager
    def _gesture(self) -> Iterator[None]:
        self._complaint = ""
        try:
            yield
        except YukonError as error:
            self._complaint = printable(str(error))
        self._show_cards()

    def _submit(self, action: Action) -> None:
        self.hand.let_go()
        self.board.apply(action)  # Raises at once what the server would answer.
        self.room.submit(action).add_done_callback(self._answered)

    def _answered(self, answer: asyncio.Future[Ack]) -> None:
        if error := answer.exception():
            self._complaint = printable(str(error))

    def _show_cards(self) -> None:
        self.board = self.room.expected_board or self.board
        if self.board.view != self.hand.view:
            self.hand.see(self.board.view)
        self._columns.update(draw_columns(self.hand, self.places), layout=False)
        self._foundations.update(draw_foundations(self.hand), layout=False)
        self._notice.update(self._advice(), layout=False)

    def _advice(self) -> Text:
        hand, view = self.hand, self.board.view
        if self._complaint:
            return Text(f"{self._complaint.rstrip('.')}.", "bold red")
        if hand.rank:
            return Text(f"{Card.parse(f'{hand.rank}S').face} of which suit? c ♣  d ♦  h ♥  s ♠")
        if hand.held:
            to = "home" if (place := hand.moves[0].to) == "F" else f"on column {place}"
            others = "  ← → or 1-7 choose." if len(hand.moves) > 1 else ""
            return Text(f"Enter puts {hand.held.label} {to}.{others}  Esc puts it back.")
        if self.room.outage:
            return Text("Play on: your moves are sent once the connection is back.", "yellow")
        if view.finishing_moves():
            return Text("Every card can go home. Press f to finish!", "bold green")
        if not view.won and not view.useful_moves() and self.board == self.room.board:
            return Text("No moves left. Undo, restart or resign.", "bold yellow")
        if not self.board.line:
            return Text("Click or drag a card, use the arrows, or type its name: 8h, qs.", "dim")
        return Text()
