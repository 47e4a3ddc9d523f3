"""What a player sees between races, and while others race."""

from collections.abc import Awaitable
from urllib.parse import urlsplit

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Digits, Static

from yukon_client import Room
from yukon_client.terminal.overview import (
    BETWEEN_RACES,
    countdown,
    current_result,
    overview,
    race_terms,
)
from yukon_client.terminal.words import ordinal, printable, race_time
from yukon_shared import Variant, YukonError
from yukon_shared.protocol import requests as ask
from yukon_shared.protocol.fields import DealKind, Strength
from yukon_shared.protocol.messages import Player

_TIME_LIMITS = (120, 180, 300, 600, 900, 1800, 3600)
_GRACES = (0, 15, 30, 60, 120, 300, 600)
# These stand under what they change, since the footer has no room for them.
_SETTINGS = [
    Binding("v,V", "variant", "Variant", show=False),
    Binding("n,N", "deal", "Deal", show=False),
    Binding("m,M", "time_limit", "Time limit", show=False),
    Binding("w,W", "grace", "Time after a win", show=False),
]


class Lobby(Widget, can_focus=True):
    # No letter of a card's name does anything here: a race can end in the middle of one.
    BINDINGS = [
        Binding("r,R", "ready", "Ready"),
        Binding("r,R", "rematch", "Rematch"),
        Binding("g,G", "start", "Start"),
        Binding("e,E", "enter", "Enter this race"),
        Binding("b,B", "add_bot", "Add bot"),
        Binding("minus", "remove_bot", "Drop bot"),
        Binding("l,L", "copy_link", "Link"),
        *_SETTINGS,
    ]

    def __init__(self, room: Room, link: str) -> None:
        super().__init__()
        self.room, self._link = room, link
        self._offered: set[str] = set()
        self._remark = Text()
        self._terms, self._overview = Static(id="terms"), Static(id="overview")
        self._countdown, self._notice = Digits(), Static(classes="notice")
        self._settings = Static("  ".join(map(_clickable, _SETTINGS)), id="settings")

    def compose(self) -> ComposeResult:
        yield from (self._terms, self._settings, self._countdown, self._overview, self._notice)

    def show(self) -> None:
        if (offered := self._possible_actions()) != self._offered:
            self._offered, self._remark = offered, Text()
            self.refresh_bindings()
        state = self.room.state
        self._terms.update(self._links_and_terms())
        self._settings.display = "variant" in offered
        self._countdown.display = state.phase == "countdown"
        self._countdown.update(str(countdown(self.room)))
        if height := self._overview.size.height:  # It has none until it is laid out.
            self._overview.update(overview(self.room, height), layout=False)
        self._notice.update(self._remark or self._advice())

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self._possible_actions()

    def action_ready(self) -> None:
        self._ask(self._toggle_ready())

    action_rematch = action_ready

    def action_start(self) -> None:
        self._ask(self.room.start())

    def action_enter(self) -> None:
        self._ask(self.room.request(ask.Enter()))

    def action_variant(self) -> None:
        variants = [*Variant, *Variant]
        following = variants[variants.index(self.room.state.settings.variant) + 1]
        self._ask(self.room.configure(variant=following))

    def action_deal(self) -> None:
        settings, kinds = self.room.state.settings, [*DealKind, *DealKind]
        following = kinds[kinds.index(settings.deal_kind) + (settings.deal is None)]
        self._ask(self.room.configure(deal=None, deal_kind=following))

    def action_time_limit(self) -> None:
        following = _next_above(self.room.state.settings.time_limit, _TIME_LIMITS)
        self._ask(self.room.configure(time_limit=following))

    def action_grace(self) -> None:
        self._ask(self.room.configure(grace=_next_above(self.room.state.settings.grace, _GRACES)))

    def action_add_bot(self) -> None:
        strengths = list(Strength)
        self._ask(self.room.add_bot(strengths[len(self._bots()) % len(strengths)]))

    def action_remove_bot(self) -> None:
        self._ask(self.room.request(ask.Remove(player=self._bots()[-1].player)))

    def action_copy_link(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self._remark = Text("Copied, if your terminal allows it. Else select it with Shift held.")

    def _links_and_terms(self) -> Table:
        state, result = self.room.state, current_result(self.room)
        lines = {"Invite": Text(self._link, "bold cyan")}
        if urlsplit(self._link).hostname in ("localhost", "127.0.0.1", "::1"):
            lines[""] = Text("On this computer only. `yukon-server --share` lets others in.", "dim")
        if result and result.deal:
            server = self._link.partition("#")[0]
            lines["Replay"] = Text(printable(f"{server}#/replay/{result.race}"), "cyan")
        which = "Next race" if state.phase in BETWEEN_RACES else "This race"
        lines[which] = Text(race_terms(state))
        grid = Table.grid(Column(width=11, style="dim"), Column(overflow="fold"))
        for label, text in lines.items():
            grid.add_row(label, text)
        return grid

    def _bots(self) -> list[Player]:
        return [seat for seat in self.room.state.players if seat.kind == "bot" and seat.present]

    def _possible_actions(self) -> set[str]:
        state, seat, actions = self.room.state, self.room.seat, {"copy_link"}
        if state.phase in BETWEEN_RACES:
            actions.add("rematch" if state.phase == "finished" else "ready")
            if state.host == self.room.player:
                actions |= {"start", "add_bot", *(binding.action for binding in _SETTINGS)}
                actions |= {"remove_bot"} if self._bots() else set()
        elif state.race and seat and not seat.in_race:
            actions.add("enter")
        return actions

    async def _toggle_ready(self) -> None:
        state, seat = self.room.state, self.room.seat
        if state.host == self.room.player and state.phase == "finished" and self._is_alone():
            return await self.room.start()
        if seat and seat.sitting_out:
            await self.room.request(ask.SitOut(out=False))
        return await self.room.ready(not (seat and seat.ready))

    def _is_alone(self) -> bool:
        return sum(seat.present and not seat.sitting_out for seat in self.room.state.players) < 2

    def _ask(self, request: Awaitable[None]) -> None:
        """In the background, so that an outage does not freeze the keys."""

        async def wait() -> None:
            try:
                await request
            except YukonError as error:
                self._remark = Text(printable(str(error)), "bold red")

        self._remark = Text()
        self.run_worker(wait())

    def _advice(self) -> Text:
        state, seat = self.room.state, self.room.seat
        if "enter" in self._offered:
            return Text("A race is on. Press e to enter it on its clock, or wait for the next.")
        if state.phase not in BETWEEN_RACES:
            return self._while_others_race()
        if seat and seat.ready and not self._is_alone():
            step = "You are ready. The race starts when everyone is"
        elif self._is_alone():
            step = "Send the link to your friends"
        else:
            step = f"Press r {'for a rematch' if state.races else 'when you are ready'}"
        if "start" in self._offered:
            step += ", or press g to start now"
        return Text.assemble(self._own_result(), f"{step}.")

    def _while_others_race(self) -> Text:
        row = self.room.progress.get(self.room.player or "")
        if row and row.status == "won":
            return Text(f"You finished in {race_time(row.best_ms)}! The others race on.", "green")
        return Text("You are out. The others race on." if row and row.status != "racing" else "")

    def _own_result(self) -> Text:
        result = current_result(self.room)
        for row in result.rows if result else ():
            if row.player == self.room.player and row.unranked:
                return Text(f"{printable(row.unranked)}\n", "yellow")
            if row.player == self.room.player and result and len(result.rows) > 1:
                return Text(f"You came {ordinal(row.place)}. ", "bold")
        return Text()


def _next_above(seconds: float, choices: tuple[int, ...]) -> int:
    return next((choice for choice in choices if choice > seconds), choices[0])


def _clickable(binding: Binding) -> str:
    key = f"[b $footer-key-foreground]{binding.key[0]}[/]"
    return f"{key} [@click=focused.{binding.action}]{binding.description}[/]"
