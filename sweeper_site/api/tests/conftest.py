import pytest

from contests.conftest import _without_fair_play, clock  # noqa: F401
from contests.tournaments.tests.holding import make_moderator


@pytest.fixture
def mo(db):
    return make_moderator()
