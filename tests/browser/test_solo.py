"""The table with no room."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.pages import assert_accessible
from tests.browser.staging import DEAL, arranged, dealt, line, sit_at
from tests.browser.table import Table
from yukon_shared import Game, Variant


async def test_a_game_sends_nothing_goes_on_offline_and_survives_a_reload(visit):
    page = await visit(f"#/solo/yukon/{DEAL}")
    table, requests = await Table(page).dealt(), []
    page.on("request", lambda request: requests.append(request.url))
    await page.context.set_offline(True)
    await table.shows(await table.play(dealt(), line()[:8]))
    assert [url for url in requests if not url.endswith("icon.svg")] == []
    await page.context.set_offline(False)
    await page.reload()
    await table.shows(dealt(8))
    await table.button("Restart").click()
    await table.shows(dealt())


async def test_hints_lead_to_a_win_along_one_line_and_set_no_best_time(visit):
    page = await visit(f"#/solo/yukon/{DEAL}")
    table, asked = await Table(page).dealt(), []
    page.on("request", lambda request: "hints" in request.url and asked.append(request))
    await table.button("Hint sends moves").click()
    await expect(page.locator(".hinted")).to_have_count(2)
    await page.get_by_role("button", name="Play it").focus()
    while await page.get_by_role("button", name="Play it").count():
        await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Auto-finish").click()
    await expect(page.get_by_role("heading", name="Won in")).to_be_visible()
    assert len(asked) == 1
    await assert_accessible(page)
    await page.get_by_role("main").get_by_role("link", name="Your record").click()
    solo = page.get_by_role("table", name="Solo")
    await expect(solo.get_by_role("row", name="Win rate")).to_contain_text("100%")
    await expect(solo.get_by_role("row", name="Best time")).to_have_text("Best time–––")


async def test_a_hint_in_a_lost_position_leads_back_to_a_winnable_one(visit):
    page = await visit("#/solo/alaska/113")
    table = await Table(page).dealt()
    await table.play(Game.deal(Variant.ALASKA, "113"), ["4D>7", "TD>1", "2H>5", "8C>4"])
    await expect(page.locator(".notice")).to_contain_text("No move is left.")
    await table.button("Hint").click()
    await page.get_by_role("button", name=re.compile(r"^Undo \d+$")).click()
    await expect(page.get_by_role("button", name="Play it")).to_be_visible()


async def test_a_busy_solver_is_asked_again(visit):
    page = await visit(f"#/solo/yukon/{DEAL}")
    busy = {"status": 503, "json": {"code": "busy", "message": "The solver is busy."}}
    await page.route("**/api/hints", lambda route: route.fulfill(**busy), times=1)
    await (await Table(page).dealt()).button("Hint").click()
    await expect(page.get_by_role("button", name="Play it")).to_be_visible()


async def test_a_hint_that_comes_after_leaving_does_not_undo_later_moves(visit):
    page = await visit(f"#/solo/yukon/{DEAL}")
    table, asked = await Table(page).dealt(), asyncio.Queue()
    await page.route("**/api/hints", asked.put)
    await table.button("Hint").click()
    hint = await asked.get()
    await page.get_by_role("link", name="Home").click()
    await page.go_back()
    await table.shows(dealt())
    await table.shows(await table.play(dealt(), line()[:3]))

    async with page.expect_event("requestfinished", lambda request: "hints" in request.url):
        await hint.continue_()
    await page.get_by_role("link", name="Home").click()
    await page.get_by_role("link", name="Continue").click()
    await table.shows(dealt(3))


async def test_a_dead_end_is_announced_with_the_ways_out(visit):
    game = arranged("AS/5C/5D/5H/5S/KS/9C")
    table = await sit_at(visit, game)
    await table.click("AS")
    notice = table.page.locator(".notice", has_text="No move is left.")
    await expect(notice.get_by_role("button")).to_have_text(["Undo", "Restart", "New deal"])
    await notice.get_by_role("button", name="Undo").click()
    await table.shows(game)


async def test_deals_are_winnable_random_or_typed(visit):
    page = await visit()
    await page.get_by_role("button", name="Play solo").click()
    table = await Table(page).dealt()
    await table.shows(Game.deal(Variant.YUKON, page.url.rpartition("/")[2]))

    await table.button("New deal").click()
    await page.get_by_role("radio", name="Alaska").check()
    await page.get_by_role("button", name="A random deal").click()
    await expect(page).to_have_url(re.compile(r"#/solo/alaska/\d+$"))

    await table.button("New deal").click()
    typed = page.get_by_role("textbox", name="number or seed")
    await typed.fill("0")
    await typed.press("Enter")
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("A deal is a")
    await typed.fill("AB" * 16)
    await typed.press("Enter")
    await table.shows(Game.deal(Variant.ALASKA, "ab" * 16))


async def test_the_rule_stands_beside_the_table_until_it_is_put_away(visit):
    page = await visit("#/solo/alaska/1")
    rule = page.get_by_text("One rank up or down, same suit.")
    await expect(rule).to_be_visible()
    await page.get_by_role("button", name="Got it").click()
    await page.reload()
    await Table(page).dealt()
    await expect(rule).to_have_count(0)
