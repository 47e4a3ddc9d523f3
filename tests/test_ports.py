import socket
import subprocess
import sys
from pathlib import Path

from tests.ports import free_port


def test_nothing_else_is_given_a_port_that_was_handed_out():
    ours = [free_port() for _ in range(150)]
    program = "from tests.ports import free_port; print(*(free_port() for _ in range(150)))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[1]
    )
    assert len({*ours, *map(int, printed.split())}) == 300
    for _ in range(2000):
        with socket.socket() as other:
            other.bind(("127.0.0.1", 0))
            assert other.getsockname()[1] not in ours
