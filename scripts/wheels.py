"""Checks that every pin has a wheel on each system below, so that installing needs no compiler."""

import os
import subprocess
import sys

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# uv's name for each, and for a Mac the oldest macOS.
SYSTEMS = {
    "Intel Macs": ("x86_64-apple-darwin", "11.0"),
    "Apple silicon": ("aarch64-apple-darwin", "11.0"),
    "Windows on x86-64": ("x86_64-pc-windows-msvc", ""),
    "Linux on x86-64": ("x86_64-manylinux_2_28", ""),
    "Linux on Arm": ("aarch64-manylinux_2_28", ""),
}
RESOLVE = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary=:all:"]
PINS = ["requirements.txt", "scripts/requirements-dev.txt"]


def main() -> int:
    lacking = []
    for system, (platform, macos) in SYSTEMS.items():
        for python in PYTHONS:
            target = [f"--python-platform={platform}", f"--python-version={python}"]
            env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
            if subprocess.call([*RESOLVE, *target, *PINS], env=env, stdout=subprocess.DEVNULL):
                lacking.append(f"{system} with Python {python}")
    print(f"A wheel is missing for {', '.join(lacking)}." if lacking else "Every pin has wheels.")
    return bool(lacking)


if __name__ == "__main__":
    sys.exit(main())
