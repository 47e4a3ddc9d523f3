"""Results and leaderboards as spreadsheets."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from yukon_shared.protocol.messages import LeaderboardRow, Result

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as a local code page."""
TIME_COLUMNS = ("rank", "player", "name", "time_ms", "at", "race")
RATING_COLUMNS = ("rank", "player", "name", "rating", "races", "provisional")
_RACE_COLUMNS = ("race", "ends_at", "variant", "deal", "ranked")
_RACER_COLUMNS = ("place", "player", "name", "kind", "status", "time_ms", "best", "moves", "points")


def results_csv(results: Iterable[Result]) -> str:
    columns = _RACE_COLUMNS + _RACER_COLUMNS
    rows = (dict(result) | dict(row) for result in results for row in result.rows)
    return header(columns) + _lines([_cell(name, row[name]) for name in columns] for row in rows)


def header(columns: Sequence[str]) -> str:
    return BYTE_ORDER_MARK + _lines([columns])


def board_csv(rows: Iterable[LeaderboardRow], columns: Sequence[str]) -> str:
    return _lines([_cell(name, getattr(row, name)) for name in columns] for row in rows)


def _cell(column: str, value: object) -> object:
    if column in ("at", "ends_at") and isinstance(value, int):
        return datetime.fromtimestamp(value // 1000, UTC).isoformat()
    if isinstance(value, str):
        # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
        return ";".join(f"'{p}" if _starts_a_formula(p) else p for p in value.split(";"))
    return value


def _starts_a_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "')[:1] in ("=", "+", "-", "@")


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
