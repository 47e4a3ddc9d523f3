import asyncio
import json
import shutil
import subprocess

from tests.ports import free_port
from tests.proxies import DEPLOY, caddy, nginx
from tests.racing import Stage, line_of, start, win


async def test_behind_caddy_a_race_goes_on_while_each_node_is_restarted(
    launch, launch_redis, tmp_path
):
    url = launch_redis().url
    nodes = [launch("--redis-url", url, "--trusted-proxies", "127.0.0.1") for _ in range(2)]
    with caddy(tmp_path / "caddy", *nodes) as proxy:
        async with Stage(proxy) as stage:
            ada = await stage.host()
            bo = await stage.join(ada.code, "Bo")
            await start(ada, bo)
            line = line_of(ada)
            for node, moves in zip(nodes, (line[:40], line[40:-1]), strict=True):
                playing = asyncio.gather(ada.play(*moves), bo.play(*moves))
                await asyncio.to_thread(node.stop)
                await playing
                await asyncio.to_thread(node.start)
            await asyncio.gather(ada.play(line[-1]), bo.play(line[-1]))
            assert [row.moves for row in (await ada.race_result()).rows] == [len(line)] * 2
            page = await stage.wire("/ws/activity", origin=proxy.url)
            assert (await page.take("activity", "refused"))["type"] == "activity"


async def test_behind_nginx_under_a_sub_path(launch, tmp_path):
    port = free_port()
    public = f"http://127.0.0.1:{port}/race/"
    server = launch("--trusted-proxies", "127.0.0.1", "--public-url", public)
    with nginx(tmp_path / "nginx", server, port) as proxy:
        async with Stage(proxy) as stage:
            ada = await stage.host()
            assert (await ada.client.info()).invite_url == public
            await start(ada)
            await win(ada)
            assert (await ada.race_result()).rows[0].status == "won"


def test_the_compose_file_keeps_redis_durable_and_private(tmp_path):
    shutil.copy(DEPLOY.parent / "docker-compose.yml", tmp_path)
    (tmp_path / ".env").write_text("YUKON_DOMAIN=race.example.org\nYUKON_PASSWORD=sesame\n")
    command = ["docker-compose", "--profile", "nodes", "config", "--format", "json"]
    services = json.loads(subprocess.check_output(command, cwd=tmp_path))["services"]
    assert "--appendonly yes --appendfsync always" in " ".join(services["redis"]["command"])
    assert {name for name, service in services.items() if "ports" in service} == {"server", "caddy"}
    caddy_settings = services["caddy"]["environment"]
    assert caddy_settings["YUKON_SITE"] == "race.example.org"
    for address in caddy_settings["YUKON_NODES"].split():
        assert services[address.removesuffix(":8000")]["environment"]["YUKON_PASSWORD"] == "sesame"
