"""The rules that turn on time, which here is just a number."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from yukon_server.errors import Refusal
from yukon_server.limits import Limits
from yukon_server.rooms import boards, lobby, racing, seating
from yukon_server.rooms.room import Daily, Room, Seat
from yukon_shared.protocol.fields import player_id
from yukon_shared.protocol.messages import Result, ResultRow
from yukon_shared.protocol.requests import Join
from yukon_shared.protocol.settings import RoomSettings

LIMITS = Limits()
OSLO = ZoneInfo("Europe/Oslo")


def room(*ready, **changes):
    """Ada is the host. Each has been there a second less than the one before."""
    seats = {
        name: Seat(player=name, name=name, connection=name, ready=is_ready, since=1000 * n)
        for n, (name, is_ready) in enumerate(zip(("ada", "bo", "cy"), ready, strict=False))
    }
    settings = RoomSettings(variant="yukon")
    return Room(code="C", watch="w", host="ada", settings=settings, seats=seats, **changes)


def instant(text):
    return round(datetime.fromisoformat(text).replace(tzinfo=OSLO).timestamp() * 1000)


@pytest.mark.parametrize(
    ("ready", "starts"),
    [
        ([True], False),
        ([True, True], True),
        ([False, True, True], False),
        ([True, True, False], False),
    ],
)
def test_a_race_starts_when_two_or_more_are_there_and_all_are_ready(ready, starts):
    assert lobby.tick(room(*ready), 5000, LIMITS).dealing == starts


def test_a_reload_is_waited_for_and_no_longer():
    left = seating.leave(room(True, True, False), 5000, {"cy"})
    assert lobby.next_tick(left, 5000, LIMITS) == 8000
    assert [lobby.tick(left, now, LIMITS).dealing for now in (7999, 8000)] == [False, True]


def test_the_role_of_a_host_who_is_gone_passes_to_whoever_came_first():
    left = seating.leave(room(False, True, True), 5000, {"ada"})
    assert lobby.tick(left, 34_999, LIMITS) == left
    later = lobby.tick(left, 35_000, LIMITS)
    assert (later.host, later.dealing) == ("bo", True)


def test_a_host_who_left_to_send_the_invitation_is_waited_for_from_the_guests_arrival():
    left = seating.leave(room(False, False), 0, {"ada"}).change_seat("bo", since=600_000)
    assert lobby.next_tick(left, 600_000, LIMITS) == 630_000


def test_someone_who_comes_back_is_no_longer_counted_as_erased():
    hello = Join(protocol=1, key="k" * 32, name="Di")
    erased = seating.erase(seating.join(room(False), 0, hello, "1", LIMITS), player_id(hello.key))
    assert erased.erased == (player_id(hello.key),)
    assert seating.join(erased, 0, hello, "2", LIMITS).erased == ()


def test_no_attempt_at_a_daily_deal_begins_after_its_day():
    daily = room(False, daily=Daily(day="2026-12-25", closes_at=9000))
    with pytest.raises(Refusal, match="day is over"):
        racing.start(daily, 9000)
    assert racing.begin(racing.start(daily, 8999), 9000, "r", "1", {}).phase(9000) == "lobby"


@pytest.mark.parametrize(
    ("won_at", "day", "week"),
    [
        ("2026-12-27T23:59:59.999", "day-2026-12-27", "week-2026-W52"),
        ("2026-12-28T00:00:00", "day-2026-12-28", "week-2026-W53"),
        ("2027-01-03T23:59:59", "day-2027-01-03", "week-2026-W53"),
        ("2027-01-04T00:00:00", "day-2027-01-04", "week-2027-W01"),
    ],
)
def test_a_win_belongs_to_the_day_and_week_of_the_servers_zone(won_at, day, week):
    at = instant(won_at)
    row = ResultRow(player="ada", name="Ada", place=1, status="won", time_ms=60_000)
    result = Result(
        race="r",
        variant="yukon",
        ranked=True,
        deal="7",
        rows=[row],
        starts_at=at - 60_000,
        ends_at=at,
    )
    names = [board.name for board, _ in boards.times(result, OSLO)]
    assert names == ["deal-7", "fastest", day, week]
    today = boards.day_of(at, OSLO)
    assert [boards.lasting_name(name, today) for name in ("today", "week")] == [day, week]


def test_a_day_with_a_clock_change_ends_at_its_own_midnight():
    start = instant("2026-10-25T00:00:00")
    assert boards.next_midnight(start, OSLO) - start == 25 * 3_600_000


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Fastest", "fastest"), ("deal-007", "deal-7"), ("WEEK-2026-w05", "week-2026-W05")],
)
def test_a_board_has_one_name(typed, name):
    assert boards.lasting_name(typed, date(2026, 12, 25)) == name


@pytest.mark.parametrize("typed", ["", "deal", "day-2026-13-01", "week-2026-W54", "rating-}x"])
def test_other_names_are_no_board(typed):
    with pytest.raises(Refusal):
        boards.lasting_name(typed, date(2026, 12, 25))
