"""The rules of Yukon, Russian and Alaska solitaire. Pure: no I/O and no clock."""

from yukon_shared.cards import Action, Card, Command, Move, parse_action
from yukon_shared.errors import IllegalMove, Unreadable, YukonError
from yukon_shared.game import Board, Game
from yukon_shared.position import Position
from yukon_shared.variants import Variant
from yukon_shared.view import View

__all__ = [
    "Action",
    "Board",
    "Card",
    "Command",
    "Game",
    "IllegalMove",
    "Move",
    "Position",
    "Unreadable",
    "Variant",
    "View",
    "YukonError",
    "parse_action",
]
