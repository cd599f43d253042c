import pytest

from tests.hosting.installation import Installation
from tests.stack.servers import Postgres, Redis


@pytest.fixture
def empty(tmp_path):
    return Installation(tmp_path / "empty")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Shared, so only to be read."""
    return Installation(tmp_path_factory.mktemp("sample")).fill()


@pytest.fixture
def played(sample, tmp_path):
    return sample.copy_to(tmp_path / "played")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def on_postgresql(postgres, tmp_path):
    return Installation(tmp_path / "on-postgresql", DATABASE_URL=postgres.new_database())


@pytest.fixture
def redis():
    with Redis() as server:
        yield server
