"""The cast that every test shares."""

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import settings

from tests.cast import make_player
from tests.site import copy_migrated_database

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_keepdb():
    """pytest-django keeps the SQLite database that it finds: a copy, in a throwaway folder."""
    if on_sqlite := connection.vendor == "sqlite":
        copy_migrated_database(connection.settings_dict["NAME"].parent)
    return on_sqlite


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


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
