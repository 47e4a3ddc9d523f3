"""SIGINT and SIGTERM: an exception until the server runs, and its cue to stop from then on."""

import signal
from collections.abc import Callable
from types import FrameType

Handler = Callable[[int, FrameType | None], object]

_seen: list[int] = []


def interrupt(signum: int, _: FrameType | None) -> None:
    _seen.append(signum)
    raise KeyboardInterrupt


def send_to(handler: Handler) -> None:
    """Earlier ones too: an `interrupt` that lands in a finaliser, as imports run, is swallowed."""
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, handler)
    if _seen:
        handler(_seen[0], None)
