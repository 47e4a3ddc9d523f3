"""The Yukon Race server. Its public surface is the `yukon-server` command and the protocol."""

__all__: list[str] = []
