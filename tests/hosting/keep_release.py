"""Writes this release's sample database to releases/, for every later release to open."""

import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.hosting.installation import Installation
from tests.site import ROOT

RELEASES = Path(__file__).with_name("releases")
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        # Blank, so that a real site's address in the shell is not used.
        sample = Installation(Path(folder), DATABASE_URL="", REDIS_URL="").fill()
        with closing(sqlite3.connect(sample.database)) as database:
            statements = "".join(f"{statement}\n" for statement in database.iterdump())
    RELEASES.mkdir(exist_ok=True)
    (path := RELEASES / f"{VERSION}.sql").write_text(statements, "utf-8")
    print(path)
