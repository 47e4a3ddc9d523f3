"""What the server does, between the web layer and the store."""
