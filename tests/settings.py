"""The site's settings, with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["SWEEPER_DATA_DIR"] = tempfile.mkdtemp(prefix="sweeper-tests-")
atexit.register(shutil.rmtree, os.environ["SWEEPER_DATA_DIR"], ignore_errors=True)

from sweeper_site.settings import *  # noqa: F403
from sweeper_site.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and the browser tests' Daphne share it.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "sweeper.sqlite3"}
