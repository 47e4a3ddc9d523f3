"""Which leaderboards there are, and which of them a win belongs on."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from yukon_server.errors import Refusal
from yukon_server.rooms.results import counts
from yukon_shared import Variant
from yukon_shared.deals import deal_name
from yukon_shared.protocol.messages import Result


class BoardId(NamedTuple):
    variant: Variant
    name: str

    @property
    def practice(self) -> bool:
        return self.name.startswith("deal-")


class Time(NamedTuple):
    """A win as a board keeps it. The order of the fields is the order of the board."""

    time_ms: int
    at: int
    player: str
    race: str


def day_of(instant: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(instant / 1000, zone).date()


def next_midnight(instant: int, zone: tzinfo) -> int:
    tomorrow = day_of(instant, zone) + timedelta(days=1)
    return round(datetime.combine(tomorrow, time(), zone).timestamp() * 1000)


def lasting_name(name: str, today: date) -> str:
    """The one spelling of a board's name, with `today`, `week` and `daily` given their date."""
    kind, _, rest = name.strip().lower().partition("-")
    with suppress(ValueError):
        match kind, rest:
            case "fastest" | "rating", "":
                return kind
            case "today", "":
                return f"day-{today}"
            case "day" | "daily", _:
                return f"{kind}-{date.fromisoformat(rest) if rest else today}"
            case "week", _ if re.fullmatch(r"(\d{4}-w\d\d)?", rest):
                return _week(date.fromisoformat(rest.upper()) if rest else today)
            case "deal", _:
                return f"deal-{deal_name(rest)}"
    raise Refusal(
        "no_such_board",
        "The boards are fastest, today, week, rating, daily, deal-DEAL, "
        "and dated ones such as day-2026-12-25, week-2026-W52 and daily-2026-12-25.",
    )


def times(result: Result, zone: tzinfo) -> Iterator[tuple[BoardId, Time]]:
    """Every entry that a result makes on a board."""
    for row in result.rows:
        if row.time_ms is None or not counts(row):
            continue
        win = Time(row.time_ms, result.starts_at + row.time_ms, row.player, result.race)
        day = day_of(win.at, zone)
        names = [f"daily-{result.daily}" if result.daily else f"deal-{result.deal}"]
        names += ["fastest", f"day-{day}", _week(day)] if result.ranked else []
        for name in names:
            yield BoardId(result.variant, name), win


def _week(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"week-{year}-W{week:02}"
