"""Positions and moves in the form that a search can afford: a few bytes each.

A card is the byte `16 * suit + rank`, plus DOWN while it lies face down. A state is the seven
columns, sorted so that their order makes no difference, with GAP between them, and then the card
that each foundation needs next.
"""

from collections.abc import Iterable
from typing import Final

from yukon_shared.cards import CARDS, FACE_DOWN, FOUNDATION, KING, MOVES, SUITS, Move
from yukon_shared.deals import Columns
from yukon_shared.variants import FITS, Variant

State = bytes
Play = tuple[int, int]
"""The lifted card, and the card that it lands on, or EMPTY or HOME."""

DOWN: Final = 64
EMPTY: Final = 0
HOME: Final = 15
UNSEEN: Final = 16
"""Stands for any card that a bot has not yet seen."""
GAP: Final = b"\xff"
NEEDED: Final = slice(-4, None)

CODES: Final = {text: 16 * SUITS.index(card.suit) + card.rank for text, card in CARDS.items()}
NAMES: Final = {code: text for text, code in CODES.items()}
KINGS: Final = tuple(code for code in NAMES if code % 16 == KING)
WON: Final = GAP * 7 + bytes(king + 1 for king in KINGS)

_BYTES = CODES | {f"<{text}>": code | DOWN for text, code in CODES.items()}
_BYTES[FACE_DOWN] = UNSEEN | DOWN


def _landings(variant: Variant) -> list[Play]:
    fits = FITS[variant].items()
    on_cards = [(CODES[card], CODES[base]) for card, bases in fits for base in bases]
    return on_cards + [(king, EMPTY) for king in KINGS]


_LANDINGS = {variant: _landings(variant) for variant in Variant}
TAKES: Final = {
    variant: [bytes(card for card, base in landings if base == code) for code in range(DOWN)]
    for variant, landings in _LANDINGS.items()
}
"""The cards that fit on a card, or in an EMPTY column."""
BASES: Final = {
    variant: [bytes(base for card, base in landings if card == code) for code in range(DOWN)]
    for variant, landings in _LANDINGS.items()
}
"""Where a card fits."""


def pack(columns: Columns, foundations: Iterable[int]) -> State:
    needed = bytes(16 * suit + home + 1 for suit, home in enumerate(foundations))
    return GAP.join([*sorted(_encode(columns)), needed])


def is_goal(state: State) -> bool:
    """Won, or as far as a bot can plan: a card that it has not seen is turned up."""
    return state == WON or UNSEEN in state


def plays(variant: Variant, state: State) -> list[Play]:
    """Every legal move but a King's from one bare column to another."""
    *columns, needed = state.split(GAP)
    takes, tableau = TAKES[variant], state[:-4]
    found = []
    for column in columns:
        if column:
            base = column[-1]
            if base in needed:
                found.append((base, HOME))
            for card in takes[base]:
                if card in tableau and card not in column:
                    found.append((card, base))
    if not columns[0]:
        found += [(king, EMPTY) for king in KINGS for column in columns if column.find(king) > 0]
    return found


def after(state: State, play: Play) -> State:
    *columns, needed = state.split(GAP)
    card, base = play
    origin = state.count(GAP, 0, state.index(card))
    column = columns[origin]
    depth = column.index(card)
    left = column[:depth]
    if left and left[-1] & DOWN:
        left = left[:-1] + bytes((left[-1] ^ DOWN,))
    if base == HOME:
        needed = needed.replace(column[depth:], bytes((card + 1,)))
    else:
        # An empty column sorts first.
        target = 0 if base == EMPTY else state.count(GAP, 0, state.index(base))
        columns[target] += column[depth:]
    columns[origin] = left
    columns.sort()
    columns.append(needed)
    return GAP.join(columns)


def as_moves(columns: Columns, line: Iterable[Play]) -> list[Move]:
    """A line in the engine's terms, which number the columns."""
    piles = [[code & ~DOWN for code in column] for column in _encode(columns)]
    moves = []
    for card, base in line:
        origin = next(pile for pile in piles if card in pile)
        depth = origin.index(card)
        if base == HOME:
            moves.append(MOVES[f"{NAMES[card]}>{FOUNDATION}"])
        else:
            target = [pile[-1] if pile else EMPTY for pile in piles].index(base)
            piles[target] += origin[depth:]
            moves.append(MOVES[f"{NAMES[card]}>{target + 1}"])
        del origin[depth:]
    return moves


def _encode(columns: Columns) -> list[bytes]:
    return [bytes([_BYTES[text] for text in column]) for column in columns]
