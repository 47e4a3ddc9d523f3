"""What a host chooses for a room."""

from pydantic import Field

from yukon_shared.model import Model
from yukon_shared.protocol.fields import Deal, DealKind
from yukon_shared.variants import Variant


class RoomSettings(Model):
    variant: Variant
    deal: Deal | None = None
    """A chosen deal. Without one, each race gets a secret deal of `deal_kind`."""
    deal_kind: DealKind = DealKind.WINNABLE
    countdown: float = Field(3, ge=0, le=60)
    """Seconds before the cards show."""
    time_limit: float = Field(900, ge=5, le=86400)
    """Seconds from the countdown's end."""
    grace: float = Field(120, ge=0, le=86400)
    """Seconds that the others have left after a person wins."""
    first_to: int | None = Field(None, ge=1, le=99)
    """Race wins that make a champion, after which the totals start again."""
    listed: bool = False
    """Shown on the home page, for anyone to join or watch."""
