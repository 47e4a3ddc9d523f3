"""The player's own record."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.staging import DEAL, dealt, line
from tests.browser.table import Table
from tests.harness import wait_until
from tests.racing import Stage, start, win
from yukon_shared import Game, Variant

KEY = "k" * 40
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Denied", "SecurityError"); },
})"""


def entry(number, outcome="won"):
    time_ms = 100_000 - number * 1000 if outcome == "won" else None
    game = {"id": f"g{number}", "mode": "solo", "variant": "yukon", "at": number}
    return game | {"outcome": outcome, "time_ms": time_ms, "first": False}


def kept(*entries):
    return {f"record/1/{game['id']}": game for game in entries}


def record_file(**changes):
    file = {"format": "yukon-race-record", "version": 1, "key": KEY, "games": [entry(9)]}
    return json.dumps(file | changes)


def cells(page, label):
    header = page.get_by_role("rowheader", name=label, exact=True)
    row = page.get_by_role("table", name="Solo").get_by_role("row").filter(has=header)
    return row.get_by_role("cell")


async def offer(page, content):
    async with page.expect_file_chooser() as chooser:
        await page.get_by_role("button", name="Import").click()
    file = {"name": "record.json", "mimeType": "application/json", "buffer": content}
    await (await chooser.value).set_files(file)


async def accept(page):
    await page.get_by_role("dialog").get_by_role("button", name="Import").click()


async def test_totals_streaks_and_best_times(visit):
    outcomes = ["won", "won", "won", "open", "won", "lost", "won", "open"]
    page = await visit("#/record", stored=kept(*map(entry, range(8), outcomes)))
    expected = {"Played": "8", "Win rate": "63%", "Streak": "1", "Best streak": "3"}
    for label, value in (expected | {"Best time": "1:34.0", "2nd best": "1:36.0"}).items():
        await expect(cells(page, label)).to_have_text([value, "–", "–"])


async def test_two_tabs_both_count_and_only_from_a_first_move(visit, server):
    record = await visit("#/record")
    tables = {}
    for variant in Variant:
        page = await record.context.new_page()
        await page.goto(f"{server.url}/#/solo/{variant}/{DEAL}")
        tables[variant] = await Table(page).dealt()
    for variant in Variant.YUKON, Variant.ALASKA:
        game = Game.deal(variant, DEAL)
        await tables[variant].play(game, game.legal_moves()[:1])
    await expect(cells(record, "Played")).to_have_text(["1", "–", "1"])


async def test_a_file_moves_the_record_and_the_key_and_counts_nothing_twice(visit):
    old = await visit("#/record", name="Zoë", stored={"key": KEY} | kept(entry(1), entry(2)))
    async with old.expect_download() as download:
        await old.get_by_role("button", name="Export").click()
    exported = (await (await download.value).path()).read_text("utf-8")

    new = await visit("#/record", stored=kept(entry(2, "open"), entry(3)))
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        await offer(new, exported.replace("\n", "\r\n").encode(encoding))
        await accept(new)
        await expect(cells(new, "Won").first).to_have_text("3")
        await expect(cells(new, "Played").first).to_have_text("3")
    who = "['key', 'name'].map((name) => JSON.parse(localStorage[`yukon/:${name}`]))"
    assert await new.evaluate(who) == [KEY, "Zoë"]

    await new.get_by_role("button", name="Reset").click()
    await new.get_by_role("dialog").get_by_role("button", name="Reset").click()
    await expect(cells(new, "Played").first).to_have_text("–")


async def test_a_key_from_another_address_is_not_taken_unasked(visit):
    page = await visit("#/record")
    await offer(page, record_file(server="http://elsewhere.example/").encode())
    await accept(page)
    await expect(page.locator("body > .toast.shown")).to_have_text("Imported 1 game")
    await expect(cells(page, "Played").first).to_have_text("1")
    assert KEY not in await page.evaluate("JSON.stringify(localStorage)")


