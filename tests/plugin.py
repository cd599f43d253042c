"""What every test shares: a database, seeded property tests and a cast of players."""

import contextlib
import os
import runpy
from importlib import import_module

import channels.db
import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import settings

from tests.cast import make_player
from tests.site import ROOT, copy_migrated_database

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_MISSING = pytest.StashKey[str]()
_DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="only database tests, on PostgreSQL")


# A wrapper, so that it comes before pytest-django reads the settings.
@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config, args):
    if "--postgresql" in args:
        from tests.stack.servers import Postgres

        cleanup = contextlib.ExitStack()
        early_config.add_cleanup(cleanup.close)
        try:
            os.environ["TEST_DATABASE_URL"] = cleanup.enter_context(Postgres()).new_database()
        except (pytest.skip.Exception, pytest.fail.Exception) as missing:
            early_config.stash[_MISSING] = missing.msg
    return (yield)


def pytest_collection_modifyitems(config, items):
    is_wanted = _uses_database if config.getoption("postgresql") else _suits_sqlite
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    if reason := config.stash.get(_MISSING, None):
        for item in items:
            item.add_marker(pytest.mark.skip(reason=reason))


def _suits_sqlite(item):
    return not item.get_closest_marker("postgresql_only")


def _uses_database(item):
    return item.get_closest_marker("django_db") or _DATABASE_FIXTURES & set(item.fixturenames)


@pytest.fixture(scope="session", autouse=True)
def _migrated_database():
    """With --reuse-db, pytest-django uses what it finds: this copy, in a throwaway folder."""
    if connection.vendor == "sqlite":
        copy_migrated_database(connection.settings_dict["NAME"].parent)


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _usual_site(monkeypatch):
    """With its clock stopped, so that no request's count of queries depends on the time."""
    shown = import_module("sweeper_site.community.shown")
    monkeypatch.setattr(shown, "monotonic", lambda: 0.0)
    shown.use(shown.Shown())


@pytest.fixture(autouse=True)
def _forget_the_language():
    """A request leaves its language active on the thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _keep_the_tests_transaction(request, monkeypatch):
    """Channels closes the connection after a query. Django's test client spares it likewise."""
    # A test without the database may not even close what an earlier test left open.
    close = channels.db.close_old_connections if _uses_database(request.node) else lambda: None
    monkeypatch.setattr(
        channels.db, "close_old_connections", lambda: connection.in_atomic_block or close()
    )


@pytest.fixture
def ada(db):
    return make_player("ada")


@pytest.fixture
def bea(db):
    return make_player("bea")


@pytest.fixture
def ada_client(client, ada):
    client.force_login(ada)
    return client


@pytest.fixture
def read_settings(monkeypatch):
    """The settings that these environment variables give."""

    def read(**env):
        with monkeypatch.context() as patch:
            for name, value in env.items():
                patch.setenv(name, str(value))
            return runpy.run_path(str(ROOT / "sweeper_site" / "settings.py"))

    return read


@pytest.fixture
def configure(read_settings, settings):
    """Apply to this process what these environment variables change."""

    def apply(**env):
        usual = read_settings()
        for name, value in read_settings(**env).items():
            if name.isupper() and value != usual.get(name):
                setattr(settings, name, value)

    return apply


@pytest.fixture
def limits(monkeypatch):
    """accounts.limits with its clock stopped, so that nothing is allowed again during a test."""
    monkeypatch.setattr("accounts.limits.time", lambda: 1_000_000.0)
    return import_module("accounts.limits")


@pytest.fixture
def export_worker(transactional_db, monkeypatch):
    """Lets the process that makes an export find the tests' database."""
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "sweeper_site.settings")
    if url := os.environ.get("TEST_DATABASE_URL"):
        server = url.rpartition("/")[0]
        monkeypatch.setenv("DATABASE_URL", f"{server}/{connection.settings_dict['NAME']}")
