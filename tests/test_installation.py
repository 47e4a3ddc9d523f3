"""`scripts/try-install` runs these on a wheel or a git URL, installed outside the checkout."""

import subprocess
from pathlib import Path

from tests.harness import BIN
from tests.racing import start, win

WEB = Path(__file__).parent.parent / "client" / "yukon_client" / "web"


def test_every_file_of_the_browser_client_is_served(server):
    assert server.get("/").text == (WEB / "index.html").read_text()
    files = [path for path in WEB.rglob("*") if path.is_file()]
    assert files
    for path in files:
        assert server.get(f"/{path.relative_to(WEB).as_posix()}").content == path.read_bytes()


async def test_a_race_against_a_bot_runs_to_its_review(stage):
    ada = await stage.host(bots=["casual"])
    await start(ada)
    await win(ada)
    result = await ada.race_result()
    assert [row.kind for row in result.rows] == ["person", "bot"]
    assert stage.server.get(f"/api/races/{result.race}/review").json()["outcome"] == "winnable"


def test_the_terminal_command_deals():
    printed = subprocess.check_output([BIN / "yukon-race", "deal", "1"], text=True)
    assert printed.splitlines()[:2] == ["3D", "<JD> AS QH TD 7D 8C"]
