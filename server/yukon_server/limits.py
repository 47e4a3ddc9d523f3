"""Every bound on what a client may ask for. Each is a setting, and each is in the docs."""

from pydantic import Field

from yukon_shared.model import Model


class Limits(Model):
    max_frame_bytes: int = Field(4096, ge=1024)
    """Size of one WebSocket message from a client."""
    max_body_bytes: int = Field(131_072, ge=1024)
    """Size of an HTTP request's body."""
    max_backlog_bytes: int = Field(1_048_576, ge=65_536)
    """Unsent bytes that a socket may have before it is dropped."""
    first_message_seconds: float = Field(10, gt=0)
    """Time that a new connection has to speak."""
    commands_per_second: int = Field(60, ge=1)
    """Messages a second on one socket. Five seconds' worth may come at once."""
    room_changes_per_minute: int = Field(120, ge=1)
    """Messages a minute on one socket that change the room, such as ready and rename."""
    requests_per_second: int = Field(200, ge=1)
    """API requests and new sockets a second from one address. Costly ones count as several."""
    max_actions: int = Field(10_000, ge=1)
    """Actions by one racer in one race. After them, only going home, finishing and resigning."""
    max_sockets: int = Field(20_000, ge=1)
    """Open sockets on this node."""
    max_sockets_per_address: int = Field(500, ge=1)
    """Open sockets from one address."""
    rooms_per_hour: int = Field(20_000, ge=1)
    """New rooms an hour on this node."""
    rooms_per_hour_per_address: int = Field(600, ge=1)
    """New rooms an hour from one address."""
    seats_per_hour_per_address: int = Field(3000, ge=1)
    """New seats in rooms an hour from one address. Rejoining takes none."""
    races_per_hour_per_address: int = Field(3000, ge=1)
    """Races an hour that hosts at one address start. Each bot or recording counts as one more."""
    wrong_guesses_per_minute: int = Field(120, ge=1)
    """Wrong room codes and passwords a minute from one address."""
    max_players: int = Field(100, ge=2)
    """Seats in a room, bots included."""
    max_bots: int = Field(9, ge=0)
    """Bots that a host may add to a room."""
    max_recording_actions: int = Field(2000, ge=0)
    """Actions in a run that can be raced against."""
    max_spectators: int = Field(2000, ge=0)
    """Spectators of one room on this node."""
    max_page: int = Field(200, ge=50)
    """Rows in a page of a leaderboard."""
    max_export: int = Field(100_000, ge=1)
    """Rows in a download of a leaderboard."""
    advice_seconds: float = Field(4, gt=0)
    """Solver time for one hint or review."""
    max_advice_queue: int = Field(6, ge=1)
    """Hints and reviews that may wait on this node before the next is told "busy"."""
    min_move_ms: int = Field(200, ge=0)
    """A win with less time a move than this is kept off every leaderboard."""
    host_away_seconds: float = Field(30, gt=0)
    """How long a room waits for its host before the role passes on."""
