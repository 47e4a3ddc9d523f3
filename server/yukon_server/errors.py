"""What the server says no with."""

from yukon_shared import YukonError


class Refusal(YukonError):
    """A request is turned down, and nothing has changed. docs/protocol.md lists the codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class OperatorError(YukonError):
    """A command cannot go on. Its message is one line that says what to do."""
