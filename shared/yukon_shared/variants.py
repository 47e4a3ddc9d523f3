"""The three games. They differ only in which card fits on which."""

from collections.abc import Callable
from enum import StrEnum
from typing import Final

from yukon_shared.cards import CARDS, Card


class Variant(StrEnum):
    YUKON = "yukon"
    RUSSIAN = "russian"
    ALASKA = "alaska"

    @classmethod
    def _missing_(cls, value: object) -> "Variant | None":
        return cls.__members__.get(value.strip().upper()) if isinstance(value, str) else None


_RULES: dict[Variant, Callable[[Card, Card], bool]] = {
    Variant.YUKON: lambda card, base: base.rank - card.rank == 1 and base.red != card.red,
    Variant.RUSSIAN: lambda card, base: base.rank - card.rank == 1 and base.suit == card.suit,
    Variant.ALASKA: lambda card, base: abs(base.rank - card.rank) == 1 and base.suit == card.suit,
}

FITS: Final = {
    variant: {
        text: tuple(str(base) for base in CARDS.values() if rule(card, base))
        for text, card in CARDS.items()
    }
    for variant, rule in _RULES.items()
}
"""The cards that a card fits on: `FITS[Variant.YUKON]["8H"] == ("9C", "9S")`."""
