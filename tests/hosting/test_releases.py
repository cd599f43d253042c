"""A database from each release still migrates, and opens whole."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.installation import execute, tables
from tests.hosting.keep_release import RELEASES, VERSION

KEPT = ("accounts_player", "games_game", "games_move", "leaderboard_score", "leaderboard_report")
SHAPE = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"


def test_this_release_has_its_database():
    assert (RELEASES / f"{VERSION}.sql").exists(), "Run python -m tests.hosting.keep_release"


@pytest.mark.parametrize("dump", sorted(RELEASES.glob("*.sql")), ids=lambda path: path.stem)
def test_a_releases_database_migrates_and_opens_whole(dump, empty, sample):
    empty.folder.mkdir()
    with closing(sqlite3.connect(empty.database)) as database:
        database.executescript(dump.read_text("utf-8"))
    before = tables(empty.database)
    empty.run("migrate")
    assert execute(empty.database, SHAPE) == execute(sample.database, SHAPE)
    after = tables(empty.database)
    assert [len(after[name]) for name in KEPT] == [len(before[name]) for name in KEPT]
    empty.run("shell", "-c", "from tests.hosting.sample_site import check; check()")
