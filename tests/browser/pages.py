"""What tests ask of any page."""

import json

from axe_playwright_python.async_playwright import Axe

STORAGE_PREFIX = "yukon/:"


def remembering(url, values):
    """A Playwright storage state in which the browser client has saved these values."""
    items = [{"name": STORAGE_PREFIX + k, "value": json.dumps(v)} for k, v in values.items()]
    return {"cookies": [], "origins": [{"origin": url, "localStorage": items}] if items else []}


async def assert_accessible(page):
    """axe-core finds nothing serious, and nothing sticks out sideways."""
    found = (await Axe().run(page)).response["violations"]
    serious = [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, serious
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
