"""What can go wrong between a client and a server."""

from yukon_shared import YukonError


class Refusal(YukonError):
    """The server said no, and nothing changed. `code` is one of those in docs/protocol.md."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Disconnected(YukonError):
    """The server cannot be reached, or has ended the connection for good."""

    def __init__(self, message: str, close_code: int | None = None) -> None:
        super().__init__(message)
        self.close_code = close_code
