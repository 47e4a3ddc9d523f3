"""Everything that crosses the network, as models. docs/protocol.md tells how they are used."""
