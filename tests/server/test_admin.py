"""The operator's commands, beside a running server."""

import asyncio
import gzip
import json
from pathlib import Path

import pytest

from tests.harness import wait_until
from tests.lines import WINNABLE
from tests.racing import Stage, line_of, start, stock, win
from yukon_shared import Variant

FIXTURES = Path(__file__).parent / "backups"
BOARDS = ["fastest", "today", "week", "rating", f"deal-{WINNABLE[Variant.YUKON]}"]


@pytest.fixture
async def stage(launch):
    async with Stage(launch()) as own:
        stock(own.server.redis(), "yukon", 3)
        yield own


async def two_wins(stage):
    ada = await stage.host(deal=None)
    bo = await stage.join(ada.code, "Bo")
    await start(ada, bo)
    await win(ada)
    await win(bo)
    await ada.race_result()
    return ada, bo


def everything(server, racer):
    race = f"/api/races/{racer.race}"
    paths = [race, f"{race}/runs/{racer.player}", f"/api/players/{racer.player}", "/api/activity"]
    paths += [f"/api/leaderboards/yukon/{board}?around={racer.player}" for board in BOARDS]
    return [server.get(path).raise_for_status().json() for path in paths]


async def test_a_backup_restores_everything_into_an_empty_store_only(stage, launch, tmp_path):
    ada, _ = await two_wins(stage)
    file = tmp_path / "races.backup"
    assert stage.server.command("backup", file).stdout == f"Wrote 1 race to {file}.\n"
    before = everything(stage.server, ada)

    mistaken = stage.server.command("backup", file, "--key-prefix", "club")
    assert "no server has used it" in mistaken.stderr
    assert "holds results already" in stage.server.command("restore", file).stderr
    fresh = launch("--key-prefix", "club")
    fresh.stop()
    assert fresh.command("restore", file).returncode == 0
    fresh.start()
    assert everything(fresh, ada) == before == everything(stage.server, ada)


async def test_a_backup_holds_no_seed_that_is_still_secret(stage, tmp_path):
    seed = "5ec2e7" * 5 + "ab"
    stage.server.redis().lpush("yukon:stock:alaska:winnable", seed, seed, seed)
    client = await stage.client()
    daily = await stage.join(await client.daily_room("alaska"), "Ada", client)
    await start(daily)
    move = str(daily.board.view.legal_moves()[0])
    await daily.play(move, "resign")
    await daily.race_result()
    await start(await stage.host(variant="alaska", deal=None))

    stage.server.command("backup", tmp_path / "b")
    content = gzip.decompress((tmp_path / "b").read_bytes()).decode()
    assert daily.race in content
    assert seed not in content
    assert move not in content


def test_a_damaged_file_is_refused_and_changes_nothing(launch, tmp_path):
    server, whole = launch(), (FIXTURES / "format-1.backup").read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    middle = len(whole) // 2
    for content, told in [
        (b"", "is damaged"),
        (b"rank,name\n", "is damaged"),
        (whole[:-3], "is damaged"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "is damaged"),
        (gzip.compress(b"".join(lines[:3] + lines[4:])), "is damaged"),
        (gzip.compress(b'{"yukon_race_backup": 99}\n'), "has format 99"),
    ]:
        (tmp_path / "b").write_bytes(content)
        ended = server.command("restore", tmp_path / "b")
        assert ended.returncode == 1
        assert told in ended.stderr
    assert server.redis().keys("yukon:kept:*") == []


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.backup")), ids=lambda path: path.stem)
def test_the_backup_of_every_format_opens_whole(launch, file):
    """Beside each lie the answers that its release gave. Later ones may only add fields."""

    def holds(now, then):
        if isinstance(then, dict):
            return all(holds(now[name], value) for name, value in then.items())
        if isinstance(then, list):
            return all(holds(*pair) for pair in zip(now, then, strict=True))
        return now == then

    server = launch()
    assert server.command("restore", file).returncode == 0
    for path, answer in json.loads(file.with_suffix(".json").read_text()).items():
        assert holds(server.get(path).json(), answer), path


async def test_voiding_a_race_brings_back_each_winners_next_best(stage):
    ada, _ = await two_wins(stage)
    first = ada.race
    await ada.configure(grace=0)
    await start(ada)
    await ada.play(*line_of(ada))
    await ada.race_result()
    best = (await ada.client.leaderboard("yukon", around=ada.player, limit=1)).rows[0].race
    [other] = {first, ada.race} - {best}

    assert stage.server.command("void", f"{stage.server.url}/#/replay/{best}").returncode == 0
    for board in set(BOARDS) - {"rating"}:
        assert {row.race for row in (await ada.client.leaderboard("yukon", board)).rows} == {other}
    assert "voided" in (await ada.client.result(best)).rows[0].unranked
    assert "No finished race" in stage.server.command("void", "nothing").stderr


async def test_the_operator_erases_a_player(stage):
    ada, bo = await two_wins(stage)
    assert stage.server.command("erase", ada.player).returncode == 0
    assert [row.name for row in (await bo.client.leaderboard("yukon")).rows] == ["Bo"]
    assert "Nobody with this id" in stage.server.command("erase", ada.player).stderr


async def test_erasing_reaches_a_program_and_someone_who_has_only_taken_a_seat(stage):
    ada = await stage.host()
    program = await stage.join(ada.code, "Rude bot", bot=True)
    await start(ada, program)
    await asyncio.gather(ada.play("resign"), program.play("resign"))
    race = (await ada.race_result()).race
    lurker = await stage.join(ada.code, "Rude")
    for rude in (program, lurker):
        assert stage.server.command("erase", rude.player).returncode == 0
    assert {row.name for row in (await ada.client.result(race)).rows} == {"Ada", "(erased)"}
    assert [seat.name for seat in (await stage.watch(ada.code)).state.players] == ["Ada"]


async def test_old_races_go_and_their_times_stay_except_on_a_secret_deals_board(stage):
    old, _ = await two_wins(stage)
    new, other = await two_wins(stage)
    chosen = await stage.host("Cy")
    await start(chosen)
    await win(chosen)
    await chosen.race_result()
    server = stage.server
    for racer in (old, chosen):
        server.redis().zincrby("yukon:kept:races", -31 * 86_400_000, racer.race)
    await stage.aclose()
    server.stop()
    server.words += ["--keep-races-days", "30"]
    server.start()
    await asyncio.to_thread(wait_until, lambda: server.get(f"/api/races/{old.race}").is_error)
    assert server.get(f"/api/races/{new.race}").is_success
    assert server.get("/api/leaderboards/yukon/fastest").json()["total"] == 4
    practice = server.get(f"/api/leaderboards/yukon/{BOARDS[-1]}").json()["rows"]
    assert {row["player"] for row in practice} == {new.player, other.player, chosen.player}
