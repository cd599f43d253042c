"""`pytest --postgresql` runs the tests that use the database on a throwaway PostgreSQL."""

import contextlib
import os

import pytest

_MISSING = pytest.StashKey[str]()
_DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help=__doc__)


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
    if not config.getoption("postgresql"):
        return
    config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
    items[:] = filter(_uses_database, items)
    if reason := config.stash.get(_MISSING, None):
        for item in items:
            item.add_marker(pytest.mark.skip(reason=reason))


def _uses_database(item):
    return item.get_closest_marker("django_db") or _DATABASE_FIXTURES & set(item.fixturenames)
