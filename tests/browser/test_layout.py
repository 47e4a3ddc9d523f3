"""Long columns, on the smallest screens."""

import pytest

from tests.browser.chromium import LAPTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.browser.staging import arranged, sit_at
from yukon_shared.cards import CARDS

# For each card: how tall its rank is, and whether rank and suit lie on screen and on top.
MEASURE = """(cards) => cards.map((card) => {
  const marks = [...card.querySelectorAll(".rank path, .corner path")];
  const boxes = marks.map((mark) => mark.getBoundingClientRect());
  const shows = (x, y) => document.elementFromPoint(x, y) === card;
  const clear = boxes.every((b) => shows(b.left, b.top) && shows(b.right, b.bottom - 0.5));
  return { rank: boxes[0].height, strip: card.offsetHeight, clear };
})"""


@pytest.mark.parametrize(
    ("viewport", "length", "hidden"),
    [(PHONE, 25, 0), (PHONE_ON_ITS_SIDE, 25, 0), (PHONE_ON_ITS_SIDE, 25, 6), (LAPTOP, 35, 0)],
    ids=["phone", "phone on its side", "with face-down cards", "laptop"],
)
async def test_every_card_of_a_long_column_can_be_read_and_picked(visit, viewport, length, hidden):
    cards = list(CARDS)[:length]
    column = " ".join([*(f"<{card}>" for card in cards[:hidden]), *cards[hidden:]])
    table = await sit_at(visit, arranged(f"{column}//////KS"), viewport=viewport)
    page = table.page

    measured = await page.locator('[data-pile="1"] button').evaluate_all(MEASURE)
    assert len(measured) == length - hidden
    assert all(card["clear"] and card["rank"] >= 8.5 and card["strip"] >= 13 for card in measured)

    for depth, card in enumerate(cards[hidden:], hidden):
        x, y = await table.point(card)
        await page.mouse.move(x, y)
        await page.mouse.down()
        await page.mouse.move(x, y - 1)
        held = "(all) => all.map((el) => el.dataset.card)"
        assert await page.locator(".carried").evaluate_all(held) == cards[depth:]
        await page.mouse.move(x, -10)
        await page.mouse.up()
