"""What an operator can set. Each field is a flag, and a `YUKON_…` environment variable."""

from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import platformdirs
import tzlocal
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from yukon_server.limits import Limits


def _local_zone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"


class Settings(Limits, BaseSettings):
    model_config = SettingsConfigDict(env_prefix="YUKON_", env_ignore_empty=True)

    host: str | None = None
    """Address to listen on. By default 127.0.0.1, or every address with --share."""
    port: int = Field(8000, ge=0, le=65535)
    """Port to listen on."""
    share: bool = False
    """Listen on the home network, and print the address for friends with a QR code."""
    public_url: str | None = None
    """The address that players open, behind a proxy or a tunnel. It goes into invitations."""
    trusted_proxies: str | None = None
    """Addresses or networks, with commas between, whose X-Forwarded-For is believed."""
    password: str | None = Field(None, repr=False)
    """A password that everyone but the viewers of a watch-only link must give."""
    redis_url: str | None = Field(None, repr=False)
    """Redis, or any node of a Redis Cluster. Without it the server runs a Redis of its own."""
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("yukon-race"))
    """Where the server's own Redis keeps its data."""
    key_prefix: str = Field("yukon", pattern=r"^[A-Za-z0-9_.-]{1,40}$")
    """Begins every key, so that several servers can share one Redis and nothing else."""
    time_zone: str = Field(default_factory=_local_zone)
    """Whose midnight ends the day and the week, such as Europe/Oslo. By default this machine's."""
    keep_races_days: float | None = Field(None, ge=2)
    """Delete races and replays after so many days, at least 2. By default they stay."""
    deal_stock: int = Field(20, ge=0)
    """Winnable deals kept ready for each variant. A quarter as many easy and solo ones."""
    metrics_port: int | None = Field(None, ge=1, le=65535)
    """Serve Prometheus metrics on this port. By default there are none."""
    metrics_host: str = "127.0.0.1"
    """Address that the metrics listen on."""
    log_json: bool = False
    """Log each event as a JSON object."""
    unthrottled: bool = False
    """Turn off rate and per-address limits and the rule against inhuman pace, for tests."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, text: str) -> str:
        wanted = text.strip().replace(" ", "_").lower()
        if name := next((name for name in available_timezones() if name.lower() == wanted), None):
            return name
        raise ValueError("Not a time zone. Use a name such as Europe/Oslo or UTC.")

    @field_validator("public_url")
    @classmethod
    def _base_url(cls, text: str | None) -> str | None:
        if text is None:
            return None
        url = urlsplit(text.strip())
        if url.scheme not in ("http", "https") or not url.hostname:
            raise ValueError("Give a whole address, such as https://race.example.org.")
        return f"{url.scheme}://{url.netloc.lower()}{url.path.rstrip('/')}/"

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, text: str | None) -> str | None:
        return text and ",".join(str(ip_network(part.strip(), False)) for part in text.split(","))

    @field_validator("data_dir")
    @classmethod
    def _whole_path(cls, path: Path) -> Path:
        return path.expanduser().resolve()
