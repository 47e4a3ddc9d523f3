"""What a search may skip without ever missing a win. A verdict of "lost" rests on this file."""

from yukon_shared.solver.state import (
    BASES,
    DOWN,
    EMPTY,
    GAP,
    HOME,
    NEEDED,
    TAKES,
    UNSEEN,
    WON,
    Play,
    State,
    plays,
)
from yukon_shared.variants import Variant

_FACE_UP = bytes(EMPTY if code in GAP else code & ~DOWN for code in range(256))


def worthwhile_plays(variant: Variant, state: State) -> list[Play]:
    """The legal moves, or only one: a card goes home at once if all that fit on it are home.

    In Russian that is any card. In Alaska it is only a King, since even an Ace can take its Two.
    """
    found, needed = plays(variant, state), state[NEEDED]
    for card, base in found:
        if base == HOME and all(other < needed[other // 16] for other in TAKES[variant][card]):
            return [(card, base)]
    return found


def is_blocked(variant: Variant, state: State) -> bool:
    """Whether some cards block each other for good.

    This plays an easier game, in which a card or an empty column, once uncovered, stays free for
    every card that fits there, even after it has gone home. Whatever a real line of moves uncovers
    is uncovered here too, so if this game cannot be won, neither can the real one.
    """
    takes, bases = TAKES[variant], BASES[variant]
    *columns, needed_now = state.split(GAP)
    # All cards in a row, each after what it lies on.
    row = GAP.join([b"", *columns]).translate(_FACE_UP)
    in_play, needed = set(state[:-4]), set(needed_now)
    free: set[int] = set()
    # With EMPTY in it, cards of different columns count as already cut apart.
    lifted = {EMPTY}
    landings: list[Play] = []
    uncovered = {column[-1] if column else EMPTY for column in columns}

    while uncovered:
        if UNSEEN in uncovered:
            return False
        for fresh in uncovered - free:
            free.add(fresh)
            for card in takes[fresh]:
                if card in in_play:
                    landings.append((card, fresh))
            if fresh | DOWN in in_play:
                in_play.add(fresh)
                landings += [(fresh, base) for base in bases[fresh] if base in free]

        uncovered = set()
        for card in needed & free:
            needed.remove(card)
            while card in free:
                uncovered.add(row[row.find(card) - 1])
                card += 1
            needed.add(card)

        waiting = []
        for card, base in landings:
            if card in lifted:
                continue
            # A card cannot land on one that it carries, until a move has cut the two apart.
            place = row.find(card)
            carried = row[place : row.find(base, place) + 1]
            if carried and lifted.isdisjoint(carried):
                waiting.append((card, base))
            else:
                lifted.add(card)
                uncovered.add(row[place - 1])
        landings = waiting
    return needed != set(WON[NEEDED])
