"""The commands of `yukon-race` that speak to a server. docs/terminal.md tells their use."""
