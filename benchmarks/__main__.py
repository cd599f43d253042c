"""Runs the named benchmarks, or all: each is a module here whose name starts with bench_."""

import pkgutil
import subprocess
import sys

import benchmarks

PREFIX = "bench_"


def main(arguments: list[str]) -> int:
    modules = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    known = [name.removeprefix(PREFIX) for name in modules if name.startswith(PREFIX)]
    if arguments and arguments[0] not in known:
        print(f"Usage: scripts/bench [{' | '.join(known)} [OPTION ...]]", file=sys.stderr)
        return 2
    failed = False
    for name in arguments[:1] or known:
        print(f"\n== {name}", flush=True)
        # A process for each, so that none inherits another's settings, memory or event loop.
        command = [sys.executable, "-m", f"benchmarks.{PREFIX}{name}", *arguments[1:]]
        failed |= subprocess.run(command, check=False).returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
