"""Loopback ports that stay free until a test's program takes them, and while it restarts.

A port from `bind(0)` does not: once it is closed, the system may lend it to the next such call
or to an outgoing connection. So these lie below the range that systems lend from, and none is
handed out twice. A process claims a block by holding its first port, which keeps runs apart.
"""

import socket
from collections.abc import Iterator

_BLOCK = 100
_RANGE = range(20_000, 32_000)


def free_port() -> int:
    return next(_ports)


def _own_ports() -> Iterator[int]:
    claims = []
    for first in _RANGE[::_BLOCK]:
        if claim := _bound(first):
            claims.append(claim)
            for port in range(first + 1, first + _BLOCK):
                if probe := _bound(port):
                    probe.close()
                    yield port
    raise OSError(f"No port is left in {_RANGE}.")


def _bound(port: int) -> socket.socket | None:
    held = socket.socket()
    try:
        held.bind(("127.0.0.1", port))
    except OSError:
        held.close()
        return None
    return held


_ports = _own_ports()