async def test_a_file_that_cannot_be_imported_changes_nothing_and_says_why(visit):
    page = await visit("#/record", stored=kept(entry(1)))
    await expect(cells(page, "Played").first).to_have_text("1")
    before = await page.evaluate("({ ...localStorage })")
    files = {
        "It is empty": " ",
        "cut short": record_file()[:-5],
        "not a record": "[1, 2]",
        "newer Yukon Race": record_file(version=2),
        "Its key is missing": record_file(key="short"),
        '"variant" of game 2': record_file(games=[entry(5), entry(6) | {"variant": "klondike"}]),
    }
    for reason, text in files.items():
        await offer(page, text.encode())
        await expect(page.get_by_role("alert")).to_contain_text(reason)
    assert await page.evaluate("({ ...localStorage })") == before


async def test_an_import_that_does_not_fit_changes_nothing(visit):
    page = await visit("#/record", stored=kept(entry(1, "open")))
    await offer(page, record_file(games=[entry(n) for n in range(1, 90)]).encode())
    await expect(page.get_by_role("dialog")).to_be_visible()
    await page.evaluate("""() => {
      for (let size = 2 ** 22; size > 500; size /= 2) {
        try { localStorage[size] = "x".repeat(size); } catch {}
      }
      localStorage[2 ** 22] = localStorage[2 ** 22].slice(2000);
    }""")
    await accept(page)
    await expect(page.get_by_role("alert")).to_contain_text("blocked or full")
    await page.reload()
    await expect(cells(page, "Played").first).to_have_text("1")
    await expect(cells(page, "Won").first).to_have_text("0")


@pytest.mark.parametrize("damage", ['{"half', '{"layout": {"columns": [[1]]}}'])
async def test_damaged_storage_costs_only_what_it_touches(visit, server, damage):
    page = await visit("#/record", stored=kept(entry(1)))
    names = ["record/1/g2", "key", "name", "preferences", "variant", "room", f"solo/yukon/{DEAL}"]
    spoil = "([names, text]) => names.forEach((name) => (localStorage[`yukon/:${name}`] = text))"
    await page.evaluate(spoil, [names, damage])
    await page.reload()
    await expect(page.get_by_text("1 game could not be read")).to_be_visible()
    await expect(cells(page, "Played").first).to_have_text("1")
    await page.goto(f"{server.url}/#/solo/yukon/{DEAL}")
    await Table(page).shows(dealt())
    await page.get_by_role("link", name="Home").click()
    await page.get_by_role("button", name="Create a room").click()
    await expect(page.get_by_role("heading", name="1 player")).to_be_visible()


async def test_blocked_storage_stops_no_race(visit):
    page = await visit(prepare=lambda page: page.add_init_script(BLOCK_STORAGE))
    await page.get_by_role("button", name="Create a room").click()
    await page.get_by_role("combobox", name="Countdown").select_option("0")
    await page.get_by_role("combobox", name="Deal").select_option("chosen")
    await page.keyboard.type(f"{DEAL}\n")
    await expect(page.get_by_text(f"Deal #{DEAL}")).to_be_visible()
    await page.get_by_role("button", name="Start").click()
    table = await Table(page).dealt()
    await table.shows(await table.play(dealt(), line()[:3]))
    await page.get_by_role("link", name="Home").click()
    await page.get_by_role("link", name="Your record").click()
    await expect(page.get_by_text("storage is blocked or full")).to_be_visible()


async def test_a_player_erases_themselves_from_the_server(visit, server):
    async with Stage(server) as stage:
        cleo = await stage.host("Cleo")
        await start(cleo)
        await win(cleo)
        await cleo.race_result()
    wait_until(lambda: server.get(f"/api/players/{cleo.player}").status_code == 200)
    page = await visit("#/record", stored={"key": cleo.client.key})
    await page.get_by_role("button", name="Erase me from the server").click()
    await page.get_by_role("button", name="Erase", exact=True).click()
    await expect(page.locator(".toast")).to_contain_text("erased")
    assert server.get(f"/api/players/{cleo.player}").status_code == 404
