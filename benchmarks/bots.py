"""How often and how fast each bot wins, and how long it takes to find an easy deal.

python benchmarks/bots.py [--deals 100]
"""

import statistics
import time
from collections.abc import Callable, Iterator
from itertools import count, islice

import typer

from yukon_shared import Game, Position, Variant
from yukon_shared.bots import is_easy, plan_run
from yukon_shared.protocol.fields import Strength
from yukon_shared.solver import Budget, solve


def numbered(variant: Variant) -> Iterator[Position]:
    return (Position.deal(variant, str(deal)) for deal in count(1))


def is_winnable(position: Position) -> bool:
    return solve(position, Budget(positions=3000)).verdict == "won"


def find(variant: Variant, test: Callable[[Position], bool], deals: int) -> list[Position]:
    start = time.process_time()
    found = list(islice(filter(test, numbered(variant)), deals))
    each = (time.process_time() - start) / deals
    tried = next(n for n, position in enumerate(numbered(variant), 1) if position == found[-1])
    print(f"{variant}, {test.__name__}: {deals} of {tried} deals, {each * 1000:.0f} ms to find one")
    return found


def race(positions: list[Position], strength: Strength) -> str:
    wins, planning = [], []
    for seed, position in enumerate(positions):
        start = time.process_time()
        run = plan_run(position, strength, seed)
        planning.append((time.process_time() - start) * 1000)
        if Game.at(position).play_all(timed.action for timed in run).won:
            wins.append(run[-1].at // 1000)
    minutes, seconds = divmod(statistics.median_low(wins or [0]), 60)
    return (
        f"| {positions[0].variant.title()} | {strength} | {len(wins) / len(positions):.0%} "
        f"| {minutes}:{seconds:02} | {statistics.mean(planning):.0f} / {max(planning):.0f} ms |"
    )


def main(deals: int = 100) -> None:
    rows = []
    for variant in Variant:
        find(variant, is_easy, deals)
        winnable = find(variant, is_winnable, deals)
        rows += [race(winnable, strength) for strength in Strength]
    print("\n| Variant | Bot | Wins | Median time of a win | Planning, mean / most |")
    print("| --- " * 5 + "|", *rows, sep="\n")


if __name__ == "__main__":
    typer.run(main)
