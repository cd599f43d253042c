"""A data folder and an environment, used from outside as an operator uses them."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import psycopg

from tests.site import COMMAND, ROOT, Site


class Installation:
    def __init__(self, folder, **env):
        self.folder, self.env = folder, env
        self.database = folder / "sweeper.sqlite3"

    def site(self, **env):
        return Site(self.folder, first_start=True, **self.env | env)

    def attempt(self, *arguments, command=COMMAND, **env):
        return subprocess.run(
            [*command, *map(str, arguments)],
            cwd=ROOT,
            env=self.site(**env).env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def run(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def refusal(self, *arguments, **options):
        """The one line with which the command gives up."""
        done = self.attempt(*arguments, **options)
        assert done.returncode != 0, done.stdout
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr.strip()

    def fill(self):
        self.run("shell", "-c", "from tests.hosting.sample_site import fill; fill()")
        return self

    def copy_to(self, folder):
        return Installation(shutil.copytree(self.folder, folder), **self.env)

    def execute(self, statement):
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                cursor = connection.execute(statement)
                return cursor.fetchall() if cursor.description else []
        return execute(self.database, statement)


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def tables(path):
    """Every row of a SQLite file, but for its own records of migrations and ids."""
    names = execute(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {
        name: [tuple(map(_plain, row)) for row in execute(path, f"SELECT * FROM {name} ORDER BY 1")]
        for (name,) in names
        if name not in ("django_migrations", "sqlite_sequence")
    }


def _plain(value):
    # PostgreSQL keeps a JSON object's keys in an order of its own.
    return json.loads(value) if isinstance(value, str) and value.startswith('{"') else value
