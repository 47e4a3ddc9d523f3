"""Skill ratings: the Plackett-Luce model of openskill."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
PROVISIONAL_RACES = 5


class Rating(NamedTuple):
    player: str
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0

    @property
    def shown(self) -> int:
        """A cautious estimate that starts at 1000, so that one lucky race tops no board."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


def rate(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = _MODEL.rate(teams, ranks=list(places))
    return [
        Rating(old.player, new.mu, new.sigma, old.races + 1)
        for old, [new] in zip(before, after, strict=True)
    ]
