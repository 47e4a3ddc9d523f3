"""A terminal player races a browser player."""

import re

from playwright.async_api import expect

from tests.browser.table import Table
from tests.lines import WINNABLE
from tests.racing import Stage, line_of
from tests.terminal import in_terminal
from yukon_shared import Game, Variant


async def test_a_terminal_player_races_a_browser_player(visit, server):
    async with Stage(server) as stage:
        room = await stage.host("Ada", grace=0)
        async with in_terminal(room) as ada:
            page = await visit(f"#/room/{room.code}", name="Bo")
            await page.get_by_role("button", name="Ready").click()
            await ada.sees("Bo", "✓ ready")
            await ada.press("r")

            line, game = line_of(room), Game.deal(Variant.YUKON, WINNABLE[Variant.YUKON])
            table = await Table(page).dealt()
            game = await table.play(game, line[:6])
            await ada.sees(f"1 Bo {game.view().score:18}")
            await ada.win(line)

            await ada.sees("Ada wins in", "You came 1st.")
            await expect(page.get_by_role("row", name=re.compile("^1 Ada"))).to_be_visible()
            rows = (await room.race_result()).rows
            assert [(row.name, row.best) for row in rows] == [
                ("Ada", 73),
                ("Bo", game.view().score),
            ]
