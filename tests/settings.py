"""The site's settings with a throwaway data folder, whatever the shell has set."""

import atexit
import os
import shutil
import tempfile

# Tests empty the database and the cache, so they must never find a real site's.
for _name in list(os.environ):
    if _name.startswith("SWEEPER_") or _name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY"):
        del os.environ[_name]
os.environ["SWEEPER_DATA_DIR"] = tempfile.mkdtemp(prefix="sweeper-tests-")
atexit.register(shutil.rmtree, os.environ["SWEEPER_DATA_DIR"], ignore_errors=True)

from sweeper_site.configuration import services  # noqa: E402
from sweeper_site.settings import *  # noqa: E402, F403
from sweeper_site.settings import DATA_DIR, DATABASES  # noqa: E402

if _url := os.environ.get("TEST_DATABASE_URL"):
    DATABASES["default"] = services.postgresql(_url)
else:
    # A file, so that threads and the browser tests' Daphne share it.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "sweeper.sqlite3"}
