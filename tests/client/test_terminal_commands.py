"""`yukon-race` as a process, in a pipe or on a real terminal."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

import pytest
from typer.testing import CliRunner

from tests.harness import BIN, clean_environment
from tests.ports import free_port
from tests.racing import PATIENCE, Stage, seat, start, stock, win
from yukon_client.cli import app
from yukon_client.terminal.bot import Style, keep_racing
from yukon_shared.protocol.fields import Strength
from yukon_shared.protocol.requests import SitOut


class Running:
    def __init__(self, process, output, keyboard):
        self.process, self._output, self._keyboard, self.seen = process, output, keyboard, b""

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?<>]*[a-zA-Z]", "", self.seen.decode(errors="replace"))

    async def prints(self, pattern):
        async with asyncio.timeout(PATIENCE):
            while not (found := re.search(pattern, self.text)):
                assert await self._read(), self.text
        return found

    async def status(self):
        async with asyncio.timeout(PATIENCE):
            while await self._read():
                pass
            assert "Traceback" not in self.text
            return await self.process.wait()

    async def interrupted(self):
        self.process.send_signal(signal.SIGINT)
        return await self.status()

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    async def _read(self):
        with suppress(OSError):  # How a terminal says that its program has ended.
            self.seen += (chunk := await self._output.read(65536))
            return chunk


@pytest.fixture
def environment(server, tmp_path):
    folders = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    return folders | {"YUKON_SERVER": server.url, "COLUMNS": "80", "LINES": "24", "TERM": "xterm"}


@pytest.fixture
def command(environment):
    @asynccontextmanager
    async def run(*words, terminal=False):
        ours, theirs = os.openpty() if terminal else os.pipe()
        process = await asyncio.create_subprocess_exec(
            BIN / "yukon-race",
            *map(str, words),
            stdin=theirs if terminal else subprocess.DEVNULL,
            stdout=theirs,
            stderr=theirs,
            env=clean_environment() | environment,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(theirs)
        output = asyncio.StreamReader()
        pipe, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(output), os.fdopen(ours, "rb")
        )
        try:
            yield Running(process, output, ours)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            pipe.close()

    return run


@pytest.fixture
def invoke(environment):
    """In this process, which is quicker."""
    return lambda *words: CliRunner().invoke(app, words, env=environment, catch_exceptions=False)


async def test_play_asks_a_name_once_and_comes_back_to_the_same_seat(command, stage, tmp_path):
    async with command("play", "--deal", 4, "--bot", "Casual", terminal=True) as first:
        await first.prints("Your name: ")
        first.type("Åda\n")
        fan = await stage.watch((await first.prints(r"#/room/(\w{6})"))[1])
        await first.prints("Start")
        first.type("g")
        await first.prints("Undo")
        first.type("ad\r")
        await fan.until(lambda: fan.progress and fan.progress[fan.state.host].home)
        first.type("\x03")
        assert await first.status() == 0
    link = re.search(r"To come back: yukon-race play '(.*)'", first.text)[1]
    async with command("play", link, "--server", "localhost:1", terminal=True) as second:
        await second.prints("Undo")
        second.type("u")
        await fan.until(lambda: not fan.progress[fan.state.host].home)
        (kept,) = tmp_path.rglob("player.json")
        key = json.loads(kept.read_text())["keys"][f"{stage.server.url}/"]
        await stage.join(link, "Åda", await stage.client(key=key))
        assert await second.status() == 1
        assert "Your seat went to another terminal" in second.text
    assert {(seat.name, seat.kind) for seat in fan.state.players} == {
        ("Åda", "person"),
        ("Casual bot", "bot"),
    }


async def test_the_question_for_a_name_can_be_left(command):
    async with command("play", terminal=True) as one, command("play", terminal=True) as other:
        await one.prints("Your name: ")
        assert await one.interrupted() == -signal.SIGINT
        await other.prints("Your name: ")
        other.type("\x04")
        assert await other.status() == 1


async def test_a_bot_plays_race_after_race_while_a_spectator_follows(command, stage, server):
    ada = await stage.host("[b]Ada")
    typed = f"{ada.code[:3]}-{ada.code[3:]}".lower()
    async with (
        command("bot", typed, "--strength", "expert", "--pace", 0.001, "--races", 2) as bot,
        command("watch", f"{server.url}/#/watch/{ada.welcome.watch}", terminal=True) as watch,
    ):
        await bot.prints("Expert is in room")
        await watch.prints("Waiting for the next race")
        for variant in ("Yukon", "Alaska"):
            await ada.configure(variant=variant)
            await ada.ready()
            await ada.next_race()
            await ada.play("resign")
            first = (await ada.race_result()).rows[0]
            assert (first.name, first.kind, first.best > 0) == ("Expert", "bot", True)
            await bot.prints(f"{variant}: 1st of 2")
        assert await bot.status() == 0
        await watch.prints(r"Expert \(bot\) +\d +2")
        assert await watch.interrupted() == 130
    assert "[b]Ada" in watch.text and ada.code not in watch.text


async def test_a_bot_that_is_stopped_resigns(command, stage):
    ada = await stage.host()
    async with command("bot", ada.code, "--pace", 1000) as bot:
        await bot.prints("Skilled is in room")
        await ada.ready()
        await ada.next_race()
        await ada.play("resign")
        assert await bot.interrupted() == 130
    assert [row.status for row in (await ada.race_result()).rows] == ["resigned", "resigned"]


async def test_a_bot_that_missed_a_race_is_ready_for_the_next(stage):
    ada = await stage.host()
    bot = await stage.join(ada.code, "Robo", bot=True)
    await bot.request(SitOut(out=True))
    racing = asyncio.ensure_future(anext(keep_racing(bot, Style(Strength.CASUAL, None), 1)))
    await ada.until(lambda: (robo := seat(ada, bot.player)) and robo.ready)
    await start(ada)
    await ada.play("resign")
    await ada.race_result()
    async with asyncio.timeout(PATIENCE):
        await ada.until(lambda: seat(ada, bot.player).ready)
    racing.cancel()
    await asyncio.wait([racing])


def test_the_demo_shows_a_race_that_every_bot_finishes(invoke, server):
    shown = invoke("demo", "--pace", "0.001", "--countdown", "0", "--bots", "3")
    assert shown.exit_code == 0
    assert "#/screen/" in shown.stdout and "(bot) wins in" in shown.stdout
    rows = server.get("/api/races/" + re.search(r"#/replay/(\w+)", shown.stdout)[1]).json()["rows"]
    assert [(row["kind"], row["status"]) for row in rows] == [("bot", "won")] * 3


async def test_a_leaderboard_is_printed_followed_and_given_as_json(command, invoke, launch):
    server = launch("--password", "sésame")
    there = ("--server", server.url, "--password", "sésame")
    async with (
        Stage(server) as stage,
        command("leaderboard", "Yukon", "--live", *there, terminal=True) as live,
    ):
        await live.prints("Nobody is on it yet")
        stock(server.redis(), "yukon")
        ada = await stage.host("[i]Ada", deal=None, client=await stage.client(password="sésame"))
        bo = await stage.join(ada.code, "Bo", await stage.client(password="sésame"))
        await start(ada, bo)
        await bo.play("AD>F", "resign")
        await win(ada)
        await live.prints(r"1  \[i\]Ada +0:\d\d\.\d")
        assert await live.interrupted() == 130

    async def printed(*words):
        return await asyncio.to_thread(invoke, "leaderboard", "yukon", *words)

    rows = json.loads((await printed("--json", *there)).stdout)["rows"]
    assert [(row["rank"], row["player"]) for row in rows] == [(1, ada.player)]
    assert "1, provisional" in (await printed("rating", *there)).stdout
    assert "a practice board" in (await printed("deal-4", *there)).stdout
    assert "You are not on it." in (await printed("--me", *there)).stdout
    assert "has a password. Give it with --password" in (await printed(*there[:2])).stderr
    assert "password is wrong" in (await printed(*there[:3], "x")).stderr


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        (["watch", "ZZZZZZ"], 1, "There is no room with this code."),
        (["watch", ""], 2, "A room is named by its code"),
        (["watch", "http://localhost:8000/"], 2, "A room is named by its code"),
        (["watch"], 2, "Missing argument"),
        (["bot", "#/watch/abc"], 2, "only for watching"),
        (["bot", "ZZZZZZ", "--name", " "], 2, "A name needs"),
        (["bot", "ZZZZZZ", "--strength", "huge"], 2, "expert"),
        (["demo", "--server", "localhost:{unused}"], 1, "Start a server with `yukon-server`"),
        (["demo", "--server", "localhost:port"], 2, "A server's address looks like"),
        (["demo", "--server", "ftp://localhost"], 2, "A server's address looks like"),
        (["demo", "--server", "[::1"], 2, "A server's address looks like"),
        (["demo", "--server", "a..b"], 2, "A server's address looks like"),
        (["demo", "--pace", "nan"], 2, "Give a number of seconds"),
        (["leaderboard", "klondike"], 2, "The variants are"),
        (["leaderboard", "yukon", "best", "--live"], 1, "The boards are"),
        (["play", "--deal", "hard"], 2, "winnable, easy, random"),
        (["play", "ZZZZZZ", "--variant", "alaska"], 2, "for a new room"),
        (["deal", "0"], 2, "A deal is a number"),
        (["play"], 1, "needs a terminal"),
    ],
)
def test_an_error_is_one_line(invoke, words, status, reason):
    failed = invoke(*(word.format(unused=free_port()) for word in words))
    (line,) = failed.stderr.splitlines()
    assert failed.exit_code == status and reason in line


def test_deal_loads_neither_the_screen_nor_the_network():
    program = [sys.executable, "-X", "importtime", BIN / "yukon-race", "deal", "4"]
    done = subprocess.run(program, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout.startswith("6H\n<KS> 2S") and "typer" in loaded
    assert not loaded & {"textual", "httpx", "websockets"}
