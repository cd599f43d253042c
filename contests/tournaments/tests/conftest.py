import pytest

from contests.tournaments.tests.holding import make_moderator


@pytest.fixture
def mo(db):
    return make_moderator()
