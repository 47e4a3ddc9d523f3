"""The browser's rules, run in the browser, against the Python engine."""

import json
import random

import pytest

from tests.browser.staging import arranged
from tests.lines import WINNABLE, winning_line
from yukon_shared import Command, Game, IllegalMove, Move, Variant
from yukon_shared.cards import CARDS, MOVES, SUITS

WALK = """async (text) => {
  const rules = await import("./game/rules.js");
  const { dealt, play, turnUpFrom } = await import("./game/game.js");
  const { variant, cards, walks } = JSON.parse(text);
  const verdict = (game, action) => {
    try { play(game, action); return null; } catch (error) { return error.message; }
  };
  return JSON.stringify(walks.flatMap(({ layout, steps }) => {
    let game = dealt(variant, layout);
    return steps.map(({ action, tries }) => {
      game = play(game, action, turnUpFrom(layout));
      const { position } = game;
      return {
        columns: position.columns,
        foundations: position.foundations,
        score: rules.score(position),
        useful: rules.usefulMoves(position),
        places: cards.map((card) => rules.placesFor(position, card)),
        taps: cards.map((card) => rules.tapMove(position, card)),
        finish: rules.finishingMoves(position),
        verdicts: tries.map((action) => verdict(game, action)),
      };
    });
  }));
}"""


def verdict(game, action):
    try:
        game.play(action)
    except IllegalMove as error:
        return str(error)
    return None


def facts(game, tries):
    view = game.view()
    finish = view.finishing_moves()
    return {
        "columns": [list(column) for column in view.columns],
        "foundations": dict(zip(SUITS, view.foundations, strict=True)),
        "score": view.score,
        "useful": [str(move) for move in view.useful_moves()],
        "places": [[move.to for move in view.moves_of(card)] for card in CARDS.values()],
        "taps": [(move := view.tap(card)) and str(move) for card in CARDS.values()],
        "finish": finish and [str(move) for move in finish],
        "verdicts": [verdict(game, action) for action in tries],
    }


def wander(game, chance, opening):
    """The opening's moves, then random actions."""
    for step in range(len(opening) + 40):
        ways = [*game.legal_moves() * 4, Command.RESTART if step % 9 == 0 else Command.RESIGN]
        ways += [way for way in (Command.UNDO, Command.FINISH) if not verdict(game, way)]
        action = Move.parse(opening[step]) if step < len(opening) else chance.choice(ways)
        game = game.play(action)
        yield action, game


@pytest.mark.parametrize("variant", Variant)
async def test_rules_taps_and_reasons_agree_with_the_engine(visit, variant):
    chance, moves = random.Random(variant.value), list(MOVES.values())
    line = winning_line(variant, WINNABLE[variant])
    # Random play seldom gets far, so some walks set off from late in a winning line.
    starts = [(str(deal), []) for deal in range(100, 125)]
    starts += [(WINNABLE[variant], line[:-short]) for short in (5, 20, 35, 50)]
    walks, expected = [], []
    for deal, opening in starts:
        start, steps = Game.deal(variant, deal), []
        for action, game in wander(start, chance, opening):
            tries = [*chance.sample(moves, 8), Command.UNDO, Command.FINISH]
            steps.append({"action": str(action), "tries": list(map(str, tries))})
            expected.append(facts(game, tries))
        walks.append({"layout": start.start.columns, "steps": steps})

    page = await visit("#/record")
    given = json.dumps({"variant": variant, "cards": list(CARDS), "walks": walks})
    found = json.loads(await page.evaluate(WALK, given))

    assert len(expected) > 1200
    assert any(position["finish"] for position in expected)
    for in_browser, in_python in zip(found, expected, strict=True):
        assert in_browser == in_python


@pytest.mark.parametrize(
    ("columns", "end"),
    [
        ("KS/5C/5D/5H/5S//9C", "no-moves"),  # The King could only change bare columns.
        ("9S 8H/9C/5D/5H/5S/5C/QC", "circles"),
        ("<2C> 8H/9C/5D/5H/5S/5C/QC", None),
        ("AS 9S 8H/9C/TH/5H/5S/5C/QC", None),  # Two moves free the Ace.
    ],
)
async def test_a_dead_end_is_told_from_a_position_with_a_way_on(visit, columns, end):
    page = await visit("#/record")
    judge = """async (layout) => {
      const { dealt } = await import("./game/game.js");
      return (await import("./game/dead-end.js")).deadEnd(dealt("yukon", layout).position);
    }"""
    layout = [list(column) for column in arranged(columns).start.columns]
    assert await page.evaluate(judge, layout) == end


async def test_a_crowded_race_shows_the_leaders_and_ones_own_neighbours(visit):
    page = await visit("#/record")
    choose = """async ([own, count]) => {
      const { leadersAndNeighbours } = await import("./game/standings.js");
      const rows = Array.from({ length: 100 }, (_, i) => ({ player: i + 1 }));
      return leadersAndNeighbours(rows, own, count).map((row) => row.player);
    }"""
    assert await page.evaluate(choose, [50, 4]) == [1, 49, 50, 51]
    assert await page.evaluate(choose, [4, 4]) == [1, 3, 4, 5]
    assert await page.evaluate(choose, [2, 4]) == [1, 2, 3, 4]
    assert await page.evaluate(choose, [100, 9]) == [1, 2, 3, 4, 96, 97, 98, 99, 100]
    assert await page.evaluate(choose, [None, 3]) == [1, 2, 3]
