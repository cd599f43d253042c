import pytest

from leaderboard.classes.tests.teaching import client_of, paste, slips_on
from leaderboard.groups.tests.grouping import make_group
from tests.cast import make_player


@pytest.fixture
def teacher(db):
    return make_player("tess", is_teacher=True)


@pytest.fixture
def desk(teacher):
    """The teacher's browser."""
    return client_of(teacher)


@pytest.fixture
def group(teacher):
    return make_group(teacher, name="5b", time_zone="Pacific/Auckland")


@pytest.fixture
def slip(desk, group):
    return slips_on(paste(desk, group, "Okafor, Zebedee"))[0]


@pytest.fixture
def pupil(slip):
    return slip.pupil
