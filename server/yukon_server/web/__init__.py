"""HTTP and WebSocket. This layer only translates, and keeps each client within its limits."""
