"""The server and the relay under the same load, in turns."""

import gc
from statistics import median
from typing import NamedTuple

from benchmarks.load import crowd
from benchmarks.load.crowd import Socket
from benchmarks.load.rig import Meter, memory, p99, real_server, relay
from tests.harness import Server

RATES = (4000, 1000)
ONE_ADDRESS = [
    "--max-sockets-per-address=100000",
    "--requests-per-second=100000",
    "--rooms-per-hour-per-address=100000",
    "--seats-per-hour-per-address=100000",
    "--races-per-hour-per-address=100000",
]
"""All racers share an address, so its limits are lifted. Each socket's rate is still counted."""


class Figures(NamedTuple):
    cpu_us: float
    p50_ms: float
    p99_ms: float
    generator_share: float
    generator_late_ms: float


async def measure(server: Server, racers: list[Socket], rate: int, seconds: float) -> Figures:
    gc.collect()
    meter = Meter(server)
    done = await crowd.drive(racers, rate, seconds)
    return Figures(
        cpu_us=meter.cpu / len(done.latencies) * 1e6,
        p50_ms=median(done.latencies) * 1e3,
        p99_ms=p99(done.latencies) * 1e3,
        generator_share=meter.own_share,
        generator_late_ms=p99(done.lateness) * 1e3,
    )


async def compare(count: int, rounds: int, seconds: float) -> None:
    with real_server(*ONE_ADDRESS, throttled=True) as server, relay() as baseline:
        empty = {side: memory(side) for side in (server, baseline)}
        racers = {
            server: await crowd.gather_racers(server, count),
            baseline: await crowd.gather_at_relay(baseline, count),
        }
        for side in racers:  # Warms both up, and takes each racer to about move 40.
            await crowd.drive(racers[side], 2000, count / 50)
        kib = [(memory(side) - empty[side]) / count / 1024 for side in racers]

        print(f"{count} racers, medians of {rounds} rounds of {seconds:g} s\n")
        print("| | Server and Redis | Relay | Ratio |\n| --- | --- | --- | --- |")
        notes = []
        for rate in RATES:
            taken = [
                [await measure(s, racers[s], rate, seconds) for s in racers] for _ in range(rounds)
            ]
            ours, theirs = (
                Figures(*map(median, zip(*side, strict=True))) for side in zip(*taken, strict=True)
            )
            _row(f"CPU a move at {rate} moves/s", ours.cpu_us, theirs.cpu_us, "µs")
            _row(f"Ack p50 at {rate} moves/s", ours.p50_ms, theirs.p50_ms, "ms")
            _row(f"Ack p99 at {rate} moves/s", ours.p99_ms, theirs.p99_ms, "ms")
            notes += [_generator(f"{rate}/s, server", ours), _generator(f"{rate}/s, relay", theirs)]
        _row("Memory a racer, without Redis", kib[0], kib[1], "KiB")
        print("", *notes, sep="\n")


def _row(name: str, ours: float, theirs: float, unit: str) -> None:
    print(f"| {name} | {ours:.1f} {unit} | {theirs:.1f} {unit} | {ours / theirs:.2f} |", flush=True)


def _generator(name: str, figures: Figures) -> str:
    limit = figures.generator_share > 0.9 or figures.generator_late_ms > figures.p99_ms / 2
    return (
        f"Generator at {name}: {figures.generator_share:.0%} of a core, p99 "
        f"{figures.generator_late_ms:.1f} ms late."
        + (" IT WAS THE LIMIT of this p99." if limit else "")
    )
