import sys
from array import array
from itertools import count

import pytest

from tests.lines import WINNABLE, winning_line
from yukon_shared import Game, IllegalMove, Move, Position, Variant
from yukon_shared.solver import Budget, Solution, solve

AMPLE = Budget(positions=100_000)
HARD = Position.deal(Variant.YUKON, "9")


def wins(game, line):
    try:
        return game.play_all(line).won
    except IllegalMove:
        return False


@pytest.mark.parametrize("variant", Variant)
def test_the_engine_accepts_a_winning_line(variant):
    line = map(Move.parse, winning_line(variant, WINNABLE[variant]))
    assert wins(Game.deal(variant, WINNABLE[variant]), line)


@pytest.mark.parametrize("variant", Variant)
def test_no_move_can_be_left_out_of_a_winning_line(variant):
    game = Game.deal(variant, WINNABLE[variant])
    line = solve(game.start, AMPLE).line
    assert line
    for index, move in enumerate(line):
        assert not wins(game, line[index + 1 :])
        game = game.play(move)


@pytest.mark.parametrize("deal", ["106", "314", "422"])
def test_an_alaska_ace_stays_in_play_while_its_two_needs_it(deal):
    game = Game.deal(Variant.ALASKA, deal)
    assert wins(game, solve(game.start, AMPLE).line)


def test_a_won_position_needs_no_moves():
    assert solve(Position.parse("yukon 13,13,13,13 //////"), Budget(0)) == Solution("won")


def test_cards_that_block_each_other_are_seen_without_trying_the_other_moves():
    # The Six of hearts lies under a Jack, and both black Queens are home.
    position = Position.parse("yukon 13,13,5,12 /<7H> <8H> <KH> 9H///TH/QH 6H JH KS/")
    assert len(position.view().useful_moves()) > 1
    assert solve(position, Budget(positions=1)).verdict == "lost"


def test_a_budget_of_positions_gives_the_same_line_every_time():
    position = Position.deal(Variant.YUKON, WINNABLE[Variant.YUKON])
    assert solve(position, AMPLE) == solve(position, Budget(positions=50_000))


def test_a_search_that_runs_out_of_positions_is_undecided():
    assert solve(HARD, Budget(positions=100)) == Solution("unknown")


def test_a_search_stops_as_soon_as_its_time_is_up():
    asked = count()
    assert solve(HARD, Budget(expired=lambda: next(asked) >= 50)) == Solution("unknown")
    assert next(asked) == 51


def test_a_search_that_fills_its_memory_starts_again_and_proves_nothing():
    def most_objects(megabytes):
        before, counts = sys.getallocatedblocks(), array("q")
        budget = Budget(2000, lambda: counts.append(sys.getallocatedblocks()), megabytes)
        assert solve(HARD, budget).verdict == "unknown"
        return max(counts) - before

    unbounded = most_objects(100)
    assert most_objects(0.1) < unbounded / 3
