"""A group's rankings when the site's scores grow tenfold, and a win by a member of 20 groups."""

import argparse
import sys

from benchmarks.bench_rankings import two_databases


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scores", type=int, default=10_000, help="on the smaller site")
    parser.add_argument("--postgresql", action="store_true", help="on a throwaway PostgreSQL")
    options = parser.parse_args()
    with two_databases(options.postgresql) as databases:
        from benchmarks import groups_jobs, rankings_jobs

        is_flat = rankings_jobs.compare(databases, options.scores, groups_jobs.reads)
        return 0 if groups_jobs.compare_wins() and is_flat else 1


if __name__ == "__main__":
    sys.exit(main())
