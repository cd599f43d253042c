"""How the API's last pages slow down when scores grow tenfold."""

import argparse
import sys

from benchmarks.bench_rankings import two_databases


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scores", type=int, default=10_000, help="on the smaller site")
    parser.add_argument("--postgresql", action="store_true", help="on a throwaway PostgreSQL")
    options = parser.parse_args()
    with two_databases(options.postgresql) as databases:
        from benchmarks import api_jobs, rankings_jobs

        return 0 if rankings_jobs.compare(databases, options.scores, api_jobs.pages) else 1


if __name__ == "__main__":
    sys.exit(main())
