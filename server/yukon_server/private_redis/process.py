"""Running Redis on a data directory, for as long as this process lives."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from yukon_server import logs
from yukon_server.errors import OperatorError
from yukon_server.private_redis.binary import find_binary

LOCK_SECONDS = 2
"""The Redis of a server that was just killed needs a moment to end."""
STOP_SECONDS = 1.5
MAX_SOCKET_PATH = 100
_URL_FILE = "redis.url"

# The shell becomes Redis, and leaves behind a subshell that ends it when the pipe on standard input
# closes. That happens however this process dies.
_WATCHED = 'exec 3<&0; (read _ <&3; kill $$) 2>/dev/null & exec "$@"'
_OPTIONS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    # Plain commands and no snapshots: any Redis or Valkey from 7.0 can read what another wrote.
    "aof-use-rdb-preamble": "no",
    "save": "",
}


class DirectoryInUse(OperatorError):
    pass


def last_url(folder: Path) -> str:
    """That of the Redis which is using a directory, or used it last. Empty if none ever has."""
    note = folder / _URL_FILE
    return note.read_text() if note.exists() else ""


@contextmanager
def private_redis(folder: Path) -> Iterator[str]:
    """Gives its URL once it answers. It is started again if it dies."""
    with ExitStack() as stack:
        lock = stack.enter_context(_locked(folder))
        note = folder / "redis.binary"
        binary = find_binary(Path(note.read_text()) if note.exists() else None)
        address = folder / "redis.sock"
        if len(os.fsencode(address)) > MAX_SOCKET_PATH:
            address = Path(stack.enter_context(tempfile.TemporaryDirectory()), address.name)
        url = f"unix://{quote(str(address))}"
        (folder / _URL_FILE).write_text(url)
        redis = _Redis(binary, folder, address, lock)
        stack.callback(redis.stop)
        redis.wait_until_ready()
        note.write_text(str(binary))
        threading.Thread(target=redis.keep_alive, daemon=True).start()
        yield url


@contextmanager
def _locked(folder: Path) -> Iterator[IO[str]]:
    if sys.platform == "win32":
        raise OperatorError(
            'Redis does not run on Windows. Use WSL or --redis-url: see "macOS and Windows" in '
            "the README."
        )
    import fcntl

    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("a")
    except OSError as error:
        raise OperatorError(
            f"Cannot write to {folder}: {error.strerror}. Choose another --data-dir."
        ) from None
    with lock:
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() > deadline:
                raise DirectoryInUse(
                    f"Another yukon-server is using {folder}. Stop it, or use another --data-dir."
                )
            time.sleep(0.05)
        yield lock


class _Redis:
    def __init__(self, binary: Path, folder: Path, address: Path, lock: IO[str]) -> None:
        options = _OPTIONS | {"dir": str(folder), "unixsocket": str(address)}
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        self._command = ["/bin/sh", "-c", _WATCHED, "sh", str(binary), *flags]
        self._address, self._lock, self._log = address, lock, folder / "redis.log"
        self._stopping = threading.Event()
        self._process = self._start()

    def wait_until_ready(self) -> None:
        """Loading a large file takes as long as it takes."""
        while not self._answers():
            if self._process.poll() is not None:
                last = self._log.read_text(errors="replace").strip().splitlines()[-1:]
                raise OperatorError(f"Redis did not start: {''.join(last)} (see {self._log})")
            time.sleep(0.02)

    def keep_alive(self) -> None:
        while True:
            status = self._process.wait()
            self._release()
            if self._stopping.wait(0.5):
                return
            logs.event("redis_restarted", status=status)
            self._process = self._start()

    def stop(self) -> None:
        self._stopping.set()
        self._release()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()  # All that it has confirmed is on disk already.

    def _start(self) -> subprocess.Popen[bytes]:
        with self._log.open("a") as log:
            return subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[self._lock.fileno()],  # The directory stays locked until Redis has ended.
                start_new_session=True,  # Ctrl-C must reach the server first.
            )

    def _release(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe, suppress(OSError):
            probe.connect(str(self._address))
            probe.sendall(b"PING\r\n")
            return probe.recv(16).startswith(b"+PONG")
        return False
