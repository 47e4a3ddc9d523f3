"""A short fault run, and proof that it can fail."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.faults.pipes import Pipes
from benchmarks.faults.table import Table, insist
from tests.racing import line_of, start
from yukon_client import Client, Disconnected

pytestmark = pytest.mark.timeout(400)


def fault_run(*flags):
    command = [
        sys.executable,
        "-m",
        "benchmarks.faults",
        "--tables",
        "6",
        "--seconds",
        "300",
        *flags,
    ]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parent.parent)


def test_nothing_is_lost_through_every_kind_of_fault():
    ended = fault_run("--races", "30", "--faults", "21")
    assert ended.stdout.endswith("Nothing was lost.\n"), ended.stdout + ended.stderr
    assert ended.returncode == 0


def test_an_ack_before_the_write_is_found_out():
    ended = fault_run("--races", "10", "--faults", "10", "--ack-first")
    assert "actions were acknowledged" in ended.stdout, ended.stdout + ended.stderr
    assert ended.returncode == 1


async def test_a_latecomer_who_is_cut_off_while_entering_races_all_the_same(stage, server):
    ada = await stage.host()
    await start(ada)
    pipes = Pipes([server.port], random.Random(1))
    stage.callback((await pipes.listen()).close)
    url = f"127.0.0.1:{pipes.port}"
    late = await stage.join(ada.code, "Bo", Client(url))
    script = line_of(ada)[:3]

    pipes.cut(1)
    told = await Table(url, ada.state.variant, random.Random(1))._run(late, ada.race, script)
    assert told.actions == script


async def test_a_socket_that_is_closed_for_good_ends_the_run_with_its_reason(stage):
    first = await stage.host()
    await stage.join(first.code, "Ada", first.client)
    with pytest.raises(Disconnected):
        await first.until(lambda: False)
    with pytest.raises(Disconnected, match="another tab"):
        await insist(first.start)
