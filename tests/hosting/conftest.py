import runpy

import pytest

from tests.hosting.installation import Installation
from tests.site import ROOT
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
