from functools import cache
from itertools import pairwise
from random import Random

import pytest

from yukon_shared import Command, Game, Position, Variant
from yukon_shared.bots import is_easy, plan_run
from yukon_shared.protocol.fields import Strength


def deals(variant, count):
    return [Position.deal(variant, str(number)) for number in range(1, count + 1)]


@cache
def actions(position, strength):
    return [timed.action for timed in plan_run(position, strength, seed=1)]


def shuffle_unseen(position, seen, random):
    cards = [card for column in position.columns for card in column]
    unseen = [card for card in cards if card.startswith("<") and card.strip("<>") not in seen]
    swaps = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    columns = tuple(tuple(swaps.get(card, card) for card in column) for column in position.columns)
    return position.but(columns=columns)


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("strength", Strength)
def test_a_run_is_legal_and_ends_in_a_win_or_resignation(variant, strength):
    for position in deals(variant, 6):
        *before, last = actions(position, strength)
        game = Game.at(position)
        for action in before:
            assert action is not Command.RESIGN and not game.view().finishing_moves()
            game = game.play(action)
        assert last is (Command.FINISH if game.play(last).won else Command.RESIGN)


@pytest.mark.parametrize("variant", Variant)
def test_choices_do_not_depend_on_the_cards_that_a_bot_has_not_seen(variant):
    random, changed_later, undone = Random(variant), 0, 0
    for position in deals(variant, 6):
        run = actions(position, Strength.SKILLED)
        for made in random.sample(range(len(run)), min(3, len(run))):
            game, seen = Game.at(position), set()
            for action in run[:made]:
                game = game.play(action)
                seen.add(str(game.revealed))
            other = actions(shuffle_unseen(position, seen, random), Strength.SKILLED)
            assert other[: made + 1] == run[: made + 1]
            changed_later += other != run
            undone += Command.UNDO in run[:made]
    assert changed_later and undone


@pytest.mark.parametrize("variant", Variant)
def test_every_bot_wins_an_easy_deal_without_undo(variant):
    position = next(filter(is_easy, deals(variant, 100)))
    for strength in Strength:
        assert Command.UNDO not in actions(position, strength)
        assert Game.at(position).play_all(actions(position, strength)).won


def test_a_deal_that_a_bot_wins_only_by_undo_is_not_easy():
    runs = ((position, actions(position, Strength.SKILLED)) for position in deals("yukon", 100))
    position = next(p for p, run in runs if Command.UNDO in run and Command.FINISH in run)
    assert not is_easy(position)


def test_stronger_bots_win_more_deals():
    casual, skilled, expert = (
        sum(actions(position, strength)[-1] is Command.FINISH for position in deals("alaska", 20))
        for strength in Strength
    )
    assert casual < skilled < expert


def test_stronger_bots_play_faster_but_all_at_a_human_pace():
    position = next(filter(is_easy, deals(Variant.YUKON, 100)))
    casual, skilled, expert = (plan_run(position, strength, 7) for strength in Strength)
    assert 600_000 > casual[-1].at > skilled[-1].at > expert[-1].at > 45_000
    assert all(later.at - earlier.at > 150 for earlier, later in pairwise(expert))


def test_a_seed_fixes_the_run_and_another_changes_its_timing():
    position = Position.deal(Variant.YUKON, "1")
    first, again, other = (plan_run(position, Strength.CASUAL, seed) for seed in (1, 1, 2))
    assert first == again != other
