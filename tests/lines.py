"""Winning lines for tests that need a game to be won."""

from functools import cache

from yukon_shared import Position, Variant
from yukon_shared.solver import Budget, solve

WINNABLE = {Variant.YUKON: "4", Variant.RUSSIAN: "33", Variant.ALASKA: "3"}
"""A deal of each variant that is solved quickly."""


def winning_line(variant: Variant | str, deal: str | int) -> list[str]:
    return list(_solved(Variant(variant), str(deal)))


@cache
def _solved(variant: Variant, deal: str) -> tuple[str, ...]:
    solution = solve(Position.deal(variant, deal), Budget(positions=200_000))
    assert solution.verdict == "won", f"{variant} {deal} is {solution.verdict}"
    return tuple(map(str, solution.line))
