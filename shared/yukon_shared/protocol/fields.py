"""The values that messages are made of, each bounded and brought to one spelling."""

import hashlib
import unicodedata
from enum import StrEnum
from typing import Annotated, Final, Literal

import regex
from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator

from yukon_shared import cards
from yukon_shared.deals import deal_name
from yukon_shared.errors import Unreadable

PROTOCOL: Final = 1
NAME_LENGTH: Final = 24

# Joiners and tags stay: emoji sequences, flags and Persian need them.
_UNWANTED = regex.compile(r"[[\p{Cc}\p{Cf}\p{Cs}]--[\u200c\u200d\U000e0020-\U000e007f]]", regex.V1)
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Default_Ignorable_Code_Point}\u2800]")
_PILED_UP = regex.compile(r"[\p{M}\p{Cf}]{9}")


def player_id(key: str) -> str:
    """The public name of whoever holds a key."""
    return hashlib.sha256(f"player:{key}".encode()).hexdigest()[:32]


def clean_name(text: str) -> str:
    """A name in any script, without what would hide, or turn round the text beside it."""
    words = (_UNWANTED.sub("", word) for word in text.split())
    name = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    if not _VISIBLE.search(name):
        raise Unreadable("A name needs at least one visible character.")
    if len(regex.findall(r"\X", name)) > NAME_LENGTH or _PILED_UP.search(name):
        raise Unreadable(f"A name has at most {NAME_LENGTH} characters.")
    return name


def room_code(text: str) -> str:
    """A code as typed, in any letter case and with spaces or dashes, in its one spelling."""
    return regex.sub(r"[\s\p{Pd}]", "", text).upper()


def _action(value: object) -> cards.Action:
    if isinstance(value, str):
        return cards.parse_action(value)
    return value if isinstance(value, cards.Move) else cards.parse_action("")


def _digits(value: object) -> object:
    return str(value) if type(value) is int else value


Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]
PlayerId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
RaceId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Name = Annotated[str, Field(max_length=256), AfterValidator(clean_name)]
Deal = Annotated[str, Field(max_length=100), AfterValidator(deal_name), BeforeValidator(_digits)]
Action = Annotated[
    cards.Action,
    PlainValidator(_action, json_schema_input_type=str),
    PlainSerializer(str, return_type=str),
]

# A client tolerates words that it does not know, so what a server sends is typed `Known | str`.
Phase = Literal["lobby", "dealing", "countdown", "racing", "finished"]
Status = Literal["racing", "won", "resigned", "timed_out"]
Kind = Literal["person", "bot", "recording"]
Verdict = Literal["won", "lost", "unknown"]


class DealKind(StrEnum):
    WINNABLE = "winnable"
    EASY = "easy"
    RANDOM = "random"


class Strength(StrEnum):
    """How well a bot plays."""

    CASUAL = "casual"
    SKILLED = "skilled"
    EXPERT = "expert"


class CloseCode:
    """After a code from 4000 to 4099, a client does not reconnect by itself."""

    TRY_AGAIN: Final = 1013
    REFUSED: Final = 4000
    TAKEN_OVER: Final = 4001
    REMOVED: Final = 4002
    FINAL: Final = range(4000, 4100)
