"""The site under load: real sockets on loopback, and bots that play real games at 4 moves a second.

Name a row to run it alone. It exits with 1 if a row misses its target.
"""

import argparse
import asyncio
import sys

from benchmarks.load import rows, rushes

RUSH = {"players": [100], "viewers": 1000, "seconds": 6, "rounds": 3}
ROWS = {
    "players": (rows.players, {"players": [100, 150, 200], "viewers": 1000, "seconds": 60}),
    "feed": (rows.feed, {"players": [160, 180, 200, 220], "viewers": 1000, "seconds": 10}),
    "sign-ups": (rushes.sign_ups, RUSH | {"pupils": 40}),
    "restarts": (rushes.restarts, RUSH),
    "replays": (rushes.replays, RUSH | {"moves": 24_000}),
    "export": (rushes.export, RUSH | {"games": 20_000, "rounds": 2}),
    "import": (rushes.imports, RUSH | {"files": 100}),
    "api": (rushes.api, RUSH | {"moves": 24_000}),
    "webhooks": (rushes.webhooks, RUSH | {"webhooks": 1}),
    "replay-cpu": (rushes.replay_cpu, {"moves": 24_000, "rounds": 6}),
    "viewers": (rows.viewers, {"viewers": 5000, "rounds": 15}),
    "soak": (rows.soak, {"players": [100], "viewers": 1000, "seconds": 600}),
    "processes": (
        rows.processes,
        {"players": [50, 100, 150], "viewers": 1000, "seconds": 60, "processes": 2},
    ),
}
QUICK = {"players": [20], "viewers": 200, "seconds": 4, "pupils": 10, "rounds": 2}
QUICK |= {"moves": 4000, "games": 2000, "files": 10}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row", nargs="?", choices=ROWS)
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that it runs")
    parser.add_argument(
        "--players", type=int, nargs="+", help="10 or more; several are run in turn"
    )
    parser.add_argument("--viewers", type=int)
    parser.add_argument("--seconds", type=float, help="the length of each measurement")
    parser.add_argument("--pupils", type=int, help="how many sign up at once")
    parser.add_argument("--rounds", type=int, help="repeats, for the rushes and viewers")
    parser.add_argument("--moves", type=int, help="in the long replay; 24,000 at most")
    parser.add_argument("--games", type=int, help="in the export")
    parser.add_argument("--files", type=int, help="in the import")
    parser.add_argument("--webhooks", type=int, help="how many hang")
    parser.add_argument("--processes", type=int, help="how many serve, on PostgreSQL and Redis")
    arguments = parser.parse_args()
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    sys.stdout.reconfigure(line_buffering=True)
    all_hold = True
    for name in [arguments.row] if arguments.row else ROWS:
        row, usual = ROWS[name]
        print(f"-- {name}: {row.__doc__}")
        options = argparse.Namespace(**usual | (QUICK if arguments.quick else {}) | given)
        all_hold &= asyncio.run(row(options))
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
