import contextlib

import pytest

from tests.site import Site
from tests.stack import without_resync
from tests.stack.servers import Postgres, Redis


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def start_site(tmp_path):
    """Start a process with this environment. Fair play is off, because bots outrun any hand."""
    with contextlib.ExitStack() as running:

        def start(**env):
            site = Site(tmp_path, without_resync.COMMAND, SWEEPER_FAIR_PLAY="0", **env)
            return running.enter_context(site)

        yield start


@pytest.fixture
def start_pair(postgres, redis, start_site):
    """Start two processes that serve one site."""

    def start(**env):
        env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        return start_site(**env), start_site(**env)

    return start
