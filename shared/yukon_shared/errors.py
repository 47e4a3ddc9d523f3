"""The root of the project's exceptions, and those that the engine raises."""

from pydantic import ValidationError


class YukonError(Exception):
    """Its message is a sentence that can be shown to a player."""


class Unreadable(YukonError, ValueError):
    """Text that is not a card, a move, a position, a name or the name of a deal."""


class IllegalMove(YukonError):
    """A readable move, undo or finish that the rules do not allow here."""


def explain(error: ValidationError) -> str:
    """The first fault in one line. It never quotes the input, which may hold a key."""
    fault = error.errors(include_input=False, include_url=False)[0]
    reason = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "union_tag_invalid":
        reason = f"The type must be one of {fault['ctx']['expected_tags']}"
    where = ".".join(map(str, fault["loc"]))
    return f"{where}: {reason}" if where else reason
