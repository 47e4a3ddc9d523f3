"""Where the cards lie in a grid of characters. Every face-up card gets a row of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from yukon_shared.cards import FACE_DOWN

NARROWEST, WIDEST = 4, 9
_EXPOSED_ROWS = 3


class Spot(NamedTuple):
    column: int
    """From 1."""
    depth: int
    """From 0, at the column's base."""


class Strip(NamedTuple):
    """A column on the screen. One that is too long goes on in a second strip beside it."""

    column: int
    depths: Sequence[int]
    """Of the card on each row."""
    is_sequel: bool


class Layout:
    """Row 0 holds the columns' numbers, and the cards lie below it."""

    def __init__(self, columns: Sequence[Sequence[str]], width: int, height: int) -> None:
        rows = max(1, height - 1)
        self.strips = [
            Strip(number, depths[start : start + rows], start > 0)
            for number, depths in enumerate((_depths(column, rows) for column in columns), 1)
            for start in range(0, len(depths), rows)
        ]
        self.pitch = max(1, min(WIDEST + 1, width // len(self.strips)))
        """A card's width, and the gap to its left."""

    @property
    def fits(self) -> bool:
        return self.pitch > NARROWEST

    def column_at(self, x: int) -> int | None:
        strip = self._strip_at(x)
        return strip.column if strip else None

    def spot_at(self, x: int, y: int) -> Spot | None:
        strip = self._strip_at(x)
        if strip and x % self.pitch and 0 < y <= len(strip.depths):
            return Spot(strip.column, strip.depths[y - 1])
        return None

    def _strip_at(self, x: int) -> Strip | None:
        return self.strips[x // self.pitch] if 0 <= x < self.pitch * len(self.strips) else None


def _depths(column: Sequence[str], rows: int) -> list[int]:
    """Face-down cards fold into one row where rows are short. The exposed card takes spare ones."""
    folded = min(len(column) - rows, column.count(FACE_DOWN) - 1)
    depths = list(range(max(0, folded), len(column))) or [0]
    return depths + depths[-1:] * min(_EXPOSED_ROWS - 1, rows - len(depths))
