"""Actions that come faster than Redis answers."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.lines import WINNABLE, winning_line
from yukon_shared import Variant

LINE = winning_line(Variant.YUKON, WINNABLE[Variant.YUKON])


@pytest.fixture
async def racer(stage):
    client = await stage.client()
    code = await client.create_room("yukon", deal=WINNABLE[Variant.YUKON], countdown=0)
    wire = await (await stage.wire(f"/ws/rooms/{code}")).join(client)
    await wire.send(type="start")
    wire.race = (await wire.take("board"))["race"]
    wire.client, wire.code, wire.room_key = client, code, f"yukon:room:{{{code}}}"
    return wire


def plays(racer, actions, first=1):
    return [
        {"type": "play", "race": racer.race, "seq": seq, "action": action}
        for seq, action in enumerate(actions, first)
    ]


async def answers(racer, count):
    taken = [await racer.take("ack", "refused", "pong") for _ in range(count)]
    return [(answer.get("code", answer["type"]), answer.get("seq")) for answer in taken]


async def test_every_kind_of_answer_keeps_its_place(racer):
    def answered(kind, actions, first):
        return [(play, kind) for play in plays(racer, actions, first)]

    script = [
        *answered("ack", LINE[:3], 1),
        ({"type": "ping"}, "pong"),
        *answered("ack", LINE[3:4], 4),
        *answered("illegal_move", ["finish"], 5),
        *answered("ack", LINE[4:5], 5) * 2,
        *answered("ack", LINE[5:6], 6),
        *answered("out_of_order", ["undo"], 8),
        *answered("ack", LINE[6:7], 7),
        ({"type": "nonsense"}, "bad_message"),
        *answered("ack", LINE[7:], 8),
        *answered("not_racing", ["undo"], len(LINE) + 1),
    ]
    racer.burst([message for message, _ in script])
    assert await answers(racer, len(script)) == [(kind, m.get("seq")) for m, kind in script]


async def test_actions_sent_with_the_goodbye_are_stored(stage, racer):
    fan = await stage.watch(racer.code)
    racer.burst(plays(racer, [*LINE[:10], "resign"]))
    await racer.socket.close()
    [row] = (await fan.race_result()).rows
    assert (row.status, row.moves) == ("resigned", 11)


async def test_an_end_that_only_redis_knows_of_refuses_them_all(stage, racer):
    redis = stage.server.redis()
    redis.hset(racer.room_key, "race", "another")
    racer.burst(plays(racer, LINE[:3]))
    assert await answers(racer, 3) == [("not_racing", seq) for seq in (1, 2, 3)]

    redis.hset(racer.room_key, "race", racer.race)
    racer.burst(plays(racer, LINE[:3]))
    assert await answers(racer, 3) == [("ack", seq) for seq in (1, 2, 3)]


async def test_after_redis_has_lost_an_action_nothing_is_answered_until_a_rejoin(stage, racer):
    redis = stage.server.redis()
    [(field, row)] = redis.hscan_iter(racer.room_key, "row:*")
    racer.burst(plays(racer, LINE[:1]))
    await racer.take("ack")
    redis.hset(racer.room_key, field, row)

    racer.burst([*plays(racer, LINE[1:50], 2), {"type": "ping"}])
    with pytest.raises(ConnectionClosed):
        await racer.take("ack", "refused", "pong")
    assert await racer.close_code() == 1013


async def test_a_takeover_during_a_burst_refuses_nothing_and_keeps_every_ack(stage, racer):
    second = await stage.wire(f"/ws/rooms/{racer.code}")
    racer.burst(plays(racer, [LINE[0], "undo"] * 300))
    board = await (await second.join(racer.client)).take("board")
    with pytest.raises(ConnectionClosed):
        await racer.take("refused")
    assert await racer.close_code() == 4001
    acks = [message["seq"] for message in racer.seen if message["type"] == "ack"]
    assert acks == list(range(1, len(acks) + 1))
    assert len(acks) <= board["seq"]
