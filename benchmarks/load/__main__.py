"""The load benchmarks' command line."""

import argparse
import gc
import resource

import uvloop

from benchmarks import load
from benchmarks.load import growth, moves


def main() -> None:
    parser = argparse.ArgumentParser(description=load.__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    compare = parts.add_parser("moves", help=moves.__doc__)
    compare.add_argument("--racers", type=int, default=1000)
    compare.add_argument("--rounds", type=int, default=5)
    compare.add_argument("--seconds", type=float, default=8, help="of one round")
    names = [scenario.__name__ for scenario in growth.SCENARIOS]
    parts.add_parser("growth", help=growth.__doc__).add_argument(
        "names", nargs="*", help=" ".join(names)
    )
    options = parser.parse_args()

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    gc.set_threshold(100_000)  # A pause in the generator would count as the server's latency.
    if options.part == "moves":
        uvloop.run(moves.compare(options.racers, options.rounds, options.seconds))
    elif unknown := set(options.names) - set(names):
        parser.error(f"no such scenario: {' '.join(unknown)}")
    else:
        uvloop.run(growth.report(options.names))


if __name__ == "__main__":
    main()
