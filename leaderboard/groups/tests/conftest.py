import pytest
from django.test import Client

from leaderboard.groups.tests.grouping import make_group
from tests.cast import make_player, sign_in


@pytest.fixture
def cy(db):
    return make_player("cyd")


@pytest.fixture
def group(ada, bea, cy):
    return make_group(ada, bea, cy)


@pytest.fixture
def bea_client(bea):
    return sign_in(Client(), bea)
