"""The solver against a search that knows only the engine's rules and skips nothing."""

from collections import Counter
from random import Random

import pytest

from yukon_shared import Game, Position, Variant
from yukon_shared.cards import RANKS, SUITS
from yukon_shared.solver import Budget, solve
from yukon_shared.solver.pruning import is_blocked
from yukon_shared.solver.state import after, as_moves, pack, plays


def endgame(variant, random, size):
    """The highest cards of some suits, in a few columns, and some of them face down."""
    home = [13] * 4
    suits = random.sample(range(4), random.randint(1, 4))
    for _ in range(min(size, 13 * len(suits))):
        home[random.choice([suit for suit in suits if home[suit]])] -= 1
    cards = [rank + suit for suit, n in zip(SUITS, home, strict=True) for rank in RANKS[n:]]
    random.shuffle(cards)
    columns = [[] for _ in range(7)]
    used = random.sample(columns, random.randint(2, 7))
    for card in cards:
        random.choice(used).append(card)
    for column in filter(None, columns):
        down = random.randrange(len(column))
        column[:down] = [f"<{card}>" for card in column[:down]]
    return Position(variant=variant, columns=columns, foundations=home)


def can_be_won(position):
    seen, stack = set(), [Game.at(position)]
    while stack:
        game = stack.pop()
        if game.won:
            return True
        if (columns := tuple(sorted(game.position().columns))) not in seen:
            seen.add(columns)
            stack += map(game.play, game.legal_moves())
    return False


@pytest.mark.parametrize("variant", Variant)
def test_verdicts_on_small_endgames_match_a_search_without_pruning(variant):
    random, met = Random(variant), Counter()
    for _ in range(300):
        position = endgame(variant, random, random.randint(6, 12))
        solution = solve(position, Budget())
        assert solution.verdict == ("won" if can_be_won(position) else "lost"), str(position)
        assert Game.at(position).play_all(solution.line).won == (solution.verdict == "won")
        blocked = is_blocked(variant, pack(position.columns, position.foundations))
        met[solution.verdict, blocked] += 1
    assert met["won", True] == 0 and met["won", False] >= 20 and met["lost", True] >= 20


@pytest.mark.parametrize("variant", Variant)
def test_the_search_makes_the_same_moves_as_the_engine(variant):
    random = Random(variant)
    for deal in range(1, 11):
        game = Game.deal(variant, str(deal))
        state = pack(game.start.columns, game.start.foundations)
        for _ in range(80):
            position, choices = game.position(), plays(variant, state)
            assert state == pack(position.columns, position.foundations)
            moves = [as_moves(position.columns, [play])[0] for play in choices]
            # The engine offers a King every empty column, and the search only the first.
            spare = [n for n, column in enumerate(position.columns, 1) if not column][1:]
            assert set(moves) == {m for m in game.view().useful_moves() if m.to not in spare}
            if not moves:
                break
            chosen = random.randrange(len(moves))
            game, state = game.play(moves[chosen]), after(state, choices[chosen])
