"""Creates, joins, watches and plays races from Python. docs/python.md shows how."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Client", "Disconnected", "Invitation", "Refusal", "Room"]

if TYPE_CHECKING:
    from yukon_client.client import Client
    from yukon_client.errors import Disconnected, Refusal
    from yukon_client.links import Invitation
    from yukon_client.room import Room
else:

    def __getattr__(name: str) -> object:
        """On first use, so that `yukon-race deal` and `solve` load no network library."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("yukon_client.client"), name)
