"""Mouse, finger and pen at the table."""

import time

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, PHONE_ON_ITS_SIDE
from tests.browser.staging import arranged, dealt, sit_at
from tests.browser.table import Fingers
from yukon_shared import Move

# 8♥ fits columns 3 and 5. A♠ covers A♦, and both can go home. A♣ can go home or on 2♥.
GAME = arranged("<3C> 8H 4D/AD AS/9S/2H/9C/AC/JD")
TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}


def after(*moves):
    return GAME.play_all(map(Move.parse, moves))


def beside(point, dx, dy=0):
    return point[0] + dx, point[1] + dy


async def click_twice(page, point, seconds_apart):
    """Stamped, so that a busy machine cannot stretch the time between the clicks."""
    session = await page.context.new_cdp_session(page)
    start = time.time()
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": point[0], "y": point[1], "button": "left"}
            stamp = {"clickCount": count, "timestamp": start + (count - 1) * seconds_apart}
            await session.send("Input.dispatchMouseEvent", event | stamp)


async def test_a_click_goes_home_first_then_to_the_leftmost_column(visit):
    table = await sit_at(visit, GAME)
    await table.click("AC")
    await table.click("8H")
    await table.shows(after("AC>F", "8H>3"))


async def test_a_card_with_nowhere_to_go_shakes(visit):
    table = await sit_at(visit, GAME, reduced_motion="no-preference")
    await table.card("JD").evaluate("(card) => { card.animate = (frames) => (card.did = frames) }")
    await table.click("JD")
    assert "translateX(-5px)" in await table.card("JD").evaluate("(card) => card.did.transform")
    await table.shows(GAME)


async def test_a_double_click_never_plays_the_card_that_it_uncovers(visit):
    table = await sit_at(visit, GAME)
    await click_twice(table.page, await table.point("AS"), 0.15)
    await table.click("8H")
    await table.shows(after("AS>F", "8H>3"))


async def test_two_slow_clicks_on_one_spot_are_two_moves(visit):
    table = await sit_at(visit, GAME)
    await click_twice(table.page, await table.point("AS"), 0.7)
    await table.shows(after("AS>F", "AD>F"))


async def test_a_drag_lights_its_targets_and_chooses_among_them(visit):
    table = await sit_at(visit, GAME)
    mouse = table.page.mouse
    await mouse.move(*await table.point("8H"))
    await mouse.down()
    # Mostly over column 6, which does not take it, and far below the cards.
    await mouse.move(*beside(await table.point("AC"), -45, 400), steps=3)
    lit = table.page.locator(".target")
    assert await lit.evaluate_all("(all) => all.map((el) => el.dataset.card)") == ["9S", "9C"]
    await mouse.up()
    await table.drag("AC>4")
    await table.drag("AS>F")
    await table.shows(after("8H>5", "AC>4", "AS>F"))
    await table.at_rest()
    assert await table.page.evaluate("String(getSelection())") == ""


async def test_an_illegal_drop_goes_back_and_says_why(visit):
    table = await sit_at(visit, GAME)
    await table.drag("8H>7")
    await expect(table.page.locator(".toast")).to_have_text("8♥ needs a black 9")
    await table.shows(GAME)
    await table.at_rest()


async def test_a_release_outside_the_window_puts_the_card_back(visit):
    table = await sit_at(visit, GAME)
    mouse = table.page.mouse
    await mouse.move(*await table.point("8H"))
    await mouse.down()
    await mouse.move((await table.point("9S"))[0], -20, steps=3)
    await mouse.up()
    await table.at_rest()
    await table.shows(GAME)


async def test_a_pen_drags(visit):
    table = await sit_at(visit, GAME)
    session = await table.page.context.new_cdp_session(table.page)
    start, end = await table.point("8H"), await table.point("9C")
    for kind, (x, y) in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
        event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        await session.send("Input.dispatchMouseEvent", event)
    await table.shows(after("8H>5"))


async def test_a_shaky_tap_is_a_tap_and_a_touch_drag_moves_no_page(visit):
    table = await sit_at(visit, GAME, **TOUCH)
    fingers, point = await Fingers.on(table.page), await table.point("AC")
    await fingers.press(point)
    await fingers.move(beside(point, -8, 6))
    await fingers.lift()
    await table.shows(after("AC>F"))

    await fingers.press(await table.point("8H"))
    for dy in (100, 300, 60):
        await fingers.move(beside(await table.point("9C"), 0, dy))
    await fingers.lift()
    await table.shows(after("AC>F", "8H>5"))
    assert await table.page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]


async def test_a_second_finger_does_not_disturb_a_drag(visit):
    table = await sit_at(visit, GAME, **TOUCH)
    fingers, ace = await Fingers.on(table.page), await table.point("AS")
    await fingers.press(await table.point("8H"))
    await fingers.move(await table.point("9C"))
    await expect(table.page.locator(".carried")).to_have_count(2)
    await fingers.press(ace, finger=1)
    await fingers.move(beside(ace, 0, 200), finger=1)
    await fingers.lift(finger=1)
    await fingers.lift()
    await table.shows(after("8H>5"))
    await table.at_rest()
    assert await table.page.evaluate("visualViewport.scale") == 1


async def test_two_thumbs_that_overlap_make_both_taps(visit):
    table = await sit_at(visit, GAME, **TOUCH)
    fingers = await Fingers.on(table.page)
    await fingers.press(await table.point("AS"))
    await fingers.press(await table.point("AC"), finger=1)
    await fingers.lift()
    await fingers.lift(finger=1)
    await table.shows(after("AS>F", "AC>F"))


@pytest.mark.parametrize("mishap", ["cancel", "rotation"])
async def test_an_interrupted_drag_strands_no_card(visit, mishap):
    table = await sit_at(visit, GAME, **TOUCH)
    fingers = await Fingers.on(table.page)
    await fingers.press(await table.point("8H"))
    await fingers.move(await table.point("9C"))
    await expect(table.page.locator(".carried")).to_have_count(2)
    if mishap == "cancel":
        await fingers.cancel()
    else:
        await table.page.set_viewport_size(PHONE_ON_ITS_SIDE)
        await expect(table.page.locator(".carried")).to_have_count(0)
        await fingers.lift()
    await table.at_rest()
    await table.shows(GAME)


async def test_undo_repeats_while_held_and_redo_retraces_it(visit):
    table = await sit_at(visit, dealt(5))
    for tool, end in ("Undo", dealt()), ("Redo", dealt(5)):
        await table.button(tool).hover()
        await table.page.mouse.down()
        await table.shows(end)
        await table.page.mouse.up()
    await table.button("Undo").click()
    await table.shows(dealt(4))
