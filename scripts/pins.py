"""Checks that the requirements files pin exactly what pyproject.toml needs, on every system.

--write rewrites them, and passes further arguments to `uv pip compile`. uv keeps each pin that
still fits, so a newly published version changes nothing.
"""

import difflib
import subprocess
import sys
import tempfile
from pathlib import Path

COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "--universal", "--python-version=3.11"]
STYLE = ["--quiet", "--no-annotate", "--custom-compile-command=python scripts/pins.py --write"]
SOURCES = {
    Path("requirements.txt"): ["pyproject.toml"],
    Path("scripts/requirements-dev.txt"): ["--group=dev", "--constraints=requirements.txt"],
}


def main(arguments: list[str]) -> int:
    for path, source in SOURCES.items():
        with tempfile.TemporaryDirectory() as folder:
            (draft := Path(folder, path.name)).write_text(pinned := path.read_text())
            if subprocess.call([*COMPILE, *STYLE, *source, "-o", draft, *arguments[1:]]):
                return 1
            needed = draft.read_text()
        if arguments[:1] == ["--write"]:
            path.write_text(needed)
        elif needed != pinned:
            print(*difflib.unified_diff(pinned.splitlines(), needed.splitlines(), n=0), sep="\n")
            print(f"{path} does not agree with pyproject.toml: run python scripts/pins.py --write")
            return 1
    print("The pins agree with pyproject.toml.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
