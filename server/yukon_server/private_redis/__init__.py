"""A Redis of the server's own, for when no URL is given."""
