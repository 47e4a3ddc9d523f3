"""Cards, moves and their text forms: `TD`, `7D>3`, `AS>F`."""

from enum import StrEnum
from typing import Annotated, Final, Literal, get_args

from pydantic import Field

from yukon_shared.errors import Unreadable
from yukon_shared.model import TextModel

Suit = Literal["C", "D", "H", "S"]

RANKS: Final = "A23456789TJQK"
SUITS: Final[tuple[Suit, ...]] = get_args(Suit)
KING: Final = 13
COLUMNS: Final = range(1, 8)
FOUNDATION: Final = "F"
FACE_DOWN: Final = "??"

_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


class Card(TextModel):
    rank: int = Field(ge=1, le=KING)
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        if card := CARDS.get(text.strip().upper().replace("10", "T")):
            return card
        raise Unreadable(f"A card is a rank from {RANKS} and a suit from CDHS, such as TD.")

    @property
    def red(self) -> bool:
        return self.suit in "DH"

    @property
    def face(self) -> str:
        """The rank as it is printed on the card."""
        return "10" if self.rank == 10 else RANKS[self.rank - 1]

    @property
    def label(self) -> str:
        """The card as players write it: 10♦."""
        return self.face + _SYMBOLS[self.suit]

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


class Move(TextModel):
    """The lifted card and where it goes: a column from 1 to 7, or its foundation."""

    card: Card
    to: Annotated[int, Field(ge=1, le=7)] | Literal["F"]

    @classmethod
    def parse(cls, text: str) -> "Move":
        if move := MOVES.get(text) or MOVES.get("".join(text.split()).upper().replace("10", "T")):
            return move
        raise Unreadable("A move is a card, > and a column from 1 to 7 or F, such as 7D>3 or AS>F.")

    def __str__(self) -> str:
        return f"{self.card}>{self.to}"


class Command(StrEnum):
    """What a player can do besides moving a card."""

    UNDO = "undo"
    RESTART = "restart"
    FINISH = "finish"
    RESIGN = "resign"


Action = Move | Command

# Every card and move by its text. Games share these objects, so a long history stays small.
CARDS: Final = {
    str(card): card for card in (Card(rank=n, suit=s) for n in range(1, KING + 1) for s in SUITS)
}
MOVES: Final = {
    f"{card}>{to}": Move(card=card, to=to)
    for card in CARDS.values()
    for to in (*COLUMNS, FOUNDATION)
}
_COMMANDS = {command.value: command for command in Command}


def parse_action(text: str) -> Action:
    try:
        return MOVES.get(text) or _COMMANDS.get(text.strip().lower()) or Move.parse(text)
    except Unreadable:
        commands = ", ".join(Command)
        raise Unreadable(f"An action is a move such as 7D>3 or AS>F, or {commands}.") from None
