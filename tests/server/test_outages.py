"""Redis is down, silent, full or read-only."""

import asyncio
import signal

import pytest

from tests.ports import free_port
from tests.racing import Stage, line_of, start

TROUBLES = {
    "down": (lambda redis: redis.kill(), lambda redis: redis.start()),
    "silent": (
        lambda redis: redis.process.send_signal(signal.SIGSTOP),
        lambda redis: redis.process.send_signal(signal.SIGCONT),
    ),
    "full": (
        lambda redis: redis.client.config_set("maxmemory", 1),
        lambda redis: redis.client.config_set("maxmemory", 0),
    ),
    "read-only": (
        lambda redis: redis.client.replicaof("127.0.0.1", free_port()),
        lambda redis: redis.client.replicaof("NO", "ONE"),
    ),
}


@pytest.mark.parametrize("trouble", TROUBLES)
async def test_nothing_is_acknowledged_players_are_told_and_play_resumes(
    launch, launch_redis, trouble
):
    redis, (begin, end) = launch_redis(), TROUBLES[trouble]
    async with Stage(launch("--redis-url", redis.url)) as stage:
        ada = await stage.host()
        fan = await stage.watch(ada.code)
        await start(ada)
        await ada.play(*line_of(ada)[:5])

        begin(redis)
        answers = [ada.submit(move) for move in line_of(ada)[5:]]
        outage = await ada.until(lambda: ada.outage)
        assert outage.close_code == 1013
        assert "cannot reach its storage" in str(outage)
        assert stage.server.get("/healthz").status_code == 503
        refused = stage.server.post("/api/rooms", {"variant": "yukon"}, ada.client.key)
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert not any(answer.done() for answer in answers)

        await asyncio.to_thread(end, redis)
        await asyncio.gather(*answers)
        assert (await fan.race_result()).rows[0].moves == len(line_of(ada))
        assert stage.server.get("/healthz").status_code == 200


async def test_a_change_that_no_notice_told_of_is_found_on_resubscribing(launch, launch_redis):
    redis = launch_redis()
    async with Stage(launch("--redis-url", redis.url)) as stage:
        ada = await stage.host()
        await start(ada)
        redis.client.client_kill_filter(_type="pubsub")
        await ada.play(*line_of(ada)[:5])
        await ada.until(lambda: ada.progress[ada.player].moves == 5)
