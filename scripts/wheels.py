"""Checks that every pin has a wheel on each system below, so that installing needs no compiler."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# uv's name for each, and for a Mac the oldest macOS.
SYSTEMS = {
    "Intel Macs": ("x86_64-apple-darwin", "11.0"),
    "Apple silicon": ("aarch64-apple-darwin", "11.0"),
    "Windows on x86-64": ("x86_64-pc-windows-msvc", ""),
    "Linux on x86-64": ("x86_64-manylinux_2_28", ""),
    "Linux on Arm": ("aarch64-manylinux_2_28", ""),
}
UV = [sys.executable, "-m", "uv", "--quiet", "pip"]
PINS = ["requirements.txt", "scripts/requirements-dev.txt"]


def main() -> int:
    lacking = []
    with tempfile.TemporaryDirectory() as folder:
        # The index is asked once, for a list of every pin's files.
        files = Path(folder, "pylock.toml")
        listing = ["compile", "--universal", f"--python-version={PYTHONS[0]}", *PINS]
        subprocess.run([*UV, *listing, f"--output-file={files}"], check=True)
        install = [*UV, "install", "--dry-run", "--offline", "--no-build", "--target", folder]
        for system, (platform, macos) in SYSTEMS.items():
            for python in PYTHONS:
                target = [f"--python-platform={platform}", f"--python-version={python}"]
                env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
                if subprocess.call([*install, *target, f"--requirements={files}"], env=env):
                    lacking.append(f"{system} with Python {python}")
    print(f"A wheel is missing for {', '.join(lacking)}." if lacking else "Every pin has wheels.")
    return bool(lacking)


if __name__ == "__main__":
    sys.exit(main())
