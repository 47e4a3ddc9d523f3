"""A short fault run, and proof that it can fail."""

import subprocess
import sys
from pathlib import Path

import pytest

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
