"""How many deals the solver decides in a given time, beside a plain best-first search.

python benchmarks/solver.py [--deals 500] [--baseline 100] [--seconds 2] [--workers 1]
python benchmarks/solver.py --memory
"""

import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from heapq import heappop, heappush

import typer

from yukon_client.solving import MEGABYTES
from yukon_shared import Game, Position, Variant
from yukon_shared.solver import Budget, Solution, solve
from yukon_shared.solver.pruning import worthwhile_plays
from yukon_shared.solver.search import Search
from yukon_shared.solver.state import DOWN, GAP, WON, after, pack

Solver = Callable[[Position, Budget], Solution]

HARD = Position.deal(Variant.YUKON, "64")
"""Has more positions than the largest bound holds."""


def plain(position: Position, budget: Budget) -> Solution:
    """The baseline: the same moves, but no test for blocked cards and no cost for repeats."""
    start = pack(position.columns, position.foundations)
    seen, queue = {start}, [(0, 0, start)]
    while queue:
        *_, state = heappop(queue)
        if state == WON:
            return Solution("won")
        if budget.is_spent(len(seen)):
            return Solution("unknown")
        for play in worthwhile_plays(position.variant, state):
            if (child := after(state, play)) not in seen:
                seen.add(child)
                heappush(queue, (sum(map(plain_cost, child.split(GAP)[:-1])), -len(seen), child))
    return Solution("lost")


@lru_cache(maxsize=50_000)
def plain_cost(column: bytes) -> int:
    cards = [code & ~DOWN for code in column]
    covering = sum(any(c // 16 * 16 < b < c for b in cards[:n]) for n, c in enumerate(cards))
    return len(column) + 6 * sum(code >= DOWN for code in column) + 3 * covering


def timed(solver: Solver, seconds: float, position: Position) -> tuple[Solution, float]:
    """Counts processor time, so that other work on the machine matters little."""
    start = time.process_time()
    budget = Budget(expired=lambda: time.process_time() > start + seconds, megabytes=MEGABYTES)
    solution = solver(position, budget)
    spent = time.process_time() - start
    if solution.line and not Game.at(position).play_all(solution.line).won:
        raise SystemExit(f"The line for {position} does not win.")
    return solution, spent


def compare(deals: int, baseline: int, seconds: float, workers: int) -> None:
    print(f"| Variant | Won | Lost | Unknown | Median win | First {baseline}: solver / plain |")
    print("| --- " * 6 + "|")
    for variant in Variant:
        positions = [Position.deal(variant, str(deal)) for deal in range(1, deals + 1)]
        with ProcessPoolExecutor(workers) as pool:
            results = list(pool.map(partial(timed, solve, seconds), positions))
            plain_results = list(pool.map(partial(timed, plain, seconds), positions[:baseline]))
        counts = Counter(solution.verdict for solution, _ in results)
        wins = [(len(s.line), spent) for s, spent in results if s.verdict == "won"]
        moves, spent = map(statistics.median, zip(*wins or [(0, 0)], strict=True))
        print(
            f"| {variant.title()} | {counts['won']} | {counts['lost']} | {counts['unknown']} "
            f"| {spent * 1000:.0f} ms, {moves:.0f} moves "
            f"| {tally(results[:baseline])} / {tally(plain_results)} |",
            flush=True,
        )


def tally(results: list[tuple[Solution, float]]) -> str:
    decided = sum(solution.verdict != "unknown" for solution, _ in results)
    return f"{decided} in {sum(spent for _, spent in results):.1f} s"


def peak_megabytes(megabytes: float) -> float:
    """Of this whole process, once a search has filled its bound."""
    search = Search(HARD.variant, pack(HARD.columns, HARD.foundations))
    if not any(search.megabytes > megabytes for _ in search):
        raise SystemExit("The search ended early. Choose a harder deal.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def measure_memory() -> None:
    print("| Bound | Peak of the process |\n| --- | --- |")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for bound in 0, Budget().megabytes, MEGABYTES:
            peak = pool.submit(peak_megabytes, bound).result()
            print(f"| {bound} MB | {peak:.0f} MB |", flush=True)


def main(
    deals: int = 500,
    baseline: int = 100,
    seconds: float = 2,
    workers: int = 1,
    memory: bool = False,
) -> None:
    if memory:
        measure_memory()
    else:
        compare(deals, min(baseline, deals), seconds, workers)


if __name__ == "__main__":
    typer.run(main)
