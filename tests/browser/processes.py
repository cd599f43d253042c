"""For journeys that run both on one process, and on two with PostgreSQL and Redis."""

import contextlib

from django.conf import settings

from games.models import Game
from tests.stack import store
from tests.stack.servers import Postgres, Redis

ONE, TWO = "one process", "two processes on PostgreSQL and Redis"


@contextlib.contextmanager
def two_sites(start_site, **env):
    with Postgres() as postgres, Redis() as redis:
        env |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        both = start_site(**env), start_site(**env)
        yield both
        for each in both:
            each.kill()
            assert "Traceback" not in each.log.read_text()
    # The other tests go on with this folder's SQLite file.
    (settings.DATA_DIR / "moved-to-postgresql").unlink()


def sign_in_new_players(site, tabs, names):
    for tab, cookie in zip(tabs, store.sign_in_new_players(site, names), strict=True):
        name, value = cookie.split("=")
        tab.page.context.add_cookies([{"name": name, "value": value, "url": tab.url}])


def stored_game(site, tab):
    """The tab's game, from whichever database its site uses."""
    public_id = tab.page.get_attribute("#board", "data-game")
    columns = ("width", "height", "mine_count", "mines", "tiles")
    asked = f"SELECT {', '.join(columns)} FROM games_game WHERE public_id = '{public_id}'"
    (row,) = store.query(site, asked)
    return Game(public_id=public_id, **dict(zip(columns, row, strict=True)))
