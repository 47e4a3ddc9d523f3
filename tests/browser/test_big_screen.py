import re

from playwright.async_api import expect

from tests.browser.pages import assert_accessible
from tests.racing import Stage, line_of, start, win
from yukon_shared.protocol.requests import Lock

TELEVISION = {"width": 1920, "height": 1080}
FITS = "document.documentElement.scrollHeight <= innerHeight"


def cells(page, selector):
    return page.locator(f".big-screen {selector}")


async def test_the_big_screen_follows_a_room_through_two_races(visit, server):
    async with Stage(server) as stage:
        ada = await stage.host("Ada", first_to=2)
        bo = await stage.join(ada.code, "Bo")
        page = await visit(f"#/screen/{ada.code.lower()}", viewport=TELEVISION)
        await bo.ready()
        await expect(page.get_by_text("1 of 2 ready")).to_be_visible()
        await expect(cells(page, ".way-in strong")).to_have_text(f"{ada.code[:3]} {ada.code[3:]}")
        await page.get_by_alt_text("QR code").evaluate("(picture) => picture.decode()")
        await assert_accessible(page)

        await start(ada, bo)
        line = line_of(ada)
        await bo.play(*line[:15])
        best = bo.board.view.score
        await bo.play("restart")
        await expect(cells(page, ".track li").first).to_contain_text(f"0 home · 21 hidden{best}/73")
        await expect(cells(page, ".news")).to_have_text("Bo leads")
        await ada.play(*line[:-1])
        await expect(cells(page, ".track bdi")).to_have_text(["Ada", "Bo"])
        await expect(cells(page, ".news")).to_contain_text("Ada takes the lead from Bo")
        await expect(cells(page, ".race-clock")).to_have_text(re.compile(r"\d:\d\d1\d:\d\d left"))
        await expect(page.locator(".face")).to_have_count(0)
        await assert_accessible(page)

        await ada.play(line[-1])
        await bo.play("resign")
        await expect(cells(page, ".podium bdi")).to_have_text(["Ada", "Bo"])
        await expect(cells(page, ".totals td")).to_have_text(["Ada", "1", "2", "Bo", "0", "0"])

        await ada.configure(variant="alaska", deal="3")
        await expect(cells(page, ".title")).to_have_text(
            "Race 1 · YukonNext: Alaska · 0 of 2 ready"
        )
        await start(ada, bo)
        await expect(page.get_by_role("heading", level=1)).to_have_text("Race 2 · Alaska")
        await expect(cells(page, ".track .figure")).to_have_text(["0/73", "0/73"])
        await expect(cells(page, ".news")).to_be_empty()
        await win(ada)
        await win(bo)
        await expect(page.get_by_text("Ada is the champion")).to_be_visible()
        await expect(cells(page, ".totals td")).to_have_text(["Ada", "2", "4", "Bo", "0", "1"])
        await assert_accessible(page)

        await ada.request(Lock(locked=True))
        await expect(cells(page, ".way-in")).to_have_text("The room is locked")
        await ada.configure(countdown=60)
        await ada.start()
        await expect(cells(page, ".count-in")).to_have_text(re.compile(r"^[3-5]\d$"))


async def test_a_stream_shows_a_private_servers_race_and_never_its_code(visit, launch):
    private = launch("--password", "northern lights", "--deal-stock", "0")
    async with Stage(private) as stage:
        ada = await stage.host("Ada", client=await stage.client(password="northern lights"))
        for query in ("", "?overlay"):
            page = await visit(f"#/watch/{ada.welcome.watch}{query}", url=private.url)
            await expect(cells(page, "bdi")).to_have_text(["Ada"])
            assert ada.code not in (await page.content()).replace(" ", "")
            await expect(page.get_by_alt_text("QR code")).to_have_count(0)

        await start(ada)
        await win(ada)
        await expect(cells(page, ".podium bdi")).to_have_text(["Ada"])
        for ground in ("html", "body", ".big-screen"):
            await expect(page.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
            await expect(page.locator(ground)).to_have_css("background-image", "none")
        await assert_accessible(page)


async def test_a_hundred_racers_all_fit_on_a_television(visit, server):
    async with Stage(server) as stage:
        host = await stage.host("Racer 0")
        racers = [host, *[await stage.join(host.code, f"Racer {n}") for n in range(1, 100)]]
        page = await visit(f"#/screen/{host.code}", viewport=TELEVISION)
        names = cells(page, ".stage li bdi")
        await expect(names).to_have_count(100)
        assert await page.evaluate(FITS)

        await start(*racers)
        await win(racers[-1])
        await expect(cells(page, ".track li").first).to_contain_text("Racer 99Finished")
        await expect(names).to_have_count(100)
        assert await page.evaluate(FITS)
        await page.emulate_media(color_scheme="dark")
        await assert_accessible(page)

        for racer in racers[:-1]:
            await racer.play("resign")
        await expect(cells(page, ".podium li").first).to_contain_text("Racer 99")
        await expect(names).to_have_count(100)
        assert await page.evaluate(FITS)
