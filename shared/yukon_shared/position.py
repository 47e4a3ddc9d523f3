"""A position with every card known."""

import re
import sys
from typing import Self

from pydantic import ValidationError, model_validator

from yukon_shared.cards import CARDS, COLUMNS, FACE_DOWN, RANKS, SUITS
from yukon_shared.deals import Columns, layout
from yukon_shared.errors import Unreadable, explain
from yukon_shared.model import Model
from yukon_shared.variants import Variant
from yukon_shared.view import Foundations, View

_COLUMN = re.compile(r"(<\w\w> )*(\w\w )+|")


class Position(Model):
    """As text: the variant, the foundations, then seven columns with `/` between them.

    `yukon 13,13,13,10 <KS> JS/QS/////`
    """

    variant: Variant
    columns: Columns
    """Each from its base to its exposed card, with a face-down card written `<JD>`."""
    foundations: Foundations = (0, 0, 0, 0)

    @classmethod
    def deal(cls, variant: Variant, deal: str) -> Self:
        return cls(variant=variant, columns=layout(deal))

    @classmethod
    def parse(cls, text: str) -> Self:
        variant, _, rest = text.strip().partition(" ")
        home, _, rest = rest.partition(" ")
        columns = [column.split() for column in rest.split("/")]
        try:
            return cls(variant=variant, foundations=home.split(","), columns=columns)
        except ValidationError as error:
            raise Unreadable(f"That is not a position. {explain(error)}") from None

    def view(self) -> View:
        columns = [
            [card if card in CARDS else FACE_DOWN for card in column] for column in self.columns
        ]
        return View(variant=self.variant, columns=columns, foundations=self.foundations)

    def card_at(self, column: int, depth: int) -> str:
        """The card in a column (from 1) at a depth (from 0), whichever way up it lies."""
        return sys.intern(self.columns[column - 1][depth].strip("<>"))  # Games share the text.

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if len(self.columns) != len(COLUMNS):
            raise ValueError("There must be seven columns.")
        if not all(_COLUMN.fullmatch("".join(f"{c} " for c in column)) for column in self.columns):
            raise ValueError("Face-down cards lie under the face-up cards of their column.")
        cards = [card.strip("<>") for column in self.columns for card in column]
        for suit, count in zip(SUITS, self.foundations, strict=True):
            cards += [rank + suit for rank in RANKS[:count]]
        if sorted(cards) != sorted(CARDS):
            raise ValueError("Each of the 52 cards must appear once.")
        return self

    def __str__(self) -> str:
        columns = "/".join(" ".join(column) for column in self.columns)
        return f"{self.variant} {','.join(map(str, self.foundations))} {columns}"
