"""Checks that the requirements files pin exactly what pyproject.toml's dependencies need.

With --write, rewrites them from the versions that are installed.
"""

import sys
import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HEADER = "# Written by scripts/pins.py from pyproject.toml.\n"
# One system stands for all, so that the files are the same wherever they are written. On others,
# pip adds the few packages that only they need.
REFERENCE = {
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_machine": "x86_64",
    "python_version": "3.11",
    "python_full_version": "3.11.0",
}


def needed(declared: list[str]) -> set[str]:
    """A pin, at its installed version, for each package that these need, directly or not."""
    pins, seen, waiting = set(), set(), [Requirement(line) for line in declared]
    while waiting:
        wanted = waiting.pop()
        name = canonicalize_name(wanted.name)
        try:
            version = metadata.version(name)
        except metadata.PackageNotFoundError:
            sys.exit(f"{name} is needed but not installed: install it, then write the pins.")
        if not wanted.specifier.contains(version, prereleases=True):
            sys.exit(f"{name}{wanted.specifier} is needed, but {version} is installed.")
        pins.add(f"{name}=={version}")
        for extra in {"", *wanted.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting.extend(_requirements_of(name, extra))
    return pins


def _requirements_of(name: str, extra: str) -> Iterator[Requirement]:
    for requirement in map(Requirement, metadata.requires(name) or []):
        if not requirement.marker or requirement.marker.evaluate(REFERENCE | {"extra": extra}):
            yield requirement


def main(arguments: list[str]) -> int:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    running = needed(project["project"]["dependencies"])
    developing = needed(project["dependency-groups"]["dev"]) - running
    faults = []
    for name, pins in {"requirements.txt": running, "requirements-dev.txt": developing}.items():
        if arguments == ["--write"]:
            ordered = sorted(pins, key=lambda pin: pin.partition("==")[0])
            Path(name).write_text(HEADER + "".join(f"{pin}\n" for pin in ordered))
        written = set(Path(name).read_text().removeprefix(HEADER).split())
        faults += [f"{name} lacks {pin}" for pin in sorted(pins - written)]
        faults += [f"{name} has {pin}, which nothing needs" for pin in sorted(written - pins)]
    print("\n".join(faults) or "The pins agree with pyproject.toml.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
